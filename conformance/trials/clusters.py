"""Real clusters and file systems, on the loopback address."""

import json
import os
import shutil
import subprocess

from . import faults
from .runs import JAR, ROOT, Run, conf, failed, succeeded
from .servers import Hadoop, hadoop_cluster, s3_client, s3_server, standalone_cluster

JYTHON = ROOT / "conformance/target/libraries/jython-standalone.jar"
EVERY = os.environ.get("TRIAL_EVERY", "1")
CASES = os.environ.get("TRIAL_FOLDER", "conformance/cases")
OPENED = ["sun.nio.ch", "java.nio", "java.lang", "java.lang.invoke", "java.io", "java.net", "java.util"]
SMALL = conf(ui_enabled="false", executor_memory="512m", executor_extraJavaOptions="-XX:TieredStopAtLevel=1")

# Every kind of file that a job brings, and every form of path.
FILES = {
    "job.pig": """
        REGISTER '$JARS/udfs.jar'; REGISTER 'words.py' USING jython AS words; IMPORT 'macros.pig';
        DEFINE Shout `sh shout.sh` SHIP('shout.sh'); DEFINE Note Cached('$NAME/note');
        a = LOAD '$NAME/in' AS (word:chararray, n:long);
        b = LOAD '/user/$USER/$NAME/in' USING OwnStorage() AS (word:chararray, n:long);
        c = LOAD '$HDFS/user/$USER/$NAME/i*' AS (word:chararray, n:long);
        every = UNION a, b, c;
        loud = STREAM every THROUGH Shout AS (word:chararray, n:long);
        sums = totals(loud);
        d = FOREACH sums GENERATE words.twice(word), total, Note(word);
        STORE d INTO '$NAME/out' USING PigStorage(',', '-schema');
        fs -rm $NAME/note
        fs -cp $NAME/next $NAME/note
        e = FOREACH sums GENERATE Note(word);
        STORE e INTO '$NAME/own' USING OwnStorage();
        """,
    "macros.pig": "DEFINE totals(r) RETURNS o { g = GROUP $r BY word; $o = FOREACH g GENERATE group AS word, Total($r) AS total; };",
    "words.py": "@outputSchema('word:chararray')\ndef twice(word):\n    return word * 2\n",
    "shout.sh": "tr a-z A-Z\n",
}


def lay_out_job(run: Run) -> Hadoop:
    hadoop = run.bench.shared(hadoop_cluster)
    user = run.folder.owner()
    name = run.folder.name
    for file, text in FILES.items():
        run.write(file, text)
    run.write(
        "parameters", f"NAME={name}\nUSER={user}\nHDFS={hadoop.address}\nJARS={hadoop.address}/user/{user}/{name}\n"
    )
    data = [
        run.write("data/in", "a\t1\nb\t2\na\t3\n"),
        run.write("data/note", "first"),
        run.write("data/next", "second"),
    ]
    hadoop.fs("-mkdir", "-p", name)
    hadoop.fs("-put", *data, run.bench.udfs, name)
    run.environment["HADOOP_CONF_DIR"] = str(hadoop.configuration)
    return hadoop


def check_job(run: Run, hadoop: Hadoop) -> None:
    hadoop.fs("-get", run.folder.name, run.folder / "got")
    assert (
        sorted(run.rows("got/out")) == ["AA,12,first", "BB,6,first"] and (run.folder / "got/out/.pig_schema").exists()
    )
    assert run.rows("got/own") == ["second", "second"]


def on_yarn(run: Run, mode: str) -> list[str]:
    settings = conf(yarn_jars=f"local:{run.bench.home}/jars/*", executor_instances=1, driver_host="localhost")
    for side in ("yarn_appMasterEnv", "executorEnv"):
        settings += ["--conf", f"spark.{side.replace('_', '.')}.SPARK_LOCAL_IP=127.0.0.1"]
        settings += ["--conf", f"spark.{side.replace('_', '.')}.SPARK_LOCAL_HOSTNAME=localhost"]
    return ["--master", "yarn", "--deploy-mode", mode, "--jars", f"local:{JYTHON}", *SMALL, *settings]


