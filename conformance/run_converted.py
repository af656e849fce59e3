"""Runs one converted script after another on one Spark, for ConvertedIT.

Each line of standard input has, between tabs, the files for a script's output and errors, the script, and its arguments.
"""

import runpy
import sys
import traceback

from pig_on_spark._script import Script
from pyspark import SparkContext
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
java = SparkContext._jvm.java

for line in sys.stdin:
    out, err, *sys.argv = line.rstrip("\n").split("\t")
    java.lang.System.setOut(java.io.PrintStream(out))
    java.lang.System.setErr(java.io.PrintStream(err))
    # The session of the script before has made itself the default one.
    spark = SparkSession(spark.sparkContext, spark._jsparkSession)
    code = 0
    try:
        runpy.run_path(sys.argv[0])
    except SystemExit as end:
        code = end.code
    except Exception:
        java.lang.System.err.println(traceback.format_exc(limit=-3)[:3000])
        code = 1
    Script.current.finish()
    print("exit", code, flush=True)
