"""The Pig Latin kernel for Jupyter."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from pig_on_spark import _cells
from pig_on_spark._results import PigError
from pig_on_spark._session import PigSession

Reply = dict[str, Any]


class PigKernel(Kernel):
    implementation = "pig-on-spark"
    implementation_version = "1"
    banner = "Pig Latin on Apache Spark. Type help for the commands."
    language_info = {
        "name": "pig",
        "version": "0.18",
        "mimetype": "text/x-pig",
        "file_extension": ".pig",
        "codemirror_mode": "text/x-pig",
        "pygments_lexer": "pig",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Spark starts while the first cell is being typed.
        self._starter = ThreadPoolExecutor(1)
        self._session = self._starter.submit(PigSession)

    async def do_execute(
        self, code: str, silent: bool, *ignored: Any, cell_id: str | None = None, **more: Any
    ) -> Reply:
        reply = {"execution_count": self.execution_count}

        def publish(bundle: dict[str, str], display_id: str, replaces: bool) -> None:
            if not silent:
                content = {"data": bundle, "metadata": {}, "transient": {"display_id": display_id}}
                self.send_response(self.iopub_socket, "update_display_data" if replaces else "display_data", content)

        try:
            _cells.run(self._session.result(), f"In[{self.execution_count}]", cell_id or code, code, {}, publish)
        except (Exception, KeyboardInterrupt) as error:
            message = str(error) if isinstance(error, PigError) else f"{type(error).__name__}: {error}"
            failure = {"ename": type(error).__name__, "evalue": str(error), "traceback": message.splitlines()}
            self.send_response(self.iopub_socket, "error", failure)
            return reply | failure | {"status": "error"}
        return reply | {"status": "ok", "payload": [], "user_expressions": {}}

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        begun, choices = _cells.complete(self._session.result(), code[:cursor_pos])
        start = cursor_pos - len(begun)
        types = [
            {"start": start, "end": cursor_pos, "text": choice.text, "type": choice.detail or choice.kind}
            for choice in choices
        ]
        return {
            "status": "ok",
            "matches": [choice.text for choice in choices],
            "cursor_start": start,
            "cursor_end": cursor_pos,
            "metadata": {"_jupyter_types_experimental": types},
        }

    async def do_inspect(self, code: str, cursor_pos: int, *ignored: Any, **more: Any) -> Reply:
        text = self._session.result()._java.explain(code[:cursor_pos], code[cursor_pos:])
        return {"status": "ok", "found": bool(text), "data": {"text/plain": text} if text else {}, "metadata": {}}

    async def do_is_complete(self, code: str) -> Reply:
        finished = self._session.result()._java.isFinished(code)
        return {"status": "complete"} if finished else {"status": "incomplete", "indent": ""}


if __name__ == "__main__":
    # Without this, what Spark prints as it starts would land in the first cell.
    IPKernelApp.launch_instance(kernel_class=PigKernel, capture_fd_output=False)
