"""What must not leak, depend on the machine, or take it down."""

import bz2
import gzip
import json
import re
import shutil
import stat
import subprocess
import time

from .runs import JAR, ROOT, Run, conf, failed, succeeded, wait_until

SECRETS = {name: f"hunter{number}x" for number, name in enumerate(["parameter", "file", "set", "address", "loader"])}
LEAKY = f"""
SET fs.azure.account.key.shop '{SECRETS["set"]}';
DEFINE Pass `sh -c 'echo wrong $DB_PASS >&2; exit 1'`;
a = LOAD 'in' AS (k:chararray);
b = FOREACH a GENERATE k, CONCAT(k, '$API_KEY');
EXPLAIN b;
STORE b INTO 'table' USING SparkStorage('parquet', 'password={SECRETS["loader"]}');
c = STREAM a THROUGH Pass;
STORE c INTO 'streamed';
STORE a INTO 'shop' USING SparkStorage('jdbc', 'url=jdbc:none://127.0.0.1/shop?password={SECRETS["address"]}', 'dbtable=t');
"""


def secrets_stay_out_of_logs_and_events(run: Run) -> None:
    run.write("in", "x\n")
    run.write("s.pig", LEAKY)
    run.write("parameters", f"API_KEY={SECRETS['file']}\n")
    (run.folder / "events").mkdir()
    events = conf(eventLog_enabled="true", eventLog_dir="events", eventLog_compress="false")
    options = ["-p", f"DB_PASS={SECRETS['parameter']}", "-m", "parameters", "-l", "log", "s.pig"]
    shown = {"the terminal": failed(run.submit(events, options), "No suitable driver")}
    assert "exited with" in shown["the terminal"] and "CONCAT" in shown["the terminal"], shown
    for file in [run.folder / "log", *(run.folder / "events").rglob("*")]:
        shown[file.name] = file.read_text(errors="replace") if file.is_file() else ""
    # The Spark UI and the history server show these events.
    assert any("SparkListenerTaskEnd" in text for text in shown.values())
    leaks = [(place, found) for place, text in shown.items() for found in re.findall(r".{0,120}hunter\dx", text)]
    assert not leaks, json.dumps(leaks[:8], indent=1)


def a_local_run_is_private(run: Run) -> None:
    run.write("in", "".join(f"{n}\n" for n in range(300_000)))
    run.write("pause", f"touch {run.folder}/paused; while [ ! -e {run.folder}/go ]; do sleep 0.1; done; cat\n")
    scratch = run.folder / "scratch"
    scratch.mkdir()
    for name in ("SPARK_LOCAL_IP", "SPARK_LOCAL_HOSTNAME"):
        del run.environment[name]
    script = """SET pig.temp.dir '$HERE/scratch';
        DEFINE Pause `sh pause` stderr('errors');
        a = LOAD 'in' AS n:long;
        b = STREAM (ORDER a BY n) THROUGH Pause AS n:long;
        c = FOREACH (GROUP b ALL) GENERATE Total(b); STORE c INTO 'out';"""
    process = run.start(script, "--driver-java-options", f"-Djava.io.tmpdir={scratch}")
    wait_until((run.folder / "paused").exists, process)
    sockets = subprocess.check_output(["ss", "-Hltunp"], text=True).splitlines()
    addresses = [line.split()[4] for line in sockets if f"pid={process.pid}," in line]
    # One port for Spark's messages, and one for its blocks.
    assert len(addresses) == 2 and all("127.0.0.1" in address for address in addresses), addresses
    modes = {
        entry.name: stat.S_IMODE(entry.stat().st_mode)
        for entry in scratch.iterdir()
        if entry.is_file() or any(entry.iterdir())
    }
    open_to_others = [name for name, mode in modes.items() if mode & 0o077 and not re.search(r"\.so(\.lck)?$", name)]
    assert modes and not open_to_others, open_to_others
    (run.folder / "go").touch()
    succeeded(process)
    assert not list(scratch.iterdir()), list(scratch.iterdir())


