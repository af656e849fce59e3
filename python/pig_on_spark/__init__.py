"""Apache Pig Latin on Apache Spark: `PigSession` for programs, and `%load_ext pig_on_spark` for notebooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_on_spark._results import PigError, Stored, Summary
from pig_on_spark._session import PigSession

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = ["PigError", "PigSession", "Stored", "Summary"]


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Adds `%%pig` and `%pig`."""
    from pig_on_spark._magics import install

    install(shell)
