"""One key with 50 million rows, in a heap of 1 GB. $TRIAL_ROWS sets another number."""

import os
import re
import subprocess
from pathlib import Path

from .runs import Bench, Run, succeeded

ROWS = int(os.environ.get("TRIAL_ROWS", 50_000_000))
TOTAL = ROWS * (ROWS + 1) // 2
GROUPED = "g = GROUP a BY k;"


def hot_key(bench: Bench) -> Path:
    file = bench.scratch / "hot"
    with file.open("w") as out:
        subprocess.run(["sh", "-c", f"seq {ROWS} | sed 's/^/hot\t/'"], stdout=out, check=True)
    return file


def start(run: Run, script: str) -> subprocess.Popen[str]:
    load = f"a = LOAD '{run.bench.shared(hot_key)}' AS (k:chararray, n:long);\n"
    java = f"-Xlog:gc:{run.folder}/gc"
    return run.start(load + script, "--master", "local[2]", "--driver-memory", "1g", "--driver-java-options", java)


def peak_heap(run: Run) -> str:
    after = re.findall(r"Pause (?:Young|Full).*->(\d+)M", (run.folder / "gc").read_text())
    return f"at most {max(map(int, after), default=0)} MB after a collection"


def gives(run: Run, script: str, *row: object) -> str:
    succeeded(start(run, f"{script}\nSTORE r INTO 'out';"))
    assert run.rows() == ["\t".join(map(str, row))], run.rows()[:3]
    return peak_heap(run)


def has_all_rows(run: Run, script: str, column: str = "n") -> str:
    return gives(run, f"{script} r = FOREACH (GROUP f ALL) GENERATE COUNT_STAR(f), SUM(f.{column});", ROWS, TOTAL)


def aggregates(run: Run) -> str:
    return gives(run, f"{GROUPED} r = FOREACH g GENERATE COUNT(a), SUM(a.n), MAX(a.n);", ROWS, TOTAL, ROWS)


def nested_distinct(run: Run) -> str:
    return gives(run, f"{GROUPED} r = FOREACH g {{ d = DISTINCT a.n; GENERATE COUNT(d), SUM(d); }}", ROWS, TOTAL)


def nested_order_with_limit(run: Run) -> str:
    script = f"{GROUPED} r = FOREACH g {{ o = ORDER a BY n DESC; l = LIMIT o 2; GENERATE l.n; }}"
    return gives(run, script, f"{{({ROWS}),({ROWS - 1})}}")


def accumulator(run: Run) -> str:
    return gives(run, f"{GROUPED} r = FOREACH g GENERATE Accumulated(a);", TOTAL)


def bag_udf(run: Run) -> str:
    return gives(run, f"{GROUPED} r = FOREACH g GENERATE Total(a);", TOTAL)


def bag_udf_beside_a_field(run: Run) -> str:
    return gives(run, f"{GROUPED} r = FOREACH (FILTER g BY COUNT(a) > 1) GENERATE Total(group, a);", TOTAL)


def flatten(run: Run) -> str:
    return has_all_rows(run, f"{GROUPED} f = FOREACH g GENERATE COUNT(a), FLATTEN(a);")


def flatten_of_a_udfs_bag(run: Run) -> str:
    return has_all_rows(run, f"{GROUPED} f = FOREACH g GENERATE FLATTEN(Copy(a.n)) AS n;")


def store_of_the_bag(run: Run) -> str:
    succeeded(start(run, "g = GROUP a BY k PARALLEL 2; STORE g INTO 'out';"))
    counted = subprocess.check_output(
        "cat out/part-* | tr -s '({' '\n' | wc -lc", shell=True, cwd=run.folder, text=True
    )
    # `hot<TAB>{`, then `(hot,N),` for `hot<TAB>N<LF>`, and a line's end. The first two brackets are squeezed into one.
    assert [int(count) for count in counted.split()] == [
        ROWS + 1,
        run.bench.shared(hot_key).stat().st_size + 2 * ROWS + 5,
    ]
    return peak_heap(run)


def skewed_join(run: Run) -> str:
    # The other side is too large to broadcast, and has the hot key once.
    others = "b = FOREACH (FILTER a BY n % 10 == 1) GENERATE (n == 1 ? k : (chararray)n) AS key;"
    return has_all_rows(run, f"{others} f = JOIN b BY key, a BY k USING 'skewed';")


def replicated_join_of_a_huge_table(run: Run) -> str:
    return has_all_rows(run, "b = FOREACH a GENERATE n AS m; f = JOIN a BY n, b BY m USING 'replicated';", "m")


def dump(run: Run) -> str:
    process = start(run, f"{GROUPED} f = FOREACH g GENERATE FLATTEN(a.n); DUMP f;")
    count = subprocess.check_output(["grep", "-c", "^("], stdin=process.stdout)
    assert process.wait() == 0 and int(count) == ROWS, count
    return peak_heap(run)


def order_rank_and_limit_use_many_tasks(run: Run) -> str:
    script = f"""o = ORDER a BY k; STORE o INTO 'ordered';
        r = RANK a BY k DENSE; ranks = FOREACH r GENERATE $0; STORE ranks INTO 'ranked';
        l = LIMIT a {ROWS - 1}; STORE l INTO 'limited';"""
    said = succeeded(start(run, "SET spark.sql.shuffle.partitions 8;" + script))
    assert f"Stored {ROWS - 1:,} records in limited" in said, said
    for output in ("ordered", "ranked", "limited"):
        sizes = [part.stat().st_size for part in (run.folder / output).glob("part-*")]
        assert max(sizes) <= 0.6 * sum(sizes), (output, sizes)
    assert subprocess.check_output("cat ranked/part-* | uniq -c", shell=True, cwd=run.folder).split() == [
        b"%d" % ROWS,
        b"1",
    ]
    return peak_heap(run)


def many_small_files(run: Run) -> str:
    for file in range(20_000):
        run.write(f"small/{file % 100}/{file}", f"{file}\n")
    succeeded(run.start("a = LOAD 'small' AS n:int; STORE a INTO 'out';", "--master", "local[2]"))
    assert sorted(map(int, run.rows())) == list(range(20_000))
    tasks = len(list(run.folder.glob("out/part-*")))
    assert tasks <= 20
    return f"{tasks} tasks"


QUICK = [bag_udf_beside_a_field, flatten, store_of_the_bag]
SLOW = [
    aggregates,
    nested_distinct,
    nested_order_with_limit,
    accumulator,
    bag_udf,
    flatten_of_a_udfs_bag,
    skewed_join,
    replicated_join_of_a_huge_table,
    dump,
    order_rank_and_limit_use_many_tasks,
    many_small_files,
]
