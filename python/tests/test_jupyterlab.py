"""A real JupyterLab, driven by Chromium. SCREENSHOTS names a folder for what it shows."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
LAB = """--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser --LabApp.news_url= --LabApp.extension_manager=readonly
    --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"""


class Lab:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def open(self, path):
        self.browser.get(self.address.format(path))
        self.until("return window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'")

    def until(self, script):
        return WebDriverWait(self.browser, 180).until(lambda browser: browser.execute_script(script))

    def command(self, name):
        self.browser.execute_script("jupyterapp.commands.execute(arguments[0])", name)

    def texts(self, selector):
        return self.until(
            f"const found = [...document.querySelectorAll({selector!r})]; return found.length && found.map(e => e.textContent)"
        )

    def screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            self.browser.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}.png")


@pytest.fixture
def lab(folder):
    settings = folder / "settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    environment = {"JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"), "JUPYTERLAB_WORKSPACES_DIR": str(folder / "w")}
    environment["JUPYTERLAB_DIR"] = f"{sys.base_prefix}/share/jupyter/lab"
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *LAB.split(), f"--port={port}"],
        env=os.environ | environment | {"JUPYTER_TOKEN": token},
    )
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in [*QUIET.split(), "--window-size=1250,1750", *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    try:
        with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
            while socket.socket().connect_ex(("127.0.0.1", port)):
                assert server.poll() is None
                time.sleep(0.2)
            yield Lab(browser, f"http://127.0.0.1:{port}/doc/tree/{{}}?token={token}")
    finally:
        server.terminate()
        server.wait()


def test_the_example_notebook(lab):
    lab.open("examples/truck-drivers/truck-drivers.ipynb")
    lab.command("notebook:run-all-cells")
    lab.texts(".jp-RenderedImage img")
    lab.screenshot("example")
    assert "3300" in lab.texts(".pig td table td")
    assert "by_driver" in lab.texts(".pig svg text")


def test_the_kernel_highlights_completes_and_keeps_data_as_text(lab, folder):
    (folder / "in.txt").write_text("<img src=x onerror=\"document.title='broken'\">\t1\n$x$ and $y$\t2\n")
    sources = [
        "sales = LOAD 'in.txt' AS (name:chararray, number:int);\nDUMP sales;",
        "b = FILTER sales BY nmae > 1;",
        "",
    ]
    kernel = {"kernelspec": {"name": "pig", "display_name": "Pig Latin"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)), metadata=kernel), "pig.ipynb"
    )
    lab.open("pig.ipynb")
    lab.command("notebook:run-all-cells")
    assert "did you mean `name`?" in lab.texts("[data-mime-type='application/vnd.jupyter.stderr']")[0]
    assert lab.texts(".pig td")[::2] == ["<img src=x onerror=\"document.title='broken'\">", "$x$ and $y$"]
    assert "LOAD" in lab.texts(".cm-line span")
    lab.browser.find_elements(By.CSS_SELECTOR, ".cm-content")[2].click()
    ActionChains(lab.browser).send_keys("c = ORDER sales BY n", Keys.TAB).perform()
    assert lab.texts(".jp-Completer-match") == ["name", "number"]
    lab.screenshot("kernel")
    assert lab.browser.title != "broken"
