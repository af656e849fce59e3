"""The magics and the kernel, through Jupyter's protocol."""

import re

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

LOAD = "a = LOAD 'in.txt' AS (name:chararray, n:int);"


class Notebook:
    def __init__(self, kernel):
        self.manager, self.client = start_new_kernel(kernel_name=kernel)

    def run(self, code, cell=None, on_display=lambda html: None):
        """Gives the HTML that the cell is left with, or its error."""
        content = {"code": code, "silent": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell or code})
        self.client.shell_channel.send(request)
        shown = {}
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            content = message["content"]
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if "data" in content:
                html = content["data"].get("text/html", content["data"]["text/plain"])
                shown[content.get("transient", {}).get("display_id")] = html
                on_display(html)
            elif "text" in content:
                shown[len(shown)] = content["text"]
            elif "traceback" in content:
                shown["error"] = "\n".join(content["traceback"])
            elif content.get("execution_state") == "idle":
                return "".join(shown.values())

    def completions(self, code):
        reply = self.client.complete(code, reply=True, timeout=60)["content"]
        return [code[: reply["cursor_start"]] + match for match in reply["matches"]]


@pytest.fixture
def notebook(folder, request):
    (folder / "in.txt").write_text("<img src=x onerror=alert(1)>\t1\nbo\t2\n")
    opened = Notebook(request.param)
    yield opened
    opened.manager.shutdown_kernel(now=True)


def cells(html):
    return re.findall(r"<td[^>]*>([^<]*)</td>", html)


def test_the_example_runs_from_top_to_bottom(folder):
    example = folder / "examples/truck-drivers"
    notebook = nbformat.read(example / "truck-drivers.ipynb", 4)
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": example}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("(Driver Ten,9400,2)\n" in data.get("text/plain", "") for data in shown)
    assert any("<svg" in data.get("text/html", "") for data in shown)
    assert "image/png" in shown[-1]


@pytest.mark.parametrize("notebook", ["pig"], indirect=True)
def test_the_kernel(notebook, folder):
    shown = notebook.run(LOAD + "DUMP a;")
    assert cells(shown) == ["&lt;img src=x onerror=alert(1)&gt;", "1", "bo", "2"] and "2 rows" in shown
    assert "The first 1 row; there are more" in notebook.run("SET pigonspark.preview.rows 1; DUMP a;")
    assert "<img" not in notebook.run(
        "SET pigonspark.preview.rows 9; cat in.txt\nb = FILTER a BY name == '<img>'; EXPLAIN b"
    )
    assert "hint: did you mean `name`?" in notebook.run("b = FOREACH a GENERATE nmae;")

    begun = "rmf in.txt\ng = GROUP a BY n;\nSTORE g INTO 'never';\nh = FOREACH g GENERATE SUM(a.n"
    assert notebook.completions(begun) == [begun, begun + "ame"]
    assert "this STORE was not run" in notebook.run("STORE a INTO 'never'; DUMP nothing;")
    notebook.run("DUMP a;")
    assert (folder / "in.txt").exists() and not (folder / "never").exists()

    again = "%default BY {}\nDEFINE up(r) RETURNS o {{ $o = FOREACH $r GENERATE n * $BY AS n; }};\na = up(a); STORE a INTO 'out'; DUMP a;"
    assert cells(notebook.run(again.format(10), "again")) == ["10", "20"]
    assert cells(notebook.run(again.format(3), "again")) == ["3", "6"]
    assert (folder / "out/part-m-00000").read_text() == "3\n6\n"
    assert "already exists" in notebook.run("STORE a INTO 'out';")
    (folder / "out/mine.txt").touch()
    assert "already exists" in notebook.run(again.format(3), "again")

    slow = "slow = FILTER a BY INVOKE&java.lang.Thread.sleep(600000L) IS NULL; STORE slow INTO 'slow';"
    once = [notebook.manager.interrupt_kernel]
    shown = notebook.run(slow, on_display=lambda html: "<progress" in html and once and once.pop()())
    assert shown == "Cancelled" and not (folder / "slow").exists()
    assert cells(notebook.run("DUMP a;")) == ["3", "6"]


@pytest.mark.parametrize("notebook", ["python3"], indirect=True)
def test_the_magics(notebook, folder):
    notebook.run(
        "%load_ext pig_on_spark\nimport pandas\npeople = pandas.DataFrame({'name': ['bo', \"o'c\"]})\nwho = \"o'c\""
    )
    cell = "%%pig -i people -o found -p MORE='a b'\nfound = FOREACH (FILTER people BY name == '$who') GENERATE CONCAT(name, '$MORE') AS x;"
    notebook.run(cell)
    assert notebook.run("found.first().x") == '"o\'ca b"'
    assert notebook.run("%pig") != "" and "people" in notebook.run("_.aliases")
    assert re.match(r"In\[\d+\]:2:6: error: there is no relation `fuond`", notebook.run("%%pig\nDUMP fuond;"))
    begun = "%%pig\nb = FILTER people BY na"
    assert notebook.completions(begun) == [begun + "me"]

    for factor in (2, 3):
        (folder / "f.py").write_text(f"@outputSchema('n:int')\ndef f(s):\n    return len(s) * {factor}\n")
        cell = "%%pig\nREGISTER 'f.py' USING jython AS my;\nb = FOREACH people GENERATE my.f(name); DUMP b;"
        assert cells(notebook.run(cell)) == [str(2 * factor), str(3 * factor)]
