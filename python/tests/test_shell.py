"""The shell, through a pseudo-terminal whose screen is emulated."""

import os
import re
import time

import pexpect
import pyte
import pytest
from conftest import ROOT

UP, CTRL_A, CTRL_C, CTRL_D = "\x1bOA", "\x01", "\x03", "\x04"
LOAD = "a = LOAD 'in.txt' AS (name:chararray, sales:int);"


class Shell:
    def __init__(self, folder):
        self.screen = pyte.Screen(160, 400)
        self.stream = pyte.Stream(self.screen)
        environment = os.environ | {"TERM": "xterm", "HOME": str(folder), "XDG_CACHE_HOME": cache()}
        self.process = pexpect.spawn(
            "pig-on-spark", ["-x", "local"], env=environment, dimensions=(400, 160), encoding="utf-8"
        )
        self.wait(self.is_at_prompt)

    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def line(self):
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def is_at_prompt(self):
        return self.line() == "grunt> "

    def wait(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.text()
            try:
                self.stream.feed(self.process.read_nonblocking(1 << 16, 0.05))
            except pexpect.TIMEOUT:
                pass

    def press(self, keys):
        """Gives what the screen gains until the next prompt."""
        row = self.screen.cursor.y
        self.process.send(keys)
        self.wait(lambda: self.screen.cursor.y > row and self.is_at_prompt())
        return "".join(line + "\n" for line in self.text().split("\n")[row:-1])

    def paste(self, text):
        return self.press(f"\x1b[200~{text}\x1b[201~\r")

    def type(self, keys, shown):
        self.process.send(keys)
        self.wait(lambda: self.line().endswith(shown))


def cache():
    return os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))


@pytest.fixture
def shell(folder):
    (folder / "in.txt").write_text("ann\t1\nbo\t2\n")
    opened = Shell(folder)
    yield opened
    opened.process.close(force=True)


def test_the_tutorial_works_statement_by_statement(shell):
    page = (ROOT / "docs/tutorial.md").read_text()
    steps = re.findall(r"```pig\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.S)
    assert len(steps) > 8
    for statements, expected in steps:
        shown = "".join(shell.paste(one) for one in re.split(r"\n(?=\w)", statements.strip()))
        assert expected in shown
        assert ("error" in shown) == ("error" in expected), shown
    history = shell.press("history -n\r")
    assert "STORE sorted" in history and "id = 10" not in history


def test_editing_completion_and_history(shell, folder):
    shell.type("a = lo\t", "a = load ")
    shell.type("'in\t", "'in.txt")
    shell.type("'\r", ">> ")
    shell.press("AS (name:chararray, sales:int);\r")
    assert shell.screen.buffer[1][len("grunt> a = ")].fg == "blue"
    shell.type("best = FOREACH (GROUP a BY na\t", "BY name")
    shell.type(") GENERATE MA\t", "MAX")
    shell.type("(a.s\t", "(a.sales")
    shell.press(");\r")
    shell.type("\\de be\t", "best")
    assert "best: {int}" in shell.press("\r")

    # The whole first statement comes back, and its first line can be edited.
    shell.type(UP * 3, "sales:int);")
    shell.press(UP + CTRL_A + "b\r")
    assert "aliases: [a, best, ba]" in shell.press("aliases\r")
    # One at a time, for the terminal itself takes a Ctrl-D that comes between two prompts.
    shell.press("set db.password hunter2\r")
    shell.press("set my.password 'hunter2'\r")
    shell.process.send(CTRL_D)
    shell.process.expect(pexpect.EOF)
    assert shell.process.wait() == 0

    history = folder / ".pig-on-spark_history"
    assert history.stat().st_mode & 0o077 == 0 and "hunter2" not in history.read_text()
    again = Shell(folder)
    again.type(UP, "aliases")
    again.press(CTRL_C)
    again.process.send("\\q\r")
    again.process.expect(pexpect.EOF)


def test_mistakes_change_nothing(shell, folder):
    shell.paste(LOAD)
    assert "there is no field `nmae`" in shell.paste("a = FOREACH a GENERATE nmae;")
    shell.paste("DEFINE m(r) RETURNS o, p { $o = LIMIT $r 1; $p = FILTER $r BY x > 1; };")
    assert "in the macro called here" in shell.paste("a, b = m(a);")
    assert "has no semicolon" in shell.press("c = DISTINCT a\rdump c\r")
    assert "did you mean `DUMP`" in shell.press("dumpp a\r")
    assert "not closed" in shell.press("c = LOAD 'x;\r")
    for _ in range(2):
        assert "cannot register" in shell.press("register absent.jar\r")
    assert "aliases: [a]" in shell.press("aliases\r")
    assert "(ann,1)\n(bo,2)\n" in shell.press("\\d\r")

    (folder / "more.pig").write_text("b = FILTER a BY sales > $N;")
    assert "there is no relation `a`" in shell.press("exec -param N=1 more.pig\r")
    shell.press("run -param N=1 more.pig\r")
    assert "dump b\n(bo,2)\n" in shell.press("dump b\r")
    assert "drivers.csv" in shell.paste("cd examples\nfs -ls truck-drivers")


def test_ctrl_c_clears_the_line_or_cancels_the_job(shell, folder):
    shell.paste(LOAD)
    shell.type("b = FILTER a\r", ">> ")
    shell.press(CTRL_C)
    shell.paste("slow = FILTER a BY INVOKE&java.lang.Thread.sleep(600000L) IS NULL;")
    shell.type("STORE slow INTO 'out';\r", "tasks")
    shown = shell.press(CTRL_C)
    assert "Cancelled" in shown and "error" not in shown
    assert not (folder / "out").exists()
    shell.process.send("sh echo begun && sleep 600\r")
    shell.wait(lambda: "\nbegun" in shell.text())
    assert "Cancelled" in shell.press(CTRL_C)
    assert "Stored 2 records in out" in shell.paste("STORE a INTO 'out';")
