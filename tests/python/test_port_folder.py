"""Which port belongs to which original."""

import pytest

from mparity.course.course import open_course, open_pair
from mparity.model.errors import MparityError
from mparity.verify.course_run import planned_checks

COST = "function J = computeCost(x)\n  J = x / 3;\nend\n"
PORT = "def compute_cost(x):\n    return x / 3\n"


def pairs(course):
    return [
        (course.label(original), port and course.shown(port.path), port and port.function)
        for original, port in planned_checks(course)[0]
    ]


@pytest.mark.parametrize(
    ("file", "function"),
    [
        ("compute_cost.py", "compute_cost"),
        ("computeCost.py", "computeCost"),
        ("everything.py", "compute_cost"),
        ("week1/costs.py", "compute_cost"),
        ("compute_cost.py", "its_only_function"),
    ],
)
def test_a_function_is_paired_by_name(make_course, file, function):
    root = make_course({"computeCost.m": COST, file: PORT.replace("compute_cost", function)})
    assert pairs(open_course(root)) == [("computeCost", f"ports/{file}", function)]


def test_repeated_names_are_paired_by_folder(make_course):
    files = {f"{week}/computeCost.m": COST for week in ("ex1", "ex2", "ex3")}
    root = make_course(files | {"ex1/cost.py": PORT, "ex2/cost.py": PORT})
    assert pairs(open_course(root)) == [
        ("ex1/computeCost", "ports/ex1/cost.py", "compute_cost"),
        ("ex2/computeCost", "ports/ex2/cost.py", "compute_cost"),
        ("ex3/computeCost", None, None),
    ]


def test_each_script_calls_the_function_in_its_own_folder(check):
    files = {"mparity.toml": "cases = 0"}
    for week in "37":
        files[f"ex{week}/computeCost.m"] = COST.replace("3", week)
        files[f"ex{week}/compute_cost.py"] = PORT.replace("3", week)
        files[f"ex{week}/main.m"] = "J = computeCost(1.5);"
        files[f"ex{week}/main.py"] = "from compute_cost import *\nJ = compute_cost(1.5)"
    assert [result.verdict for result in check(files).values()] == ["identical"] * 4


def test_further_ports_are_checked_beside_the_first(make_course):
    settings = '[originals.computeCost]\nports = ["fast.py:quick", "other.py", "cost.py"]'
    others = {"fast.py": "def quick(x): ...\ndef slow(x): ...", "other.py": "def only(x): ..."}
    root = make_course({"computeCost.m": COST, "cost.py": PORT, "mparity.toml": settings} | others)
    assert [pair[1:] for pair in pairs(open_course(root))] == [
        ("ports/cost.py", "compute_cost"),
        ("ports/fast.py", "quick"),
        ("ports/other.py", "only"),
    ]


def test_a_listed_port_may_be_named_as_the_table_shows_it(make_course):
    settings = '[originals.computeCost]\nports = ["ports/fast.py"]'
    root = make_course(
        {"computeCost.m": COST, "fast.py": "def f(x): ...", "mparity.toml": settings}
    )
    assert pairs(open_course(root)) == [("computeCost", "ports/fast.py", "f")]


def test_an_absent_port_is_missing(check):
    settings = '[originals.lesson]\nports = ["absent.py"]'
    results = check({"computeCost.m": COST, "lesson.m": "y = 1;", "mparity.toml": settings})
    assert {result.verdict for result in results.values()} == {"missing"}
    assert "def compute_cost" in results["computeCost"].message
    assert "ports/absent.py" in results["lesson"].message


def test_a_skipped_script_still_supplies_cases(check):
    settings = 'cases = 0\n[originals.lesson]\nskip = "only a driver"'
    files = {"computeCost.m": COST, "cost.py": PORT, "lesson.m": "computeCost(1.5)"}
    results = check(files | {"mparity.toml": settings})
    assert {name: r.verdict for name, r in results.items()} == {"computeCost": "identical"}


@pytest.mark.parametrize(
    ("named", "verdict"), [("a", "identical"), ("b", "different"), ("c", "inconclusive")]
)
def test_named_results_replace_the_found_ones(check, named, verdict):
    files = {"lesson.m": "a = sqrt(2); b = a / 3;", "lesson.py": "import math\na = math.sqrt(2)"}
    settings = f'cases = 0\n[originals.lesson]\nresults = ["{named}"]'
    assert check(files | {"mparity.toml": settings})["lesson"].verdict == verdict


def test_litter_is_no_original(make_course):
    litter = dict.fromkeys(["._computeCost.m", "__MACOSX/f.m", ".git/g.m"], "")
    root = make_course({"computeCost.m": COST} | litter)
    assert pairs(open_course(root)) == [("computeCost", None, None)]


def test_one_pair_needs_no_matching_name(make_course):
    root = make_course(
        {"computeCost.m": COST, "other.m": "", "mine.py": "def a(x): ...\ndef b(): ..."}
    )
    course = open_pair(root / "reference_m/computeCost.m", f"{root}/ports/mine.py:a")
    assert pairs(course) == [("computeCost", "ports/mine.py", "a")]


@pytest.mark.parametrize(
    ("files", "phrase"),
    [({"cost.py": PORT}, "There is no folder"), ({"m:notes.txt": ""}, "holds no .m files")],
)
def test_an_empty_course_is_refused(make_course, files, phrase):
    with pytest.raises(MparityError, match=phrase):
        open_course(make_course(files))


def test_an_alias_is_a_port_and_a_pattern_sets_many_originals(check):
    results = check(
        {
            "twice.m": "function y = twice(x)\n y = 2 * x;\nend\n",
            "lib/submit.m": "x = 1\n",
            "lesson.m": "twice(1.5)\n",
            "all.py": "def doubled(x):\n    return 2 * x\n\ntwice = doubled\n",
            "mparity.toml": '[originals."*/lib/*"]\nskip = true\n[originals.lesson]\nskip = true\n',
        }
    )
    assert {name: result.verdict for name, result in results.items()} == {"twice": "identical"}
