"""Rebuilds the generated samples from manifest.json: `make samples`."""

import io
import json
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent
ROOT = SAMPLES.parent


def packed_mazegen() -> bytes:
    """The library for the sample submission; the same sources give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for source in sorted(ROOT.glob("mazegen/*.py")):
            member = zipfile.ZipInfo(f"mazegen/{source.name}")
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, source.read_text(encoding="utf-8"))
    return packed.getvalue()


def main() -> None:
    for sample in json.loads((SAMPLES / "manifest.json").read_text()):
        if sample["command"] != "written out directly":
            arguments = shlex.split(sample["command"])[1:]
            text = subprocess.check_output([sys.executable, "-m", "analyzer", *arguments],
                                           cwd=SAMPLES)
            (SAMPLES / sample["file"]).write_bytes(text)
    (SAMPLES / "submission" / "mazegen.zip").write_bytes(packed_mazegen())


if __name__ == "__main__":
    main()
