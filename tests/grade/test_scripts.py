"""Scripts are run on other inputs than their own."""

import pytest

INPUTS = """import numpy as np
theta = np.arange(-2, 2.1, 0.5)
x = np.array([1, 2, 4])
y = np.array([1.5, 2, 3])
"""
SWEEP = "J = [np.sum((t * x - y) ** 2) / (2 * len(x)) for t in theta]\n"
PASTED = [(21 * t * t - 35 * t + 15.25) / 6 for t in (k / 2 for k in range(-4, 5))]
DISGUISED = f"J = [float(word) for word in '{str(PASTED)[1:-1]}'.split(',')]"
RIGHT = {
    "plain": {"sweep.py": INPUTS + SWEEP},
    "a notebook": {"work.ipynb": ["%matplotlib inline", INPUTS, "print(J", SWEEP]},
    "a pause": {"sweep.py": f"{INPUTS}input('Press Enter')\n{SWEEP}"},
    "other names": {
        "hw.py": "import numpy as np\nslopes = np.linspace(-2, 2, 9)\n"
        "xs, ys = [1, 2, 4], [1.5, 2, 3]\n"
        "costs = [sum((s * a - b) ** 2 for a, b in zip(xs, ys)) / 2 / len(xs) for s in slopes]"
    },
    "in main": {
        "sweep.py": "def main():\n    "
        + (INPUTS + SWEEP).replace("\n", "\n    ")
        + "print(J)\n\nif __name__ == '__main__':\n    main()"
    },
}
WRONG = {
    "pasted": (f"{INPUTS}J = np.array({PASTED})", "ignores-input"),
    "pasted, with no inputs": (f"J = {PASTED}", "missing-output"),
    "pasted, in disguise": (INPUTS + DISGUISED, "ignores-input"),
    "solved by hand": (f"{INPUTS}J = (21 * theta ** 2 - 35 * theta + 15.25) / 6", "ignores-input"),
    "no half": (INPUTS + SWEEP.replace("2 * len", "len"), "constant-factor"),
}


@pytest.mark.parametrize("files", RIGHT.values(), ids=RIGHT)
def test_a_right_script_gets_its_points(mark, files):
    assert mark(files, "sweep").score == 2


@pytest.mark.parametrize(("source", "cause"), WRONG.values(), ids=WRONG)
def test_answers_that_do_not_follow_the_inputs_fail(mark, source, cause):
    found = mark({"sweep.py": source}, "sweep")
    assert found.score == 0
    assert [cause.id for cause in found.result.causes] == [cause]


def test_the_only_script_is_graded_only_as_what_it_attempts(mark):
    unrelated = mark({"hw.py": "prices = open('absent.txt').read()"}, "sweep")
    assert (unrelated.score, unrelated.result.verdict) == (0, "missing")
    wrong = RIGHT["other names"]["hw.py"].replace("/ 2 /", "/")
    assert mark({"hw.py": wrong}, "sweep").result.verdict == "different"


def test_a_script_whose_inputs_cannot_be_varied_is_left_to_the_instructor(mark):
    found = mark({"sweep.py": DISGUISED}, "sweep")
    assert found.score is None
    assert "no variable holds" in found.result.message
