"""`PigSession` on a Spark that was running before the package knew of it."""

import datetime
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas
import pig_on_spark
import pyspark
import pytest
from conftest import ROOT
from pig_on_spark import PigError, PigSession, Stored
from pyspark.errors import IllegalArgumentException
from pyspark.sql import Row, SparkSession

JAR = Path(pig_on_spark.__file__).parent / "lib/pig-on-spark.jar"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", False)
    session = builder.config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse"))).getOrCreate()
    session.sql("SELECT 1").collect()
    yield session
    session.stop()


@pytest.fixture
def pig(spark):
    with PigSession() as session:
        assert session.spark is spark
        yield session


def test_the_example_in_the_manual(spark, capsys, tmp_path):
    code, printed = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", (ROOT / "docs/apis.md").read_text(), re.S)[
        0
    ]
    exec(code.replace('OUT="large"', f'OUT="{tmp_path}/large"'), {})
    assert capsys.readouterr().out == printed


def test_dataframes_go_in_and_come_out(spark, pig, tmp_path):
    pig.bind("sales", spark.createDataFrame([("ann", 1), ("O'Brien", 2), ("ann", 4)], "name string, n int"))
    summary = pig.run(
        """
        mine = FILTER sales BY name == '$NAME';
        totals = FOREACH (GROUP sales BY name) GENERATE group AS name, SUM(sales.n) AS n;
        STORE mine INTO '$OUT/mine';
        """,
        NAME="O'Brien",
        OUT=tmp_path,
    )
    assert summary.stored == [Stored("mine", f"{tmp_path}/mine", 1)]
    assert sorted(pig.dataframe("totals").collect()) == [Row(name="O'Brien", n=2), Row(name="ann", n=5)]
    assert pig.aliases == ["sales", "mine", "totals"]


def test_what_pandas_takes_for_missing_is_null(pig):
    day = datetime.datetime(2027, 1, 2, 3, 4)
    columns = {
        "hours-logged": [1.5, None],
        "name": ["a", None],
        "n": pandas.array([1, None], "Int64"),
        "day": [day, None],
        "nothing": [None, None],
        "tags": [["x"], None],
    }
    pig.bind("a", pandas.DataFrame(columns))
    pig.run("b = FOREACH a GENERATE hours_logged * 2, name, n + 1, day, nothing, COUNT(tags);")
    assert [tuple(row) for row in pig.dataframe("b").collect()] == [(3.0, "a", 2, day, None, 1), (None,) * 6]


def test_faults_are_pig_errors(pig, tmp_path):
    with pytest.raises(PigError, match="there is no relation `a`"):
        pig.dataframe("a")
    with pytest.raises(PigError, match="there is no file"):
        pig.run_script(tmp_path / "absent.pig")
    with pytest.raises(TypeError, match="not a list"):
        pig.bind("a", [1])
    with pytest.raises(PigError, match="the input does not exist") as failure:
        pig.run("STORE (LOAD 'absent') INTO '$D/a'; b = LOAD '$F'; STORE b INTO '$D/b';", D=tmp_path, F=__file__)
    assert [output.alias for output in failure.value.summary.stored] == ["b"]


def test_a_missing_input_of_a_dataframe_has_no_java_stack(pig):
    pig.run("a = LOAD 'absent' AS (n:int);")
    with pytest.raises(IllegalArgumentException, match="the input does not exist") as failure:
        pig.dataframe("a").collect()
    assert "\tat " not in str(failure.value)


def test_spark_connect_is_refused(monkeypatch):
    monkeypatch.setenv("SPARK_REMOTE", "sc://localhost")
    with pytest.raises(PigError, match="Spark Connect is not supported"):
        PigSession()


@pytest.mark.parametrize("brings_jar", [True, False])
def test_on_executors_of_their_own(folder, brings_jar):
    """With --jars and --py-files the installed package is out of reach, and without them the jar joins a running Spark."""
    (folder / "job.py").write_text(
        f"""
import sys
if {brings_jar}:
    sys.path = [entry for entry in sys.path if entry != {str(JAR.parents[2])!r}]
from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
spark.range(2).count()
import pig_on_spark
assert (".jar" in pig_on_spark.__file__) == {brings_jar}
pig = pig_on_spark.PigSession(spark)
pig.bind("a", spark.range(10))
pig.run('''REGISTER {ROOT}/conformance/target/libraries/datafu-pig.jar
    b = FOREACH (GROUP a BY id % 2) GENERATE datafu.pig.hash.MD5((chararray)SUM(a.id)) AS sum;''')
print(sorted(row.sum[:6] for row in pig.dataframe("b").collect()))
"""
    )
    home = Path(pyspark.__file__).parent
    scala = "2.12" if pyspark.__version__ < "4" else "2.13"
    command = ["env", f"SPARK_HOME={home}", f"SPARK_SCALA_VERSION={scala}", f"PYSPARK_PYTHON={sys.executable}"]
    command += [home / "bin/spark-submit", "--master", "local-cluster[1,1,1024]", "--conf", "spark.ui.enabled=false"]
    command += ["--jars", JAR, "--py-files", JAR] if brings_jar else []
    run = subprocess.run([*command, "job.py"], capture_output=True, text=True)
    # The MD5 of "25" and of "20".
    assert run.stdout == "['8e296a', '98f137']\n", run.stderr[-3000:]
    assert "pig_on_spark/_session.py" in zipfile.ZipFile(JAR).namelist()


def test_a_closed_session_says_so(spark):
    session = PigSession()
    session.close()
    with pytest.raises(PigError, match="closed"):
        session.run("a = LOAD 'x';")


def test_columns_that_pig_cannot_hold_are_named(pig):
    with pytest.raises(PigError, match="`wait`"):
        pig.bind("a", pandas.DataFrame({"wait": pandas.to_timedelta([1, None], unit="s")}))
    with pytest.raises(PigError, match="two columns are named `n`"):
        pig.bind("a", pandas.DataFrame([[1, 2]], columns=["n", "n"]))
