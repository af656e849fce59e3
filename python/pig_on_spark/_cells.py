"""What the magics and the kernel share: running a cell, and completing in one."""

from __future__ import annotations

import html
import json
import uuid
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pig_on_spark._results import PigError
from pig_on_spark._session import Event, PigSession, as_texts

# Takes a MIME bundle, the id of its display, and whether it replaces that display.
Publish = Callable[[dict[str, str], str, bool], None]


class Choice(NamedTuple):
    text: str
    kind: str
    detail: str


def run(pig: PigSession, name: str, cell: str, text: str, parameters: Mapping[str, object], publish: Publish) -> None:
    """`cell` is the same each time that one cell runs."""
    area = _OutputArea(publish)
    texts = as_texts(parameters)
    try:
        pig._follow(lambda: pig._java.startCell(name, text, texts, cell), area.show)
    except KeyboardInterrupt:
        raise PigError("Cancelled") from None
    finally:
        area.end_progress()


def complete(pig: PigSession, before_cursor: str) -> tuple[str, list[Choice]]:
    """The end of the text that a choice replaces, and the choices."""
    found = json.loads(pig._java.complete(before_cursor))
    return found["begun"], [Choice(*choice) for choice in found["choices"]]


class _OutputArea:
    """Text that follows text joins its display, and a progress bar gives its own to whatever comes next."""

    def __init__(self, publish: Publish) -> None:
        self._publish = publish
        self._display = ""
        self._kind = ""
        self._text = ""

    def show(self, event: Event) -> None:
        kind = event["kind"]
        if kind == "progress":
            if not event["total"]:
                return
            self._text = "Stage {stage}: {done} of {total} tasks".format(**event)
            markup = "<progress value='{done}' max='{total}'></progress> ".format(**event) + self._text
        elif kind == "html":
            self._text, markup = event["text"], event["html"]
        else:
            self._text = (self._text if kind == self._kind else "") + event["text"]
            style = "opacity:.7;font-size:90%" if kind == "err" and "warning" not in self._text else ""
            markup = (
                f"<pre class='tex2jax_ignore mathjax_ignore' style='margin:0;{style}'>{html.escape(self._text)}</pre>"
            )
        replaces = self._kind == "progress" or (kind == self._kind and kind != "html")
        self._display = self._display if replaces else uuid.uuid4().hex
        self._kind = kind
        self._publish({"text/plain": self._text, "text/html": markup}, self._display, replaces)

    def end_progress(self) -> None:
        if self._kind == "progress":
            self._publish({"text/plain": "", "text/html": ""}, self._display, True)
