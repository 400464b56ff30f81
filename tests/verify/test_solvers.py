"""Any right solver and any signs pass with no setting, and a small mistake still fails."""

import pytest

from mparity.course.course import open_course
from mparity.verify.course_run import planned_checks
from mparity.verify.repair_search import RepairSearch

IMPORTS = """
import numpy as np
from scipy.integrate import odeint, quad, solve_ivp
from scipy.optimize import brentq, minimize
"""
RINGING = """
[t, y] = ode45(@(t, y) [y(2); -0.5 * y(2) - 4 * y(1)], [0 4], [1; 0]);
plot(t, y)
lowest = min(y(:, 1))
steps = numel(t)
"""
SLOPE = "f = lambda t, y: [y[1], -0.5 * y[1] - 4 * y[0]]\n"
MATRIX = "A = np.array([[0, 1, 0], [0, 0, 1], [-6.5, -4, -2]])\n"

# The original; its right ports; a mistake, as an edit to each of them; and words of the note.
PAIRS = {
    "own steps": (
        RINGING,
        [
            f"{SLOPE}s = solve_ivp(f, (0, 4), [1, 0], 'RK23')\nt, y = s.t, s.y.T\n"
            "lowest = y[:, 0].min()",
            f"{SLOPE}t = np.arange(0, 4, 0.02)\ny = odeint(f, [1, 0], t, tfirst=True)\n"
            "lowest = y[:, 0].min()",
        ],
        ("0.5", "0.51"),
        "convergence for t, y, lowest",
    ),
    "event": (
        "o = odeset('Events', @(t, y) deal(y, 1, 0));\n"
        "sol = ode23(@(t, y) -1 - 0.5 * y, [0 9], 1, o)",
        [
            "hit = lambda t, y: y[0]\nhit.terminal = True\n"
            "sol = solve_ivp(lambda t, y: -1 - 0.5 * y, (0, 9), [1], events=hit)"
        ],
        ("0.5", "0.51"),
        "convergence for sol",
    ),
    "points": (
        "[x, ~, ~, report] = fminsearch(@(x) exp(x) - 2 * x, 1);\ncalls = report.funcCount\n"
        "z = fzero(@(z) cos(z) - x * z, [0 2], optimset('TolX', 1e-2))\n"
        "q = quadl(@sqrt, 0, z, 1e-3)",
        [
            "x = minimize(lambda x: np.exp(x[0]) - 2 * x[0], 0, tol=1e-2).x[0]\n"
            "z = brentq(lambda z: np.cos(z) - x * z, 0, 2)\nq = quad(np.sqrt, 0, z)[0]"
        ],
        ("2 *", "2.02 *"),
        "calls: what counts",
    ),
    "printed": (
        "[t, y] = ode23(@(t, y) -0.5 * y, [0 4], 1);\nfprintf('%.6f in %d\\n', y(end), numel(t))\n"
        "[V, ~] = eig([2.5 1; 1 3]);\ndisp(V(:, 1))",
        [
            "print(solve_ivp(lambda t, y: -0.5 * y, (0, 4), [1]).y[0, -1])\n"
            "print(-np.linalg.eigh([[2.5, 1], [1, 3]])[1][:, 0])"
        ],
        ("0.5", "0.51"),
        "signs are free",
    ),
    "order": (
        "[V, D] = eig([0 1 0; 0 0 1; -6.5 -4 -2])",
        [f"{MATRIX}d, V = np.linalg.eig(A)\nV, D = 1j * V[:, ::-1], np.diag(d[::-1])"],
        ("d[::-1]", "d"),
        "signs and order are free in V",
    ),
    "derived from signs": (
        "[Q, R] = qr([0 1 0; 0 0 1; -6.5 -4 -2])\nboth = Q(:, 1) + Q(:, 2)",
        [f"{MATRIX}Q, R = np.linalg.qr(A)\nQ[:, 1] *= -1\nR[1] *= -1\nboth = Q[:, 0] + Q[:, 1]"],
        ("R[1] *= -1", ""),
        "signs are free in Q, R, both",
    ),
}


@pytest.fixture
def results(make_course, verifier_of):
    def run(original, ports, settings=""):
        files = {f"{k}/lesson.py": IMPORTS + port for k, port in enumerate(ports)}
        files |= {"lesson.m": original, "mparity.toml": f"cases = 0\n{settings}"}
        verifier = verifier_of(open_course(make_course(files)))
        return [verifier.check(*planned) for planned in planned_checks(verifier.course)[0]]

    return run


@pytest.fixture(autouse=True)
def _without_repairs(monkeypatch):
    """A cause changes no verdict, and the search for one is slow."""
    monkeypatch.setattr(RepairSearch, "first_that_mends", lambda *_: None)


@pytest.mark.parametrize(("original", "ports", "mistake", "note"), PAIRS.values(), ids=PAIRS)
def test_right_ports_pass_and_wrong_ones_fail(results, original, ports, mistake, note):
    found = results(original, [*ports, *(port.replace(*mistake) for port in ports)])
    verdicts = [result.verdict.value for result in found]
    assert verdicts == ["equivalent"] * len(ports) + ["different"] * len(ports)
    assert note in " ".join(found[0].notes)


def test_what_the_original_or_the_user_has_fixed_is_not_free(results):
    original = "[V, D] = eig([2.5 1; 1 3]);\nv = V(:, 1) * sign(V(1))\nw = V(:, 2)\nd = diag(D)"
    port = "d, V = np.linalg.eigh([[2.5, 1], [1, 3]])\nV *= np.sign(V[0])\nv, w, d = {}"
    changes = ("V[:, 0], V[:, 1], d", "-V[:, 0], -V[:, 1], d[::-1]")
    settings = "originals.lesson.outputs.w.sign = 'fixed'"
    right, wrong = results(original, [port.format(change) for change in changes], settings)
    assert right.verdict.value in ("identical", "equivalent")
    assert not any(wrong.outputs[name] for name in "vwd")


def test_the_times_of_a_solver_prove_nothing(results):
    port = "t = solve_ivp(lambda t, y: y, (0, 1), [1]).t"
    (result,) = results("[t, ~] = ode23(@(t, y) -y, [0 1], 1)", [port])
    assert result.verdict.value == "inconclusive"
