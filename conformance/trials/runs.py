"""Starts the jar under spark-submit, in a folder for each scenario."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
JAR = ROOT / "submit/target/pig-on-spark.jar"
PATIENCE_SECONDS = 900

T = TypeVar("T")


def wait_until(condition: Callable[[], object], process: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert process.poll() is None, process.communicate()[0]
        assert time.monotonic() < deadline
        time.sleep(0.1)


@contextmanager
def started(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A process that ends with all its children."""
    with subprocess.Popen([str(word) for word in command], text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


class Bench:
    """What the scenarios of a suite share."""

    def __init__(self, version: str, scratch: Path, servers: ExitStack) -> None:
        self.version = version
        self.scratch = scratch
        self.servers = servers
        self.home = Path(subprocess.check_output([ROOT / "bench/reference/spark", version], text=True).strip())
        self.environment = os.environ | {
            "SPARK_HOME": str(self.home),
            "SPARK_SCALA_VERSION": "2.12" if version == "3.5" else "2.13",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "localhost",
        }
        self._made: dict[object, Any] = {}

    def shared(self, make: Callable[["Bench"], T]) -> T:
        if make not in self._made:
            self._made[make] = make(self)
        made: T = self._made[make]
        return made

    @cached_property
    def udfs(self) -> Path:
        classes, jar = self.scratch / "classes", self.scratch / "udfs.jar"
        sources = list(HERE.glob("udfs/*.java"))
        subprocess.run(["javac", "-proc:none", "-cp", f"{JAR}:{self.home}/jars/*", "-d", classes, *sources], check=True)
        subprocess.run(["jar", "cf", jar, "-C", classes, "."], check=True)
        return jar

    @contextmanager
    def run(self, name: str) -> Iterator["Run"]:
        folder = self.scratch / name
        folder.mkdir()
        with ExitStack() as processes:
            yield Run(self, folder, processes)
        shutil.rmtree(folder, ignore_errors=True)


class Run:
    def __init__(self, bench: Bench, folder: Path, processes: ExitStack) -> None:
        self.bench = bench
        self.folder = folder
        self.processes = processes
        self.environment = dict(bench.environment)
        self.wrapper: list[str] = []

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def submit(self, spark: Sequence[str], arguments: Sequence[object]) -> subprocess.Popen[str]:
        return self.processes.enter_context(
            started(
                [*self.wrapper, self.bench.home / "bin/spark-submit", *spark, JAR, *arguments],
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )

    def start(self, script: str, *spark: str) -> subprocess.Popen[str]:
        """The script finds the UDFs registered, and its own folder in $HERE."""
        self.write("s.pig", f"REGISTER {self.bench.udfs};\n{script}")
        return self.submit(spark, ["-p", f"HERE={self.folder}", "s.pig"])

    def rows(self, output: str = "out") -> list[str]:
        """Those of a finished output, in the order of its parts."""
        folder = self.folder / output
        names = [entry.name for entry in folder.iterdir()]
        assert "_SUCCESS" in names and all(
            name.lstrip(".").startswith(("part-", "_SUCCESS", "pig_")) for name in names
        ), names
        return [row for part in sorted(folder.glob("part-*")) for row in part.read_text().splitlines()]


def conf(**settings: object) -> list[str]:
    """Options of spark-submit, whose keys are written without `spark.` and with _ for a dot."""
    return [word for key, value in settings.items() for word in ("--conf", f"spark.{key.replace('_', '.')}={value}")]


def succeeded(process: subprocess.Popen[str]) -> str:
    said = process.communicate(timeout=PATIENCE_SECONDS)[0]
    assert process.returncode == 0, said
    return said


def failed(process: subprocess.Popen[str], cause: str) -> str:
    said = process.communicate(timeout=PATIENCE_SECONDS)[0]
    assert process.returncode != 0 and cause in said, said
    return said
