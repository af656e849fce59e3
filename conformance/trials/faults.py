"""Faults, injected through the programs of STREAM, and what each leaves behind."""

import gzip
import signal
import subprocess

from .runs import PATIENCE_SECONDS, Run, conf, failed, succeeded, wait_until
from .servers import standalone_cluster

ROWS = 200_000
KEYS = 1000
# Both executors must hold a part of every shuffle, or the loss of one would prove little.
BOTH_BUSY = conf(cores_max=2, scheduler_minRegisteredResourcesRatio=1, locality_wait=0)
EXECUTORS = ("--master", "local-cluster[2,1,1024]", *BOTH_BUSY, *conf(ui_enabled="false"))

# Each task of a stage passes its rows through a hook, whose parent is the executor.
LOAD = """
SET spark.sql.files.maxPartitionBytes 400000; SET spark.sql.shuffle.partitions 4;
SET spark.sql.adaptive.coalescePartitions.enabled false; SET spark.sql.autoBroadcastJoinThreshold -1;
a = LOAD 'in' AS (k:int, n:long);
"""
SUM = f"""{LOAD}
mapped = STREAM a THROUGH `sh $HERE/before` AS (k:int, n:long);
sums = FOREACH (GROUP mapped BY k PARALLEL 4) GENERATE group, SUM(mapped.n);
reduced = STREAM sums THROUGH `sh $HERE/after` AS (k, total);
STORE reduced INTO 'out';
"""
SUMS = sorted(f"{k}\t{sum(range(k, ROWS, KEYS))}" for k in range(KEYS))
BY_OWN_STORER = SUM.replace("'out'", "'out' USING OwnStorage()")

# All that follows the join depends on the order in which a task meets its rows.
CHANCE = f"""{LOAD}
SET spark.sql.shuffle.partitions 8;
DEFINE Early Unreliable('$HERE/early'); DEFINE Late Unreliable('$HERE/late');
b = LOAD 'in' AS (k:int, n:long);
joined = JOIN a BY n, b BY n;
drawn = FOREACH joined GENERATE a::n AS n, RANDOM() AS lot, Counter() % 7 AS turn;
mixed = ORDER (FILTER drawn BY Early(n)) BY turn, lot;
ranked = RANK mixed;
sampled = SAMPLE ranked 0.5;
both = COGROUP ranked BY n, sampled BY n PARALLEL 6;
flat = FOREACH both GENERATE FLATTEN(ranked.(n, rank_mixed)), COUNT(sampled);
passed = STREAM (FILTER flat BY Late($0)) THROUGH `sh $HERE/after`;
STORE passed INTO 'out';
"""
KILL = "kill -9 $PPID; exit"


def prepare(run: Run, before: str = "", after: str = "", skipping: int = 0) -> None:
    """The faults are shell commands that one task runs, after `skipping` others, once it has passed on a row."""
    run.write("in", "".join(f"{n % KEYS}\t{n}\n" for n in range(ROWS)))
    for name, fault in (("before", before), ("after", after)):
        skips = "".join(f"mkdir {run.folder}/{name}.{i} 2>/dev/null && exec cat\n" for i in range(skipping))
        once = f'mkdir {run.folder}/{name}.done 2>/dev/null && read -r row && echo "$row" && {{ {fault}; }}'
        run.write(name, f"{skips}{once if fault else ''}\ncat\n")


def gives_sums(run: Run, process: subprocess.Popen[str]) -> None:
    said = succeeded(process)
    assert sorted(run.rows()) == SUMS
    assert f"Read {ROWS:,} records" in said and f"Stored {KEYS:,} records" in said, said


def survives(run: Run, script: str, *spark: str) -> None:
    gives_sums(run, run.start(script, *EXECUTORS, *spark))
    assert list(run.folder.glob("*.done")), "the fault was not injected"


def paused_in_write(run: Run, script: str, *spark: str) -> subprocess.Popen[str]:
    prepare(run, after=f"while [ -d {run.folder} ] && [ ! -e {run.folder}/go ]; do sleep 0.1; done", skipping=2)
    process = run.start(script, *spark)
    wait_until((run.folder / "after.done").exists, process)
    return process


def leaves_nothing(run: Run) -> None:
    assert not list(run.folder.glob("*out*"))


def executor_killed_in_a_shuffle(run: Run) -> None:
    prepare(run, before=KILL, skipping=2)
    survives(run, SUM)


def executor_killed_in_a_write(run: Run) -> None:
    prepare(run, after=KILL, skipping=2)
    survives(run, SUM)


def executor_killed_in_own_storer(run: Run) -> None:
    prepare(run, after=KILL, skipping=2)
    survives(run, BY_OWN_STORER)


