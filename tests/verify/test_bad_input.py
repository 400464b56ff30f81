"""Each kind of bad input gets one clear message, and the other checks go on."""

import pytest

TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n"
TWICE_PORT = "def twice(x):\n    return 2 * x\n"
SETTINGS = 'cases = 0\n[originals.twice]\ncalls = ["twice(1.5)"]\n'
SOUND = {"sound_one.m": "y = sqrt(2);", "sound_one.py": "import math\ny = math.sqrt(2)"}
ENDLESS = "still running after"
CRASH_OCTAVE = "kill(getpid(), 9);"
CRASH_PYTHON = "import os; os.kill(os.getpid(), 9)"


def assert_says(result, verdict, *phrases):
    assert result.verdict == verdict, result.message
    for phrase in phrases:
        assert phrase in result.message
    for inner_working in ("mparity-", "__mp_", "mparity_calls", "Traceback", "\n"):
        assert inner_working not in result.message


def timeout_for(phrases, seconds):
    return f"timeout = {seconds}\n" if ENDLESS in phrases else ""


BAD_MATLAB = {
    "syntax": ("y = (1 + ;", [", line 2:", "syntax error"]),
    "undefined": ("y = nowhere(3);", [", line 2:", "'nowhere' undefined"]),
    "shapes": ("y = [1 2] * [3 4];", [", line 2:", "nonconformant"]),
    "error": ("error('no %s here', 'luck');", [", line 2:", "no luck here"]),
    "no data": ("y = load('absent.txt');", [", line 2:", "absent.txt"]),
    "input": ("y = input('y? ');", [", line 2:", "input() waits for someone to type"]),
    "keyboard": ("keyboard", [", line 2:", "waits for someone to type"]),
    "failing exit": ("exit(3);", [", line 2:", "exit(3)"]),
    "endless": ("while true, end", [ENDLESS, "timeout"]),
    "endless printing": ("while true, disp('debug> '); end", [ENDLESS]),
    "crash": (CRASH_OCTAVE, ["Octave crashed"]),
}


@pytest.mark.parametrize(("line", "phrases"), BAD_MATLAB.values(), ids=BAD_MATLAB)
def test_a_bad_script_is_inconclusive(check, line, phrases):
    files = {"bad.m": f"x = 1.5;\n{line}\nz = x / 7;\n", "bad.py": "z = 1.5 / 7"}
    settings = "cases = 0\n[originals.bad]\n" + timeout_for(phrases, 0.3)
    results = check(files | SOUND | {"mparity.toml": settings})
    assert_says(results["bad"], "inconclusive", "reference_m/bad.m", *phrases)
    assert results["sound_one"].verdict == "identical"


@pytest.mark.parametrize("kind", ["syntax", "undefined", "input", "endless printing", "crash"])
def test_a_bad_function_is_inconclusive(check, kind):
    line, phrases = BAD_MATLAB[kind]
    original = f"function y = twice(x)\n  {line}\nend\n"
    settings = timeout_for(phrases, 0.3) + SETTINGS
    results = check({"twice.m": original, "twice.py": TWICE_PORT, "mparity.toml": settings})
    assert_says(results["twice"], "inconclusive", "reference_m/twice.m", *phrases)


@pytest.mark.parametrize("original", [TWICE.replace("(x)", "(x"), TWICE.replace("*", "* *")])
def test_a_syntax_error_is_found_in_a_function_that_nothing_calls(check, original):
    result = check({"twice.m": original, "twice.py": TWICE_PORT})["twice"]
    assert_says(result, "inconclusive", "reference_m/twice.m, line 2")


def test_an_error_in_a_local_function_names_the_line_of_the_script(check):
    script = "y = half(3);\n\nfunction y = half(x)\n  y = x / nowhere;\nend\n"
    result = check({"lesson.m": script, "lesson.py": "y = 1.5"})["lesson"]
    assert_says(result, "inconclusive", "reference_m/lesson.m, line 4", "nowhere")


