import json
import shlex

import pytest

from samples.rebuild import WHEEL, sample_wheel

from tests.helpers import SAMPLES

MANIFEST = json.loads((SAMPLES / "manifest.json").read_text())
GENERATED = [sample for sample in MANIFEST if sample["command"] != "written out directly"]


def name(sample):
    return sample["file"]


def test_the_manifest_lists_every_sample_under_its_verdict():
    files = [f"{path.parent.name}/{path.name}" for status in ("pass", "fail", "unchecked")
             for path in (SAMPLES / status).iterdir()]
    assert files and sorted(files) == sorted(map(name, MANIFEST))
    assert all(name(sample).startswith(sample["status"]) for sample in MANIFEST)


@pytest.mark.parametrize("sample", MANIFEST, ids=name)
def test_a_sample_gets_its_expected_result(sample, mazecheck, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    ran = mazecheck(sample["file"], "--format", "json", *shlex.split(sample["options"]))
    result = json.loads(ran.out)["results"][0]
    assert result["status"] == sample["status"]
    assert [rule for rule, got in result["rules"].items() if got == "fail"] == sample["fails"]
    assert [cause["id"] for cause in result["causes"]] == sample["causes"]


@pytest.mark.parametrize("sample", GENERATED, ids=name)
def test_regenerating_gives_the_same_bytes(sample, mazecheck, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    ran = mazecheck(*shlex.split(sample["command"])[1:])
    assert ran.out.encode() == (SAMPLES / sample["file"]).read_bytes()


def test_the_sample_projects_wheel_holds_its_current_sources():
    assert WHEEL.read_bytes() == sample_wheel(), "run `make samples`"