def standalone_client(run: Run) -> None:
    hadoop = lay_out_job(run)
    spark = ["--master", run.bench.shared(standalone_cluster), "--jars", str(JYTHON), *SMALL, *conf(cores_max=2)]
    succeeded(run.submit(spark, ["-m", "parameters", "job.pig"]))
    check_job(run, hadoop)


def standalone_cluster_mode(run: Run) -> None:
    """Spark sends such a driver no files, so the script names them on HDFS."""
    hadoop = lay_out_job(run)
    home = f"{hadoop.address}/user/{run.folder.owner()}/{run.folder.name}"
    run.write(
        "job.pig",
        FILES["job.pig"]
        .replace("'words.py'", "'$JARS/words.py'")
        .replace("SHIP('shout.sh')", "CACHE('$NAME/shout.sh#shout.sh')"),
    )
    hadoop.fs("-put", *(run.folder / name for name in [*FILES, "parameters"]), home)
    spark = [
        "--master",
        run.bench.shared(standalone_cluster),
        "--deploy-mode",
        "cluster",
        "--jars",
        str(JYTHON),
        *SMALL,
    ]
    spark += conf(standalone_submit_waitAppCompletion="true", cores_max=2, hadoop_fs_defaultFS=hadoop.address)
    if run.bench.version == "3.5":
        # Its workers do not give a driver the options that Spark needs on Java 17.
        spark += ["--driver-java-options", " ".join(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in OPENED)]
    succeeded(run.submit(spark, ["-m", f"{home}/parameters", f"{home}/job.pig"]))
    said = next(run.bench.scratch.glob("worker-*/work/driver-*/stderr")).read_text()
    assert "Done in" in said, said[-2000:]
    check_job(run, hadoop)


def yarn_client(run: Run) -> None:
    hadoop = lay_out_job(run)
    succeeded(run.submit(on_yarn(run, "client"), ["-m", "parameters", "job.pig"]))
    check_job(run, hadoop)


def yarn_cluster_mode(run: Run) -> None:
    hadoop = lay_out_job(run)
    files = ",".join([*FILES, "parameters"])
    succeeded(run.submit([*on_yarn(run, "cluster"), "--files", files], ["-m", "parameters", "job.pig"]))
    check_job(run, hadoop)


def yarn_runs_a_script_once(run: Run) -> None:
    hadoop = lay_out_job(run)
    succeeded(run.submit(on_yarn(run, "cluster"), ["-e", "mkdir commands_alone;"]))
    hadoop.fs("-test", "-d", "commands_alone")
    run.write("fails.pig", f"sh echo once >>{run.folder}/runs\na = LOAD 'missing'; DUMP a;")
    failed(run.submit([*on_yarn(run, "cluster"), "--files", "fails.pig"], ["fails.pig"]), "FAILED")
    assert (run.folder / "runs").read_text() == "once\n"