def files_as_people_save_them(run: Run) -> None:
    folder = run.folder / "données de l été"
    folder.mkdir()
    for name, text in {
        "my macros.pig": "DEFINE large(r) RETURNS o {\n-- r\udce9sum\udce9\n$o = FILTER $r BY n > $LEAST;\n};",
        "my parameters": "# \udce9\nLEAST=1\nOUT='the output'",
        "my data": "İi\t1.5\t2\nx\t0\t1\n\nß\t1234.5\t3",
        "my script.pig": """%default IN 'my data'
IMPORT 'my macros.pig'; /* d\udce9j\udce0 */
a = LOAD '$IN' AS (s:CHARARRAY, d:DOUBLE, n:INT);
b = large(a);
c = FOREACH b GENERATE UPPER(s), LOWER('I'), d * 1000, SPRINTF('%.1f', d), ToString(ToDate('2020-01-03'), 'EEE MMM');
STORE c INTO '$OUT';""",
    }.items():
        (folder / name).write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode(errors="surrogateescape"))
    run.folder = folder
    run.environment["LC_ALL"] = "C.UTF-8"
    for locale in ("en -Duser.country=US", "tr -Duser.country=TR", "ar -Duser.country=EG"):
        options = ["--driver-java-options", f"-Duser.language={locale}"]
        succeeded(run.submit(options, ["-m", "my parameters", "my script.pig"]))
        rows = run.rows("the output")
        assert rows == ["İI\ti\t1500.0\t1.5\tFri Jan", "SS\ti\t1234500.0\t1234.5\tFri Jan"], (locale, rows)
        shutil.rmtree(folder / "the output")


def the_locale_of_cron(run: Run) -> None:
    run.environment["LC_ALL"] = "C"
    run.write("dé/in", "é\ne\n")
    run.write("in", "é\ne\n")
    succeeded(run.start("a = LOAD 'in'; b = STREAM a THROUGH `grep é`; STORE b INTO 'out';"))
    assert run.rows() == ["é"]
    failed(run.start("a = LOAD 'in'; STORE a INTO 'où';"), "LC_ALL=C.UTF-8")
    script = ["-p", "X=é", "-e", "a = LOAD 'dé/in'; b = FILTER a BY $0 == '$X'; DUMP b;"]
    launcher = [str(ROOT / "bin/pig-on-spark"), *script]
    assert subprocess.check_output(launcher, cwd=run.folder, env=run.environment, text=True) == "(é)\n"


def scripts_past_a_limit_are_refused_at_once(run: Run) -> str:
    load = "a = LOAD 'in' AS (n:int);\n"
    doubling = "DEFINE m0(r) RETURNS o { $o = LIMIT $r 1; };\n" + "".join(
        f"DEFINE m{i + 1}(r) RETURNS o {{ t = m{i}($r); $o = m{i}(t); }};\n" for i in range(40)
    )
    scripts = {
        "nested more than 500 deep": f"{load}b = FOREACH a GENERATE {'(1 + ' * 100_000}",
        "more than 20,000 calls": f"{doubling}{load}b = m40(a);",
        "more than 16 million characters": "%declare A xx\n" + "%declare A $A$A\n" * 60,
        "more than 20,000 operators": f"{load}b = FILTER a BY {'NOT ' * 1_000_000} n > 1;",
        "20,000 operators": f"{load}b = FOREACH a GENERATE n{' + n' * 1_000_000};",
    }
    slowest = 0.0
    for cause, script in scripts.items():
        run.write("s.pig", script)
        started = time.monotonic()
        command = ["java", "-Xmx256m", "-cp", f"{JAR}:{run.bench.home}/jars/*", "io.pigonspark.submit.Main", "s.pig"]
        done = subprocess.run(["timeout", "60", *command], cwd=run.folder, capture_output=True, text=True)
        assert done.returncode != 0 and cause in done.stderr and len(done.stderr) < 10_000, (cause, done.stderr[:500])
        slowest = max(slowest, time.monotonic() - started)
    return f"{slowest:.1f} s at most, in 256 MB"


def an_endless_line_is_refused(run: Run) -> None:
    (run.folder / "line.gz").write_bytes(gzip.compress(b"x" * (1 << 24)) * 200)
    (run.folder / "line.bz2").write_bytes(bz2.compress(b"x" * (1 << 24)) * 200)
    run.write("short", "x\n")
    for script, source in [
        ("a = LOAD 'line.gz';", "line.gz"),
        ("a = LOAD 'line.bz2';", "line.bz2"),
        ("SET textinputformat.record.delimiter ';'; a = LOAD 'line.gz';", "line.gz"),
        ("a = STREAM (LOAD 'short') THROUGH `cat /dev/zero`;", "cat /dev/zero"),
    ]:
        assert source in failed(
            run.start(f"{script} DUMP a;", "--driver-memory", "1g"), "a line is longer than 256 MiB"
        )


QUICK = [secrets_stay_out_of_logs_and_events, a_local_run_is_private, scripts_past_a_limit_are_refused_at_once]
SLOW = [files_as_people_save_them, the_locale_of_cron, an_endless_line_is_refused]
