"""What the tests of a reports folder share."""

import csv
from pathlib import Path

LICENCE = "Permission is hereby granted"
DEADLINE = "2020-12-21T23:42Z"


def summary(folder="out"):
    with open(f"{folder}/summary.csv", encoding="utf-8-sig") as file:
        return {row["login"] or row["project"]: row for row in csv.DictReader(file)}


def statuses(folder="out"):
    return {name: row["status"] for name, row in summary(folder).items()}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*")
            if path.is_file()}


def url_of(folder):
    return Path(folder).resolve().as_uri()
