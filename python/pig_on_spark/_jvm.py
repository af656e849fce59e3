"""Finds or starts Spark, and brings the jar into its JVM."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pig_on_spark._results import PigError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

ENTRY = "io.pigonspark.submit.notebook.PythonSession"
NO_CONNECT = (
    "error: Spark Connect is not supported, for Pig Latin runs operators of ours in the driver's JVM\n"
    "hint: use a classic SparkSession, as spark-submit and pyspark give without --remote and SPARK_REMOTE"
)


def refuse_connect() -> None:
    if "SPARK_REMOTE" in os.environ or "SPARK_CONNECT_MODE_ENABLED" in os.environ:
        raise PigError(NO_CONNECT)


def running_spark() -> SparkSession:
    """The session that runs already, or else a new one, which is local unless Spark's configuration names a master."""
    refuse_connect()
    try:
        from pyspark import SparkConf, SparkContext
        from pyspark.sql import SparkSession
    except ModuleNotFoundError as missing:
        raise PigError(f"error: there is no module {missing.name}\nhint: install pyspark, 3.5 or 4") from None

    if SparkContext._active_spark_context is not None:
        return SparkSession.getActiveSession() or SparkSession.builder.getOrCreate()
    is_own_jvm = SparkContext._gateway is None and "PYSPARK_GATEWAY_PORT" not in os.environ
    if is_own_jvm and shutil.which("mvn"):
        # As under the launcher, the jar may then fetch an interpreter that a script needs.
        os.environ["PIG_ON_SPARK_LAUNCHER"] = "1"
    SparkContext._ensure_initialized()
    conf = SparkConf()
    if is_own_jvm:
        load_jar(SparkContext._jvm)
        getattr(SparkContext._jvm, ENTRY).prepare(conf._jconf)
        conf.set("spark.ui.showConsoleProgress", "false")
    return SparkSession.builder.config(conf=conf).getOrCreate()


def connect(spark: SparkSession) -> Any:
    """The Java half of a session."""
    if ".connect." in type(spark).__module__:
        raise PigError(NO_CONNECT)
    load_jar(spark._jvm)
    send_jar(spark)
    return getattr(spark._jvm, ENTRY)(spark._jsparkSession)


def send_jar(spark: SparkSession) -> None:
    """Has the jar reach the executors, unless --jars has."""
    context = spark._jsc.sc()
    if not context.isLocal():
        jar = spark._jvm.java.lang.Thread.currentThread().getContextClassLoader().loadClass(ENTRY)
        address = jar.getProtectionDomain().getCodeSource().getLocation().toURI()
        if Path(address.getPath()).name not in context.listJars().mkString("/").split("/"):
            context.addJar(address.toString())


def load_jar(jvm: Any) -> None:
    """Does what --jars would have done: all of Spark's threads inherit the loader that spark-submit has made."""
    loader = jvm.java.lang.Thread.currentThread().getContextClassLoader()
    if loader.getResource(ENTRY.replace(".", "/") + ".class") is not None:
        return
    outermost = None
    while loader is not None:
        if loader.getClass().getName().endswith(("MutableURLClassLoader", "ChildFirstURLClassLoader")):
            outermost = loader
        loader = loader.getParent()
    if outermost is None:
        raise PigError(f"error: this Spark cannot take a jar while it runs\nhint: start it with --jars {_jar()}")
    outermost.addURL(jvm.java.io.File(str(_jar())).toURI().toURL())


def _jar() -> Path:
    package = Path(__file__).resolve().parent
    in_wheel, around_package = package / "lib/pig-on-spark.jar", package.parent
    in_checkout = package.parent.parent / "submit/target/pig-on-spark.jar"
    for jar in (in_wheel, around_package, in_checkout):
        if jar.is_file():
            return jar
    raise PigError(f"error: there is no {in_checkout}\nhint: build it with mvn package, or install the wheel")