def test_a_function_says_when_its_script_fails_before_calling_it(check):
    files = {"twice.m": TWICE, "twice.py": TWICE_PORT, "lesson.m": "x = nowhere;\ny = twice(x);"}
    assert_says(check(files)["twice"], "inconclusive", "lesson.m, line 1", "never calls twice")


BAD_PYTHON = {
    "syntax": ("y = (1 +* 2)", ["SyntaxError", ", line 2:"]),
    "name": ("y = nowhere", ["NameError", "nowhere", ", line 2:"]),
    "import": ("import absent_package", ["absent_package", ", line 2:"]),
    "input": ("y = input()", ["input() waits for someone to type", ", line 2:"]),
    "failing exit": ("raise SystemExit(3)", ["SystemExit", ", line 2:"]),
    "endless": ("while True: pass", [ENDLESS, "timeout"]),
    "endless printing": ("while True: print('on and on')", [ENDLESS]),
    "crash": (CRASH_PYTHON, ["Python crashed", "SIGKILL"]),
    "unprintable error": (
        "raise type('Odd', (Exception,), {'__str__': None})",
        ["Odd", ", line 2:"],
    ),
}


@pytest.mark.parametrize(("line", "phrases"), BAD_PYTHON.values(), ids=BAD_PYTHON)
def test_a_bad_port_is_broken(check, line, phrases):
    files = {
        "twice.m": TWICE,
        "twice.py": f"def twice(x):\n    {line}\n",
        "lesson.m": "y = sqrt(2);",
        "lesson.py": f"x = 1\n{line}\n",
        "mparity.toml": timeout_for(phrases, 1.5) + SETTINGS,
    }
    results = check(files)
    assert_says(results["twice"], "broken", *phrases)
    assert_says(results["lesson"], "broken", *phrases)


def test_an_error_in_a_module_that_a_port_imports_names_that_module(check):
    port = "import helper\n" + TWICE_PORT
    files = {"twice.m": TWICE, "twice.py": port, "helper.py": "a = 1\nb = )\n"}
    assert_says(
        check(files | {"mparity.toml": SETTINGS})["twice"], "broken", "ports/helper.py, line 2"
    )


def test_a_function_without_cases_shows_how_to_give_one(check):
    result = check({"twice.m": TWICE, "twice.py": TWICE_PORT})["twice"]
    assert_says(result, "inconclusive", '--call "twice(x)"', "[originals.twice]")


@pytest.mark.parametrize(
    ("call", "phrase"),
    [
        ("twice([1 2)", "syntax error"),
        ("twice(nowhere)", "'nowhere' undefined"),
        ("twice(1, 2)", "too many inputs"),
        ("sqrt(2)", "does not call twice"),
    ],
)
def test_a_bad_typed_call_is_named(check, call, phrase):
    settings = f"[originals.twice]\ncalls = ['twice(1)', '{call}', 'twice(3)']"
    result = check({"twice.m": TWICE, "twice.py": TWICE_PORT, "mparity.toml": settings})["twice"]
    assert_says(result, "inconclusive", call, phrase)


@pytest.mark.parametrize(
    "call", ["twice(1.5) % a remark", "x = [1 2\n3 4.5];\ny = twice(x);", "twice(twice(pi)),"]
)
def test_a_typed_call_is_any_matlab(check, call):
    settings = f"cases = 0\n[originals.twice]\ncalls = ['''{call}''', 'twice(0.25)']"
    result = check({"twice.m": TWICE, "twice.py": TWICE_PORT, "mparity.toml": settings})["twice"]
    assert result.verdict == "identical", result.message


@pytest.mark.parametrize("contents", [b"", b"% only a remark\n", bytes(range(256))])
def test_a_file_without_code_never_passes(check, contents):
    assert_says(check({"blank.m": contents, "blank.py": "y = 1"})["blank"], "inconclusive")
