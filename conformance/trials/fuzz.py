"""Jazzer on the parsers that we wrote. An input that fails stays in conformance/target/fuzz."""

import os
import re
import subprocess

from .runs import ROOT, Run
from .servers import libraries

# Not a time, all of which a slow machine would spend on instrumenting classes.
INPUTS = int(os.environ.get("TRIAL_INPUTS", 20_000))


def fuzz(run: Run, module: str, target: str, seeds: list[str]) -> str:
    for number, seed in enumerate(seeds):
        run.write(f"corpus/{number}", seed)
    kept = ROOT / "conformance/target/fuzz"
    kept.mkdir(parents=True, exist_ok=True)
    classes = [ROOT / module / "target/test-classes", ROOT / "submit/target/pig-on-spark.jar"]
    classes += [*run.bench.shared(libraries).glob("jazzer*"), run.bench.home / "jars/*"]
    done = subprocess.run(
        [
            *("java", "-Xmx512m", "-Xss64m", "-XX:+UseSerialGC", "-cp", ":".join(map(str, classes))),
            *("com.code_intelligence.jazzer.Jazzer", f"--target_class=io.pigonspark.{target}"),
            "--instrumentation_includes=io.pigonspark.parser.**:io.pigonspark.spark.**",
            "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
            *("-seed=1", "-timeout=30", "-max_len=1000", f"-runs={INPUTS}"),
            *(f"-artifact_prefix={kept}/", "corpus"),
        ],
        cwd=run.folder,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, "\n".join(done.stderr[done.stderr.rfind("\n==") :].splitlines()[:25])
    return str(re.findall(r"Done (.*)", done.stderr)[0])


def scripts(run: Run) -> str:
    cases = [path.read_text() for path in sorted(ROOT.glob("conformance/cases/*/*.case"))]
    seeds = [script for case in cases for script in re.findall(r"(?ms)^--- \S+\.pig\n(.*?)^(?:---|===) ", case)]
    return fuzz(run, "parser", "parser.ScriptFuzzer", [seed for seed in seeds if len(seed) < 500])


def parameters(run: Run) -> str:
    seeds = ["A=1\nB = 'x > $A' # why\r\n", 'A="a\\"b"\nB=`date`', "A=\\$x;\nDB_PASSWORD=a$b"]
    return fuzz(run, "parser", "parser.ParametersFuzzer", seeds)


def text(run: Run) -> str:
    seeds = ['\x02a,b\r\n"c,""d""\n",,e\rf', "\ufeffa,\n\n,b"]
    return fuzz(run, "spark-translator", "spark.format.text.TextFuzzer", seeds)


def nested_values(run: Run) -> str:
    seeds = [
        "(1,2L,3.5,1e3f)",
        "[a#{(x,(1,2,3,4))},b#]",
        "([a#[b#true]],{(x,(1,2,3,4))},1E+3)",
        "2020-02-29T12:00:00+05:30",
    ]
    return fuzz(run, "spark-translator", "spark.value.NestedTextFuzzer", seeds)


# Jazzer takes half a minute to start on each.
QUICK = [text]
SLOW = [scripts, parameters, nested_values]
