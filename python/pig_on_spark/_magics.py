"""`%%pig` and `%pig`, for a Python notebook."""

from __future__ import annotations

import datetime
import numbers
import os
import re
import shlex
import sys
from typing import Any

from IPython.core.completer import CompletionContext, SimpleCompletion, context_matcher
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import Magics, cell_magic, line_magic, magics_class, no_var_expand
from IPython.core.magic_arguments import argument, magic_arguments
from IPython.display import display

from pig_on_spark import _cells
from pig_on_spark._session import PigSession

SIMPLE = (str, numbers.Number, datetime.date, os.PathLike)
SMALL_BYTES = 2_000


def install(shell: InteractiveShell) -> None:
    magics = PigMagics(shell)
    shell.register_magics(magics)
    shell.events.register("pre_run_cell", magics.note_cell)
    shell.Completer.custom_matchers.append(magics.complete)


@magics_class
class PigMagics(Magics):
    _session: PigSession | None = None
    _cell: str | None = None

    def note_cell(self, info: Any) -> None:
        self._cell = info.cell_id

    @magic_arguments("%pig")
    @argument("-i", "--input", action="append", default=[], metavar="NAME", help="make a DataFrame an alias")
    @argument("-o", "--output", action="append", default=[], metavar="ALIAS", help="make an alias a Spark DataFrame")
    @argument("-p", "--param", action="append", default=[], metavar="NAME=VALUE", help="set a parameter")
    @cell_magic("pig")
    def cell(self, line: str, text: str) -> None:
        """Runs Pig Latin. `$name` takes the value of a Python variable that is text, a number, a date or a path."""
        try:
            options = self.cell.parser.parse_args(shlex.split(line))
        except ValueError:
            raise UsageError(f"a quote is not closed in: {line}") from None
        variables = self.shell.user_ns
        for name in options.input:
            if name not in variables:
                raise UsageError(f"there is no variable {name}")
            self._pig().bind(name, variables[name])
        given = {}
        for assignment in options.param:
            name, has_value, value = assignment.partition("=")
            if not has_value:
                raise UsageError(f"-p takes NAME=VALUE, not {assignment}")
            given[name] = value
        # The line of the magic counts, as it does in the editor.
        self._run("\n" + text, self._cell or text, given)
        variables.update({alias: self._pig().dataframe(alias) for alias in options.output})

    @no_var_expand
    @line_magic("pig")
    def line(self, text: str) -> PigSession | None:
        """Runs one line of Pig Latin. Alone, it gives the notebook's `PigSession`."""
        if not text.strip():
            return self._pig()
        # A cell can run many lines, or one in a loop, and each must see the one before.
        self._run(text, os.urandom(8).hex(), {})
        return None

    @context_matcher(identifier="pig_on_spark")
    def complete(self, context: CompletionContext) -> dict[str, Any]:
        lines = context.full_text.split("\n")
        if self._session is None or not re.match(r"%%pig\b", lines[0]) or context.cursor_line == 0:
            return {"completions": []}
        before = "\n".join([*lines[1 : context.cursor_line], lines[context.cursor_line][: context.cursor_position]])
        begun, choices = _cells.complete(self._session, before)
        # IPython replaces its own idea of the last word, which can be longer or shorter than ours.
        stem = before[: len(before) - len(begun)]
        start = len(before) - len(context.token)
        completions = [SimpleCompletion((stem + choice.text)[start:], type=choice.kind) for choice in choices]
        return {"completions": completions, "suppress": True, "ordered": True}

    def _run(self, text: str, cell: str, given: dict[str, str]) -> None:
        variables = self.shell.user_ns
        named = set(re.findall(r"\$\{?(\w+)", text))
        # A macro, or a script that the cell runs, may name others.
        parameters = {
            name: value
            for name, value in variables.items()
            if isinstance(value, SIMPLE) and (name in named or (name[0] != "_" and sys.getsizeof(value) < SMALL_BYTES))
        } | given
        number = self.shell.displayhook.prompt_count
        _cells.run(self._pig(), f"In[{number}]", cell, text, parameters, _publish)

    def _pig(self) -> PigSession:
        if self._session is None or self._session._closed or self._session.spark.sparkContext._jsc is None:
            self._session = PigSession()
        return self._session


def _publish(bundle: dict[str, str], display_id: str, replaces: bool) -> None:
    display(bundle, raw=True, display_id=display_id, update=replaces)
