"""Faults put into the source, one at a time. The generated scripts must find each."""

import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from .runs import JAR, ROOT, Run

FAULTS = {
    "nested_count_takes_nulls": ("Reducer", "column < 0 || !row.isNullAt(column)", "true"),
    "cogroup_merges_null_keys": ("GroupedRows", "sides.size() > 1 && !keys.isEmpty()", "false"),
    "rank_is_always_dense": ("NumberRows", "else if (!dense)", "else if (false)"),
    "limit_sorts_nulls_first": ("Interpreter", ".desc()", ".desc_nulls_first()"),
    "flatten_drops_null_bags": ("RelationLowering", "SparkFunction.ARRAY.of(new Formula.Literal(null, row))", "bag"),
    "left_join_is_inner": ("Joins", '"left_outer"', '"inner"'),
    "floats_print_as_doubles": ("TextFormatter", "DecimalText.of(", "Double.toString("),
    "cube_renames_nulls": ("Cubes", 'Constant("unknown"', 'Constant("none"'),
    "less_or_equal_is_less": ("Columns", ".leq(", ".lt("),
    "empty_fields_are_not_null": ("FieldIndex", "length > 0 ||", "length >= 0 ||"),
}


def planting(name: str) -> Callable[[Run], str]:
    def scenario(run: Run) -> str:
        class_name, right, wrong = FAULTS[name]
        source = next(ROOT.glob(f"*/src/main/java/**/{class_name}.java")).read_text()
        assert source.count(right) == 1, "the source has changed"
        faulty = run.write(f"{class_name}.java", source.replace(right, wrong))
        annotations = next(Path.home().glob(".m2/repository/org/jspecify/jspecify/*/*.jar"))
        libraries = f"{JAR}:{annotations}:{(ROOT / 'embedded-spark/target/classpath').read_text()}"
        subprocess.run(["javac", "-proc:none", "-nowarn", "-cp", libraries, "-d", run.folder, faulty], check=True)
        done = subprocess.run(
            [ROOT / "conformance/differential", "--count", "1000", "--whole"],
            env=os.environ | {"HARNESS_FIRST": str(run.folder)},
            capture_output=True,
            text=True,
        )
        found = re.search(r"seed \d+ differs", done.stdout)
        assert found, done.stdout + done.stderr
        return found[0]

    scenario.__name__ = name
    return scenario


QUICK: list[object] = []
SLOW = [planting(name) for name in FAULTS]