def chance_under_failed_tasks_and_a_lost_executor(run: Run) -> None:
    prepare(run, after=KILL, skipping=3)
    said = succeeded(run.start(CHANCE, *EXECUTORS, *conf(task_maxFailures=8)))
    numbers, ranks, samples = zip(*([int(field) for field in row.split("\t")] for row in run.rows()), strict=True)
    assert sorted(numbers) == list(range(ROWS)), "rows were lost or doubled"
    assert sorted(ranks) == list(range(1, ROWS + 1)), "ranks were lost or doubled"
    assert set(samples) == {0, 1} and abs(sum(samples) - ROWS / 2) < ROWS / 100
    assert f"Read {ROWS:,} records" in said and f"Stored {ROWS:,} records" in said, said
    assert len(list(run.folder.glob("*.done"))) == 7, "not all faults were injected"


def speculate(run: Run, script: str) -> None:
    prepare(run, before="sleep 600", after="sleep 600")
    master = run.bench.shared(standalone_cluster)
    eager = conf(speculation="true", speculation_quantile=0.5, speculation_efficiency_enabled="false")
    gives_sums(run, run.start(script, "--master", master, *eager, *conf(ui_enabled="false", locality_wait=0)))
    assert len(list(run.folder.glob("*.done"))) == 2, "the fault was not injected"


def speculation(run: Run) -> None:
    speculate(run, SUM)


def speculation_in_own_storer(run: Run) -> None:
    speculate(run, BY_OWN_STORER)


def kill_driver(run: Run, script: str) -> None:
    process = paused_in_write(run, script)
    process.kill()
    process.wait()
    assert not list(run.folder.glob("out/part-*")) and not (run.folder / "out/_SUCCESS").exists()
    gives_sums(run, run.start(script))


def driver_killed(run: Run) -> None:
    kill_driver(run, SUM)


def driver_killed_in_own_storer(run: Run) -> None:
    kill_driver(run, BY_OWN_STORER)


def ctrl_c(run: Run) -> None:
    process = paused_in_write(run, SUM)
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE_SECONDS) != 0
    leaves_nothing(run)


def race(run: Run, script: str) -> None:
    slow = paused_in_write(run, script)
    succeeded(run.start(script))
    (run.folder / "go").touch()
    failed(slow, "the output already exists")
    assert sorted(run.rows()) == SUMS and list(run.folder.glob("*out*")) == [run.folder / "out"]


def two_runs_into_one_path(run: Run) -> None:
    race(run, SUM)


def two_runs_of_own_storer(run: Run) -> None:
    race(run, BY_OWN_STORER)


def overwrite_of_the_input(run: Run) -> None:
    run.write("out/part-0", "1\n2\n0\n")
    script = "a = LOAD 'out' AS n:int; b = FOREACH a GENERATE {}; STORE b INTO 'out' USING PigStorage(',', '-overwrite true');"
    failed(run.start(script.format("7 % n")), "zero")
    assert (run.folder / "out/part-0").read_text() == "1\n2\n0\n"
    succeeded(run.start(script.format("n + 1")))
    assert run.rows() == ["2", "3", "1"]


def truncated_gzip(run: Run) -> None:
    prepare(run)
    (run.folder / "cut.gz").write_bytes(gzip.compress((run.folder / "in").read_bytes())[:-5000])
    assert "cannot read" in failed(run.start(SUM.replace("'in'", "'cut.gz'")), "cut.gz")
    leaves_nothing(run)


def fill_disk(run: Run, output: str, *spark: str) -> None:
    """The folder `small` is a disk of 256 KB, which only the run can see, and is listed after it."""
    prepare(run)
    (run.folder / "small").mkdir()
    commands = 'mount -t tmpfs -o size=256k none small && "$@"; code=$?; ls -A small >left; exit $code'
    run.wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", commands, "sh"]
    said = failed(run.start(f"{LOAD} b = ORDER a BY n; STORE b INTO '{output}';", *spark), "No space left on device")
    assert "\tat " not in said, said
    assert "out" not in (run.folder / "left").read_text()
    leaves_nothing(run)


def disk_full_in_a_write(run: Run) -> None:
    fill_disk(run, "small/out")


def disk_full_in_a_shuffle(run: Run) -> None:
    fill_disk(run, "out", *conf(local_dir=run.folder / "small"))


QUICK = [chance_under_failed_tasks_and_a_lost_executor, driver_killed, ctrl_c, two_runs_of_own_storer, truncated_gzip]
SLOW = [
    executor_killed_in_a_shuffle,
    executor_killed_in_a_write,
    executor_killed_in_own_storer,
    speculation,
    speculation_in_own_storer,
    driver_killed_in_own_storer,
    two_runs_into_one_path,
    overwrite_of_the_input,
    disk_full_in_a_write,
    disk_full_in_a_shuffle,
]
