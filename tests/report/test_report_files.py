"""The page and the JUnit file, read back by parsers."""

import math
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from mparity.cli.output import ReportFiles, deliver
from mparity.model.results import Cause, Curves, Report, Result, Verdict
from mparity.report.charts import charts_of
from mparity.report.html import report_html
from mparity.report.junit import report_junit

AWKWARD = "<script>&\"']]>{{ 1 }}\x00\x0c\x1b\ud800\uffff"
RESULT = Result("f", "function", "f.m", Verdict.DIFFERENT, "f.py", "f", 2, cases=3)
SOURCES = {
    "f.m": "% میانگین (x)\n",
    "f.py": "# \x0c\ndef f(x):\n",
    "h.py": "def h():\n" * 90 + "b < c\n",
}


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.marked, self.text = [], [], ""
        self.feed(report_html(report).encode().decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        assert not any(k == "src" or (k == "href" and v[0] != "#") for k, v in attrs)

    def handle_data(self, data):
        self.text += data
        if self.tags[-1:] == ["mark"] and data.strip():
            self.marked.append(data)


@pytest.mark.parametrize(
    ("result", "marked"),
    [
        (RESULT, ["def f(x):"]),
        (replace(RESULT, causes=(Cause("shifted", "why", "h.py", 91, helper="h"),)), ["b < c"]),
        (replace(RESULT, verdict=Verdict.EQUIVALENT), []),
    ],
)
def test_the_page_shows_both_sources_and_marks_the_failing_line(result, marked):
    page = Page(Report((result,), sources=SOURCES))
    assert page.marked == marked
    assert "% میانگین (x)" in page.text and "def f(x):" in page.text and "bdi" in page.tags
    assert "--exact" not in page.text


def test_users_text_stays_text():
    curves = Curves(AWKWARD, (1, 2), (1.0, 2.0), (1.0, 3.0))
    result = replace(RESULT, original=AWKWARD, message=AWKWARD, notes=(AWKWARD,), curves=curves)
    report = Report((result,), skipped={AWKWARD: AWKWARD}, sources={"f.py": AWKWARD})
    page = Page(report)
    assert "script" not in page.tags and page.tags.count("polyline") == 3
    assert "<script>&\"']]>{{ 1 }}" in page.text and "\x00" not in page.text
    failure = ElementTree.fromstring(report_junit(report)).find(".//failure")
    assert "<script>&\"']]>" in failure.text


@pytest.mark.parametrize(
    ("expected", "got", "count"),
    [
        ((1.0,), (2.0,), 2),
        ((0.0, 0.0), (0.0, 0.0), 2),
        ((1.7e308, -1.7e308), (-1.7e308, 1.7e308), 1),
        ((5e-324, 0.0), (1.0, math.nextafter(1, 2)), 2),
        ((1.0, math.nextafter(1, 2)), (1.0, 1.0), 2),
        ((1.0, None, 3.0), (None, 2.0, None), 1),
        ((None,), (None,), 0),
        ((), (), 0),
    ],
)
def test_any_numbers_are_drawn_inside_the_plot(expected, got, count):
    charts = charts_of(Curves("y", tuple(range(1, len(got) + 1)), expected, got))
    assert len(charts) == count
    for chart in charts:
        places = [place for trace in chart.traces for dot in trace.dots for place in dot]
        assert places and all(0 <= place <= 100 for place in places)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("verdict", Verdict)
def test_only_what_passed_is_shown_as_passed(verdict, exact, tmp_path):
    files = ReportFiles(html=tmp_path / "out.html", junit=tmp_path / "out.xml")
    failed = deliver(Report((replace(RESULT, verdict=verdict),), exact), files)
    assert failed == (not verdict.passes(exact))
    suite = ElementTree.parse(files.junit).find("testsuite")
    assert len(suite.findall(".//failure") + suite.findall(".//error")) == failed
    assert int(suite.get("failures")) + int(suite.get("errors")) == failed
    assert (suite.get("tests"), suite.get("skipped")) == ("1", "0")
    assert re.search(f"<h1.*>{1 - failed} of 1 passed", files.html.read_text(encoding="utf-8"))


def test_files_are_written_even_if_nobody_reads_the_terminal(tmp_path, monkeypatch):
    (closed := (tmp_path / "terminal").open("w")).close()
    monkeypatch.setattr("sys.stdout", closed)
    with pytest.raises(ValueError, match="closed file"):
        deliver(Report((RESULT,)), ReportFiles(junit=tmp_path / "out.xml"))
    assert ElementTree.parse(tmp_path / "out.xml").getroot().get("failures") == "1"
