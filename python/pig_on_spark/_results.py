"""What a run gives back."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Stored:
    """One whole output: the relation, the place as its STORE writes it, and the number of rows."""

    alias: str
    location: str
    records: int


@dataclass(frozen=True)
class Summary:
    """What the STOREs of a run have written, and the number of records that they read from each location."""

    stored: list[Stored] = field(default_factory=list)
    read: dict[str, int] = field(default_factory=dict)


class PigError(Exception):
    """A fault in some Pig Latin, its data or its surroundings. `summary` tells what was stored all the same."""

    def __init__(self, message: str, summary: Summary | None = None) -> None:
        super().__init__(message.rstrip())
        self.summary = summary or Summary()

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of Python's frames, which would say nothing of the script."""
        return str(self).splitlines()