def for_hadoop(settings: dict[str, str]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--conf", f"spark.hadoop.{key}={value}")]


def commits_safely(run: Run, root: str, spark: list[str], settings: dict[str, str]) -> None:
    """A driver dies, a second pauses, and a third takes the path and finishes. Then a STORE replaces its own input."""
    hadoop = run.bench.shared(hadoop_cluster)
    options = [f"-D{key}={value}" for key, value in settings.items()]
    spark = [*spark, *for_hadoop(settings)]
    script = faults.SUM.replace("'out'", f"'{root}/out' USING PigStorage('\\t', '-schema')")
    dead = faults.paused_in_write(run, script, *spark)
    dead.kill()
    dead.wait()
    assert not any(hadoop.tries(*options, "-test", "-e", f"{root}/out/{name}") for name in ("_SUCCESS", "part-*"))
    for mark in run.folder.glob("after.*"):
        mark.rmdir()
    slow = faults.paused_in_write(run, script, *spark)
    succeeded(run.start(script, *spark))
    (run.folder / "go").touch()
    failed(slow, "the output already exists")
    hadoop.fs(*options, "-get", f"{root}/out", run.folder / "out")
    assert sorted(run.rows()) == faults.SUMS and (run.folder / "out/.pig_schema").exists()
    shutil.rmtree(run.folder / "out")
    succeeded(
        run.start(
            f"a = LOAD '{root}/out'; b = FILTER a BY $0 == 7; STORE b INTO '{root}/out' USING PigStorage('\\t', '-overwrite true');",
            *spark,
        )
    )
    hadoop.fs(*options, "-get", f"{root}/out", run.folder / "out")
    assert run.rows() == [row for row in faults.SUMS if row.startswith("7\t")]


def hdfs_commits(run: Run) -> None:
    commits_safely(run, run.bench.shared(hadoop_cluster).address + "/commits", [], {})


def s3_commits(run: Run) -> None:
    spark = ["--driver-class-path", f"{run.bench.shared(s3_client)}/*"]
    settings = dict(run.bench.shared(s3_server))
    run.environment["AWS_EC2_METADATA_DISABLED"] = "true"
    commits_safely(run, "s3a://bucket", spark, settings)
    assert json.loads((run.folder / "out/_SUCCESS").read_text())["committer"] == "magic"
    run.environment["AWS_ACCESS_KEY_ID"] = settings.pop("fs.s3a.access.key")
    run.environment["AWS_SECRET_ACCESS_KEY"] = settings.pop("fs.s3a.secret.key")
    succeeded(run.start("a = LOAD 's3a://bucket/out'; STORE a INTO 'again';", *spark, *for_hadoop(settings)))
    assert run.rows("again") == run.rows()


def cases(run: Run, java: list[str], flags: list[str], left_out: str) -> str:
    command = [
        str(ROOT / "conformance/harness"),
        f"-Devery={EVERY}",
        f"-Dfolder={CASES}",
        f"-Dexcept={left_out}",
        *java,
    ]
    environment = run.environment | {"HARNESS_SPARK": f"{run.bench.home}/jars/*", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        [*command, "io.pigonspark.conformance.Cases", *flags], env=environment, capture_output=True, text=True
    )
    if done.returncode != 0:
        print(done.stdout, done.stderr[-2000:])
    assert done.returncode == 0
    return done.stdout.strip()


def cases_on_executors(run: Run) -> str:
    """With Kryo, which many clusters have set."""
    settings = {
        "master": run.bench.shared(standalone_cluster),
        "jars": JAR,
        "serializer": "org.apache.spark.serializer.KryoSerializer",
        "executor.cores": 1,
        "cores.max": 2,
        "executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=UTC -Dfile.encoding=UTF-8",
        "ui.enabled": "false",
        "locality.wait": 0,
    }
    return cases(run, [f"-Dspark.{key}={value}" for key, value in settings.items()], [], "one-machine.txt")


def cases_in_small_tasks(run: Run) -> str:
    """In Turkish, where the capital of i is not I."""
    flags = [
        "files.maxPartitionBytes=17",
        "shuffle.partitions=5",
        "adaptive.coalescePartitions.enabled=false",
        "autoBroadcastJoinThreshold=-1",
    ]
    return cases(
        run,
        ["-Duser.language=tr", "-Duser.country=TR"],
        [f"-Dspark.sql.{flag}" for flag in flags],
        "single-task.txt,own-locale.txt",
    )


QUICK = [yarn_cluster_mode, cases_on_executors, cases_in_small_tasks]
SLOW = [standalone_client, standalone_cluster_mode, yarn_client, yarn_runs_a_script_once, hdfs_commits, s3_commits]
