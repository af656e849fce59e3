"""The command `pig-on-spark` of the wheel: the launcher, on the Spark of the installed pyspark."""

from __future__ import annotations

import importlib.util
import os
import sys
from pathlib import Path


def main() -> None:
    pyspark = importlib.util.find_spec("pyspark")
    if pyspark is not None and pyspark.origin is not None:
        os.environ["PIG_ON_SPARK_PYSPARK"] = str(Path(pyspark.origin).parent)
    os.execvp("bash", ["bash", str(Path(__file__).parent / "bin/pig-on-spark"), *sys.argv[1:]])


if __name__ == "__main__":
    main()
