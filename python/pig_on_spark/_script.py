"""The run of a converted script: its connection to the jar, and how it ends."""

from __future__ import annotations

import atexit
import sys
from typing import Any, NoReturn

from py4j.protocol import Py4JJavaError
from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

from pig_on_spark import _jvm

ENTRY = "io.pigonspark.submit.runtime.ScriptRuntime"


class Script:
    current: Script

    def __init__(self, path: str, arguments: list[str]) -> None:
        self._path = path
        self._failed = False
        self._spark: SparkSession | None = None
        self.columns: Any = None
        _jvm.refuse_connect()
        SparkContext._ensure_initialized()
        _jvm.load_jar(SparkContext._jvm)
        entry = getattr(SparkContext._jvm, ENTRY)
        try:
            self.java = entry(path, arguments)
        except Py4JJavaError as error:
            sys.exit(entry.failToStart(error.java_exception))
        Script.current = self
        atexit.register(self.finish)

    @property
    def spark(self) -> SparkSession:
        """Spark starts only now, so that the script's own settings count."""
        if self._spark is None:
            conf = SparkConf()
            if SparkContext._active_spark_context is None:
                self.java.prepare(conf._jconf)
            given = SparkSession.builder.config(conf=conf).getOrCreate()
            _jvm.send_jar(given)
            self._spark = SparkSession(given.sparkContext, self.java.attach(given._jsparkSession))
            self.columns = self.java.columns()
        return self._spark

    def call(self, method: Any, *arguments: object) -> Any:
        """Calls the jar. A fault ends the script with its line and Pig's exit code."""
        self._note_line()
        try:
            return method(*arguments)
        except Py4JJavaError as error:
            self._exit(self.java.fail(error.java_exception))
        except Exception as error:
            # PySpark has wrapped one of Java's.
            if getattr(error, "_origin", None) is None:
                raise
            self._exit(self.java.fail(error._origin))  # type: ignore[attr-defined]

    def refuse(self, message: str, hint: str) -> NoReturn:
        self._note_line()
        self._exit(self.java.refuse(message, hint))

    def finish(self) -> None:
        atexit.unregister(self.finish)
        self.java.finish(not self._failed and not hasattr(sys, "last_value"))

    def _exit(self, code: int) -> NoReturn:
        self._failed = True
        raise SystemExit(code) from None

    def _note_line(self) -> None:
        frame: Any = sys._getframe()
        while frame is not None and frame.f_globals.get("__file__") != self._path:
            frame = frame.f_back
        self.java.at(frame.f_lineno if frame else 1)
