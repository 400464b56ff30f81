"""The shared traps: every right port passes, and every wrong one gets its cause."""

import csv
import json

import pytest


@pytest.fixture
def verify(mparity, shared, tmp_path):
    def run(ports):
        traps, report = shared / "traps", tmp_path / "results.json"
        folders = "--reference", traps / "reference_m", "--ports", traps / ports
        status = mparity("verify", *folders, "--json", report).returncode
        return status, {r["original"]: r for r in json.loads(report.read_text())["results"]}

    return run


@pytest.fixture
def expected(shared):
    rows = csv.DictReader((shared / "traps/expected.tsv").read_text().splitlines(), delimiter="\t")
    return {row["function"]: row["cause"] for row in rows}


def test_right_ports_pass(verify, expected):
    _, results = verify("right")
    assert {results[name]["verdict"] for name in expected} <= {"identical", "equivalent"}


def test_wrong_ports_get_their_causes(verify, expected):
    status, results = verify("wrong")
    assert {results[name]["verdict"] for name in expected} == {"different"}
    assert {name: results[name]["causes"][0]["id"] for name in expected} == expected
    assert status == 1
