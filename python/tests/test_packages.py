"""The archive, the wheel, an install from git and the image's entry script, each away from the checkout."""

import os
import shutil
import socket
import subprocess
import sys
import tarfile
from pathlib import Path

import pyspark
import pytest
from conftest import ROOT

SCRIPT = "examples/word-count/word-count.pig"
EXPECTED = (ROOT / "examples/word-count/expected.txt").read_text()
SPARK = {
    "JAVA_HOME": os.environ.get("JAVA_HOME", ""),
    "SPARK_HOME": str(Path(pyspark.__file__).parent),
    "SPARK_SCALA_VERSION": "2.12" if pyspark.__version__ < "4" else "2.13",
}
once = pytest.mark.skipif(pyspark.__version__ < "4", reason="it does not depend on the Spark")


def printed(*command, **environment):
    run = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture
def pig(folder):
    """A link named pig, into the unpacked archive."""
    with tarfile.open(next((ROOT / "packaging/target").glob("*.tar.gz"))) as archive:
        archive.extractall(folder / "opt dir", filter="data")
    home = next((folder / "opt dir").iterdir())
    assert (home / "docs/tutorial.md").exists() and (home / SCRIPT).exists()
    (folder / "pig").symlink_to(home / "bin/pig-on-spark")
    return folder / "pig"


def test_the_wheels_command(folder):
    assert printed("pig-on-spark", SCRIPT) == EXPECTED


@once
def test_the_archive_fetches_a_spark_where_there_is_none(pig):
    assert printed(pig, SCRIPT) == EXPECTED


@pytest.mark.parametrize("mode", ["local", "mapreduce"])
def test_a_link_stands_in_for_pig_under_cron(pig, folder, mode):
    (folder / "lib").mkdir()
    shutil.copy(ROOT / "conformance/target/libraries/datafu-pig.jar", folder / "lib")
    (folder / "one.txt").write_text("20\n")
    (folder / "job.pig").write_text(
        """
        SET my.key
        a = FOREACH (LOAD 'one.txt' AS (s:chararray)) GENERATE SUBSTRING(datafu.pig.hash.MD5(s), 0, 6);
        DUMP a;
        sh grep -a -o 'Xmx[0-9]*m' /proc/\\$PPID/cmdline
        """
    )
    cron = ["PATH=/usr/bin:/bin", *(f"{key}={value}" for key, value in SPARK.items()), "SPARK_LOCAL_IP=127.0.0.1"]
    cron += ["PIG_OPTS=-Dmy.key=v -XX:+UseG1GC", "PIG_HEAPSIZE=777", f"PIG_CLASSPATH={folder}/lib/*"]
    assert printed("env", "-i", *cron, pig, "-x", mode, "job.pig") == "my.key=v\n(98f137)\nXmx777m\n"


@once
def test_an_install_from_git(folder):
    tracked = printed("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]
    for name in tracked:
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / "source" / name)
    for arguments in ("init -q", "add -A", "-c user.name=test -c user.email=test@localhost commit -qm all"):
        printed("git", "-C", "source", *arguments.split())
    printed(sys.executable, "-m", "venv", "fresh")
    # The build takes the default JDK, not this Spark's.
    printed("fresh/bin/pip", "install", "--no-index", f"git+file://{folder}/source", JAVA_HOME="")
    printed("fresh/bin/python", "-c", "import pig_on_spark")
    assert printed("fresh/bin/pig-on-spark", "-x", "mapreduce", SCRIPT, **SPARK) == EXPECTED


@once
def test_the_images_entry_script(folder):
    entry = ROOT / "docker/entry"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    cluster = SPARK | {"MASTER_URL": f"spark://127.0.0.1:{port}"}
    local = ["--host", "127.0.0.1", "--webui-port", "0"]
    roles = [["master", *local, "--port", str(port)], ["worker", *local, "--work-dir", "worker"]]
    options = {"SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false"}
    servers = [subprocess.Popen([entry, *role], env=os.environ | cluster | options) for role in roles]
    try:
        assert printed(entry, SCRIPT, **cluster) == EXPECTED
        assert list((folder / "worker").glob("app-*"))
        assert printed(entry, "lab", "--version", **cluster).startswith("4.")
    finally:
        for server in servers:
            server.terminate()
            server.wait()
