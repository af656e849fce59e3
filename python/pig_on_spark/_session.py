"""Pig Latin on a SparkSession."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pig_on_spark import _jvm
from pig_on_spark._frames import from_pandas
from pig_on_spark._results import PigError, Stored, Summary

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

Event = dict[str, Any]


class PigSession:
    """Runs Pig Latin on a SparkSession, and passes relations to and from DataFrames.

    Aliases, macros, DEFINEs, registered jars and SET properties last from one call to the next. The SparkSession's
    settings are copied and never changed. Each fault is a `PigError`.
    """

    def __init__(self, spark: SparkSession | None = None) -> None:
        """Without `spark`, it takes the session that is running, or starts one."""
        self.spark: SparkSession = spark if spark is not None else _jvm.running_spark()
        self._java = _jvm.connect(self.spark)
        # An interrupt inside a call to the JVM would cut the connection, so another thread waits there.
        self._reader = ThreadPoolExecutor(1, "pig-on-spark")
        self._turn = threading.RLock()
        self._runs = 0
        self._closed = False

    def run(self, statements: str, /, **parameters: object) -> Summary:
        """Runs statements, and then their STOREs together. Between quotes, a parameter's value stays text.

        A faulty statement changes nothing and ends the call; those before it stand. A missing parameter
        stops it before the first. An interrupt cancels the job.
        """
        self._runs += 1
        texts = as_texts(parameters)
        return self._follow(lambda: self._java.startStatements(f"run-{self._runs}", statements, texts), _print)

    def run_script(self, path: str | os.PathLike[str], /, **parameters: object) -> Summary:
        """Runs a script as the command line does, where a fault counts only in a relation that is used."""
        texts = as_texts(parameters)
        return self._follow(lambda: self._java.startScript(os.fspath(path), texts), _print)

    def bind(self, alias: str, rows: DataFrame | pandas.DataFrame) -> None:
        """Gives an alias the rows of a DataFrame, Spark's or pandas'."""
        library = type(rows).__module__
        if ".connect." in library:
            raise PigError(_jvm.NO_CONNECT)
        if hasattr(rows, "to_spark") and library.startswith("pyspark.pandas"):
            rows = rows.to_spark()
        elif hasattr(rows, "iloc") and hasattr(rows, "columns"):
            rows = from_pandas(self.spark, rows)
        elif not library.startswith("pyspark.sql"):
            raise TypeError(f"`{alias}` takes a DataFrame of Spark's or pandas', not a {type(rows).__name__}")
        with _explained():
            self._java.bind(alias, rows._jdf)

    def dataframe(self, alias: str) -> DataFrame:
        """A relation as it is defined now, in Spark's natural types. Nothing is computed until its first action."""
        from pyspark.sql import DataFrame

        with _explained():
            return DataFrame(self._java.dataset(alias), self.spark)

    @property
    def aliases(self) -> list[str]:
        """The aliases, in the order of their first definition."""
        return list(self._java.aliases().toArray())

    def close(self) -> None:
        """Removes the session's copies of registered files. Spark goes on running."""
        self._closed = True
        self._reader.shutdown()
        self._java.close()

    def __enter__(self) -> PigSession:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _follow(self, start: Callable[[], None], show: Callable[[Event], None]) -> Summary:
        """Returns only when the statements have ended, even after an interrupt."""
        if self._closed:
            raise PigError("error: this PigSession is closed")
        with self._turn:
            with _explained():
                start()
            pending: Future[str] | None = None
            interrupt: BaseException | None = None
            while True:
                try:
                    pending = pending or self._next_event()
                    event = json.loads(pending.result())
                    if event["kind"] == "end":
                        break
                    pending = None
                    if interrupt is None or event["kind"] == "err":
                        show(event)
                except BaseException as raised:
                    if pending is not None and pending.done() and pending.exception() is raised:
                        raise
                    interrupt = raised
                    self._java.cancel()
        if interrupt is not None:
            raise interrupt.with_traceback(None) if isinstance(interrupt, KeyboardInterrupt) else interrupt
        summary = Summary([Stored(*output) for output in event["stored"]], event["read"])
        if event["text"]:
            raise PigError(event["text"], summary)
        return summary

    def _next_event(self) -> Future[str]:
        try:
            return self._reader.submit(self._java.next)
        except RuntimeError:
            # Python starts no more work on other threads once it has begun to exit.
            event: Future[str] = Future()
            try:
                event.set_result(self._java.next())
            except Exception as error:
                event.set_exception(error)
            return event


def as_texts(parameters: Mapping[str, object]) -> dict[str, str]:
    for name, value in parameters.items():
        if value is None:
            raise TypeError(f"the parameter {name} is None")
    return {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in parameters.items()}


def _print(event: Event) -> None:
    if event["kind"] != "progress":
        print(event["text"], end="", file=sys.stdout if event["kind"] == "out" else sys.stderr)


@contextmanager
def _explained() -> Iterator[None]:
    from py4j.protocol import Py4JJavaError

    try:
        yield
    except Py4JJavaError as error:
        if error.java_exception.getClass().getName() != "io.pigonspark.PigException":
            raise
        raise PigError(error.java_exception.getMessage()) from None
