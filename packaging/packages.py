"""Packs the built jar into the archive and the wheel: `python3 packages.py FOLDER`.

It is also pip's build backend. It needs no package, so that pip installs from a git URL where no index can be reached.
"""

from __future__ import annotations

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
VERSION = ElementTree.parse(ROOT / "pom.xml").findtext("{*}version")

# The launcher fetches a Spark through the two POMs where it finds none.
PROGRAM = {
    "bin/pig-on-spark": "bin/pig-on-spark",
    "lib/pig-on-spark.jar": "submit/target/pig-on-spark.jar",
    "lib/pom.xml": "pom.xml",
    "lib/embedded-spark/pom.xml": "embedded-spark/pom.xml",
}


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    if shutil.which("mvn") is None:
        sys.exit("error: building pig-on-spark needs Maven 3.10 (mvn) and JDK 25")
    subprocess.run(["mvn", "-B", "-q", "-Dmaven.test.skip", "-pl", "submit", "-am", "package"], cwd=ROOT, check=True)
    return write_wheel(Path(wheel_directory)).name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """Without this, pip would build the wheel once more to read it."""
    for name, content in _metadata().items():
        path = Path(metadata_directory, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return path.parent.name


def write_wheel(folder: Path) -> Path:
    stem = f"pig_on_spark-{VERSION}"
    sources = {file.name: file for file in sorted((ROOT / "python/pig_on_spark").glob("*.*"))}
    sources |= {name: ROOT / source for name, source in PROGRAM.items()}
    files = {f"pig_on_spark/{name}": source.read_bytes() for name, source in sources.items()}
    files[f"{stem}.data/data/share/jupyter/kernels/pig/kernel.json"] = (ROOT / "packaging/kernel.json").read_bytes()
    files |= _metadata()
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    path = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return path


def write_archive(folder: Path) -> None:
    stem = f"pig-on-spark-{VERSION}"
    with tarfile.open(folder / f"{stem}.tar.gz", "w:gz") as archive:
        manual = {name: name for name in ("README.md", "CHANGELOG.md", "LICENSE", "docs", "examples")}
        for name, source in (PROGRAM | manual).items():
            archive.add(ROOT / source, f"{stem}/{name}", filter=_impersonal)


def _metadata() -> dict[str, bytes]:
    texts = {
        "METADATA": (ROOT / "packaging/METADATA").read_text().format(version=VERSION)
        + (ROOT / "README.md").read_text(encoding="utf-8"),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: pig-on-spark\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\npig-on-spark = pig_on_spark.__main__:main\n",
        "LICENSE": (ROOT / "LICENSE").read_text(),
    }
    return {f"pig_on_spark-{VERSION}.dist-info/{name}": text.encode() for name, text in texts.items()}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def _impersonal(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return None if Path(member.name).name.startswith((".", "__pycache__")) else member


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    write_wheel(target)
    write_archive(target)
