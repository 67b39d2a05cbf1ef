"""Rebuilds the generated samples from manifest.json, and the sample project's wheel."""

import base64
import hashlib
import io
import json
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent
PROJECT = SAMPLES / "submission"
WHEEL = PROJECT / "mazegen-1.0.0-py3-none-any.whl"


def wheel_of(name: str, version: str, files: dict[str, bytes]) -> bytes:
    """Written by hand, so that the same sources give the same bytes with any setuptools."""
    info = f"{name}-{version}.dist-info"
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = "".join(f"{path},sha256={_digest(data)},{len(data)}\n"
                     for path, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files.items():
            member = zipfile.ZipInfo(path)
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, data)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def sample_wheel() -> bytes:
    return wheel_of("mazegen", "1.0.0", {
        f"mazegen/{source.name}": source.read_text(encoding="utf-8").encode()
        for source in sorted(PROJECT.glob("mazegen/*.py"))})


def main() -> None:
    for sample in json.loads((SAMPLES / "manifest.json").read_text()):
        if sample["command"] != "written out directly":
            arguments = shlex.split(sample["command"])[1:]
            text = subprocess.check_output([sys.executable, "-m", "analyzer", *arguments],
                                           cwd=SAMPLES)
            (SAMPLES / sample["file"]).write_bytes(text)
    WHEEL.write_bytes(sample_wheel())


if __name__ == "__main__":
    main()
