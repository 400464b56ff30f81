"""MATLAB's meaning survives translation. One course holds every example, and is ported once."""

import subprocess
import textwrap
from contextlib import nullcontext

import pytest
from ruff.__main__ import find_ruff_bin

from mparity.course.course import open_course
from mparity.system.progress import no_progress
from mparity.translate.porting import port_course
from mparity.verify.course_run import Options

V, M = "[0.5 -1.25 3.5 2.75 -0.4]", "[1.5 2 -3; 4 0.5 6; 7 -8 9.5; 1 2.5 0.3]"

# The call, the file, and what the draft has to read like.
EXAMPLES = {
    "product": (
        f"product({M}, [1; 2.5; 3])",
        "function [p, q] = product(A, x)\np = A * x;\nq = (x' * x) * (x * x') .* 2;",
        ["A @ x", "np.outer(x, x.conj())", "-> tuple[np.ndarray, np.ndarray]:", "return p, q"],
    ),
    "solveBoth": (
        "solveBoth([4 1 0.5; 0.2 3 1; 1 0 5], [1; 2.5; 3])",
        "function [x, c] = solveBoth(A, b)\nx = A \\ b;\nc = [A; b'] \\ [b; 1];",
        ["def solve_both(", "np.linalg.solve(A, b)", "np.linalg.lstsq("],
    ),
    "solveWide": (
        "solveWide([4 1 0.5; 0.2 3 1], [1; 2.5])",
        "function x = solveWide(A, b)\nx = A \\ b;",
        ["basic_solution(A, b)"],
    ),
    "splitting": (
        "splitting(magic(3) / 2, 'diag') + splitting(magic(3) / 2, 'dial')",
        "function M = splitting(A, part)\nM = tril(A);\nif part == 'diag'\n"
        "  M = diag(diag(A)) / sum(2 * diag(A));\nend",
        ['if part == "diag":', "np.diag(np.diag(A)) / np.sum(2 * np.diag(A))"],
    ),
    "pivoted": (
        "pivoted([1 2 0.5; 4 1 1; 2 8.5 3])",
        """
        function A = pivoted(A)
        n = size(A, 1);
        for k = 1:n - 1
          [~, m] = max(abs(A(k:n, k)));
          m = m + k - 1;
          if m ~= k, A([k m], :) = A([m k], :); end
        end
        """,
        ["m = np.argmax(np.abs(A[k:n, k]))\n", "m = m + k\n", "if m != k:", "A[[k, m], :]"],
    ),
    "bar2Dtruss": (
        "bar2Dtruss([1 2; 2 3], [1 2], [0; 0; 1.5; 0; 0; 2])",
        """
        function D = bar2Dtruss(bars, fixed, F)
        K = eye(6);
        for e = 1:size(bars, 1)
          ends = bars(e, :);
          dofs = [2 * ends - 1, 2 * ends];
          K(dofs, dofs) = K(dofs, dofs) + 0.25;
        end
        free = setdiff(1:6, fixed);
        D = zeros(6, 1);
        D(free) = K(free, free) \\ F(free);
        """,
        ["def bar_2d_truss(", "[2 * ends, 2 * ends + 1]", "np.arange(6), fixed)", "D[free] = "],
    ),
    "running": (
        f"running({V}, 3)",
        """
        function [y, k] = running(x, n)
        y = x;
        y(2) = (x(1) + x(2)) / 2;
        k = find(x == max(x));
        fprintf('n = %d\\n', n);
        """,
        ["y = x.astype(float)", ".item()", "{n:.15g}"],
    ),
    "oldStyle": (
        "oldStyle(0.75)",
        "function z = oldStyle(a)\nf = inline('y - 2 * sin(pi * x);');\n"
        "g = inline('u(1) / t', 't', 'u');\nz = f(a, 3) + g(a, [2 5]);",
        ["def f(x: float, y: float) -> float:\n        return y - 2 * np.sin(np.pi * x)"],
    ),
    "smoothed": (
        f"smoothed({V})",
        """
        function [y, calls] = smoothed(x)
        persistent last count seen
        if isempty(last)
          last = zeros(size(x));
          count = 0;
        end
        count = count + 1;
        seen(end + 1) = sum(last);
        last = 0.5 * last + x;
        last(1) = sum(seen);
        y = last;
        calls = count;
        """,
        ["last = np.array([])", "global last, count, seen"],
    ),
    "runningTotal": (
        "runningTotal(1.5)",
        "function y = runningTotal(x)\npersistent sum = 2;\nsum += x;\ny = sum;",
        ["sum = 2.0\n", "global sum"],
    ),
    "faintColumn": (
        "faintColumn(3e-15)",
        "function x = faintColumn(scale)\n"
        "A = [eye(2); zeros(38, 2)];\n"
        "A(2, 2) = scale;\nx = A \\ ones(40, 1); # Octave keeps that column",
        ["rcond=-1"],
    ),
    "heatStep": (
        f"heatStep({V}')",
        "function v = heatStep(u)\nn = numel(u);\ne = ones(n, 1);\n"
        "v = spdiags([-e, 3 * e, -e], -1:1, n, n) \\ u;",
        ["spsolve("],
    ),
    "wander": (
        "wander([-2.5 0.5 3.5])",
        "function y = wander(x)\ny = 0;\nfor k = 1:2\n"
        "  y = y + sqrt(x) + log(x) + asin(x) + acosh(x) + x .^ 0.3;\n  x = x + 0.5i;\nend",
        ["np.emath.sqrt(x)"],
    ),
    "inBand": (
        "inBand(0.5, 2.5) + inBand(3.5, 2.5)",
        "function y = inBand(x, top)\ny = x;\nif 0 < x && x <= top\n  y = x / top;\nend\n"
        "if x > 3\n  hold off\nend",
        ["if 0 < x <= top:\n        y = x / top\n    return y"],
    ),
    "differences": (
        f"differences({V})",
        """
        function d = differences(x)
        %DIFFERENCES Each element less the one before.
        d = zeros(1, numel(x) - 1);
        for k = 1:numel(x) - 1
          d(k) = x(k + 1) - x(k);  % forward
        end
        d(end) = d(end) + sum(x(2:end - 1));
        """,
        [
            '"""Each element less the one before."""',
            "for k in range(len(x) - 1):",
            "d[k] = x[k + 1] - x[k]  # forward",
            "x[1:-1]",
        ],
    ),
    "unreached": (
        f"unreached({V}, 'plain')",
        """
        function y = unreached(x, style)
        y = x;
        if style(1) == 'w'
          y = widen(x, 2);
        else
          switch style(1:5)
            case {'inner', 'outer'}
              parts = {x' * x};
              y = parts{1}(1, :) * parts{1};
          end
        end
        function z = widen(v, times)
        z = [v(end:-1:1), repmat(v, 1, times)] * eye(numel(v) * (times + 1));
        """,
        ["@ parts[0]", "v[::-1]", "def widen(v: np.ndarray"],
    ),
    "dropLetters": (
        "dropLetters('notebooks', 2, 4) + dropLetters('notebooks', 4, 2)",
        """
        function [a, b, c] = dropLetters(word, first, last)
        a = word; a(first:last) = '';
        b = word; b(end) = []; b(first) = [];
        c = word; c(1:first) = ''; c(end - 1:end) = '';
        """,
        ["b = b[:-1]", "c = c[first:]"],
    ),
    "blankOut": (
        "blankOut('notebooks', 2, 4)",
        """
        function [a, b] = blankOut(word, first, last)
        a = word; a(first:last) = '*';
        b = word; b(end) = '!'; b(1:2) = 'NO';
        """,
        ['"*" * len('],
    ),
    "complaint": (
        "complaint(2.5)",
        """
        function [y, why] = complaint(x)
        y = 2 * x;
        try, error('too large'); catch failure, end
        why = failure.message;
        """,
        ["failure = caught"],
    ),
    "firstAbove": (
        f"firstAbove({V})",
        """
        function line = firstAbove(x)
        found = [];
        for k = numel(x):-1:1
          if x(k) > -100, found = x(k); end
        end
        line = sprintf('first: %.2f', found);
        """,
        ['sprintf("first: %.2f", found)'],
    ),
    "counting": (
        "counting(5)",
        "function s = counting(n)\ns = 0;\nfor k = 1:n\n  s = s + 1 / k^2;\nend",
        ["for k in range(1, n + 1):", "n: int"],
    ),
    "values": (
        f"values({V})",
        "function [a, b] = values(x)\na = x;\nb = a;\nb(1) = 7;\nx(2) = 0;\na = a + x;",
        ["x = x.astype(float)"],
    ),
    "columnMajor": (
        f"columnMajor({M})",
        """
        function [v, R, e, big] = columnMajor(A)
        v = A(:);
        R = reshape(A, size(A, 2), []);
        e = A(3) + A(end);
        big = A(A > 1);
        """,
        ['order="F"'],
    ),
    "spreads": (
        f"spreads({M})",
        "function [s, v, t] = spreads(X)\ns = std(X);\nv = var(X(:, 1));\nt = sum(X) + mean(X);",
        ["np.std(X, axis=0, ddof=1)"],
    ),
    "adjoint": (
        "adjoint([1+2i 3; 0.5i 2; 1 1-1i])",
        "function [H, T] = adjoint(A)\nH = A';\nT = A.';",
        ["A.conj().T"],
    ),
    "largest": (
        f"largest({V})",
        "function [k, at, next] = largest(x)\n[~, k] = max(x);\nat = find(x > 0);\n"
        "[~, j] = min(x);\nnext = x(j);",
        ["np.argmax(x) + 1", "j = np.argmin(x)\n", "x[j]"],
    ),
    "growing": (
        f"growing({V})",
        """
        function [kept, rest, T] = growing(x)
        kept = [];
        T = [];
        for v = x
          if v > 0, kept(end + 1) = v; end
          T = [T; v, v^2];
        end
        rest = x;
        rest(2) = [];
        """,
        ["np.append(kept, v)", "np.delete(rest, 1)"],
    ),
    "appending": (
        "appending([0.5; 2; 3.5])",
        "function [P, v] = appending(x)\nP = ones(size(x));\nv = x';\nfor k = 1:3\n"
        "  P(:, end + 1) = x .^ k;\n  v(end + 2) = v(end) + k;\nend",
        ["np.column_stack([P, "],
    ),
    "sharing": (
        "sharing(1.5)",
        """
        function y = sharing(x)
        global last
        remember(x);
        both = @(t) (pair(t));
        [~, second] = both(x);
        y = last + second;
        function remember(x)
        global last
        last = 2 * x;
        function [a, b] = pair(t)
        a = t;
        b = 3 * t;
        """,
        ["last = 2 * x", "_, second = both(x)"],
    ),
    "recurrence": (
        "recurrence(0.3, 6)",
        "function x = recurrence(r, n)\nx(1) = 0.5;\nfor k = 1:n\n  x(k + 1) = r * x(k) + 1;\nend",
        ["x = np.zeros(n + 1)"],
    ),
    "clipped": (
        "clipped(-0.5) + clipped(1.5)",
        "function x = clipped(x)\nx(x < 0) = 0;",
        ["max(x, 0)"],
    ),
    "groupMean": (
        f"groupMean({M}, [1; 1; 2; 2])",
        "function c = groupMean(X, label)\nchosen = X(label == 1, :);\nc = mean(chosen);",
        ["first_axis(chosen)"],
    ),
    "optional": (
        "optional(2.5) + optional(2.5, 0.25)",
        "function y = optional(x, scale)\nif nargin < 2\n  scale = 0.5;\nend\ny = scale * x;",
        ["scale: float = 0.5"],
    ),
    "records": (
        f"records({V})",
        """
        function [s, c, total] = records(x)
        s.first = x(1);
        s.inner.rest = x(2:end);
        c = {x(2), 'two'};
        c{end + 1} = s.first;
        for k = 1:3
          p(k).weight = k * x(k);
        end
        total = sum([p.weight]);
        """,
        ["SimpleNamespace()", "c.append(s.first)"],
    ),
    "captured": (
        "captured(1.5)",
        "function y = captured(a)\nf = @(t) a * t + 1;\na = 10 * a;\ny = f(2.5) + a;",
        ["def f(t: float, *, a=a) -> float:"],
    ),
    "choice": (
        "choice('mean', 2.5) + choice('top', 1.5) + choice('other', 0.5)",
        """
        function y = choice(kind, x)
        switch kind
          case {'mean', 'average'}
            y = x / 2;
          case 'top'
            y = round(x);
          otherwise
            y = -x;
        end
        """,
        ['case "mean" | "average":', "round_half_away(x)"],
    ),
    "dialect": (
        "dialect(6)",
        """
        function total = dialect(n)
          # Octave's own spellings
          total = 0.5; k = 0;
          do
            k++;
            if k != 2
              total += k ^ 2;
            endif
          until k >= n
        endfunction
        """,
        ["total += k**2", "while True:"],
    ),
    "nesting": (
        f"nesting({V})",
        """
        function total = nesting(x)
        total = 0.5;
        for k = 1:numel(x)
          add(k);
        end
          function add(at)
            total = total + x(at);
          end
        end
        """,
        ["nonlocal total"],
    ),
    "evaluated": (
        "evaluated(1.5)",
        "function y = evaluated(x)\ncode = ['2 * ', 'x'];\ny = eval(code);",
        ["y = 2 * x", 'if code != "2 * x":'],
    ),
    "labelled": (
        'labelled("run", 3)',
        'function [y, n] = labelled(name, k)\ny = name + " " + k;\nn = length(y);\n'
        'disp("Half: " + k / 2);',
        ["n = 1", "Half: "],
    ),
    "guarded": (
        f"guarded({V})",
        "function y = guarded(x)\ntry\n  y = x(100);\n"
        "catch err\n  disp(err.message);\n  y = x(1);\nend",
        ["except Exception as err:"],
    ),
    "reserved": (
        f"reserved({V}, 0.5)",
        "function np = reserved(x, lambda)\nlen = numel(x);\nnp = lambda * sin(x) / len;",
        ["lambda_: float", "len_ = len(x)"],
    ),
    "template": (
        f"template({M})",
        "function J = template(A)\n[m, n] = size(A);\nJ = 0;\nJ = sum(sum(A(:, 1))) / m;",
        ["-> float:\n    m, _ = A.shape\n    J = np.sum(A[:, 0]) / m\n"],
    ),
    "ratio": (
        "ratio(3, 0) + ratio(3, 2)",
        "function r = ratio(a, b)\nr = a / b;",
        ["np.divide(a, b)"],
    ),
}
SCRIPTS = {
    # Only its script shows that the function which it returns is given arrays.
    "hinge.m": """
        function f = hinge(knot)
        f = @value;
          function y = value(x)
            y = zeros(size(x));
            y(x > knot) = x(x > knot) - knot;
          end
        end
    """,
    "settings.m": "% Shared\nrate = 0.25; times = 0:4;\ndecay = @(t) exp(-rate * t);",
    "summary.m": "if numel(u) > 1\n  total = total + sum(u(2:end));\nend",
    "cooling.m": """
        settings;
        total = 0;
        for k = 1:2, u = k * decay(times); summary, end
        run('summary.m')
        if total < 0
          total = 0;
        end
        total
    """,
    "often.m": """
        total = 0;
        for k = 1:40, total = total + sum(pair(k)); end
        half = total / 2
        function p = pair(k)
        p(1, 1) = k / 4;
        p(2, 1) = 1;
        end
    """,
    "bend.m": "f = hinge(0.4);\ny = f(0:0.3:2)\nx = [1.5 2.5 3.5];\nx(1:2)\n",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("language")
    (root / "reference_m").mkdir()
    files = {f"{name}.m": source for name, (_, source, _) in EXAMPLES.items()} | SCRIPTS
    for name, source in files.items():
        (root / "reference_m" / name).write_text(textwrap.dedent(source).strip() + "\n")
    calls = (f"{name}.calls = {call.split(' + ')!r}\n" for name, (call, _, _) in EXAMPLES.items())
    (root / "mparity.toml").write_text(
        "cases = 4\n[originals]\nsummary.skip = 'a part of cooling'\n" + "".join(calls)
    )
    return root


@pytest.fixture(scope="module")
def results(course):
    ported = port_course(open_course(course), Options(), lambda _: nullcontext(no_progress))
    return {result.original: result for result in ported.report.results}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_draft_passes_and_reads_like_numpy(course, results, name):
    text = (course / results[name].port).read_text()
    assert results[name].passed, (results[name], text)
    assert [line for line in EXAMPLES[name][2] if line not in text] == [], text


def test_a_helper_is_translated_for_the_way_that_scripts_use_it(course, results):
    assert results["bend"].passed
    assert "print(x[:2])" in (course / results["bend"].port).read_text()


def test_a_function_that_creates_an_array_is_watched_however_often_it_runs(results):
    assert results["often"].passed


def test_a_script_that_another_runs_is_translated_in_its_place(course, results):
    text = (course / results["cooling"].port).read_text()
    assert results["cooling"].passed, (results["cooling"], text)
    assert "# %% From settings.m" in text
    assert text.count("np.sum(u[1:])") == 2
    places = [note.split(": ")[0] for note in results["cooling"].notes]
    assert places == ["no case reaches line 6 of the original", "reference_m/cooling.m:6"]


def test_forced_branches_are_translated_rightly_but_listed_as_unverified(course, results, mparity):
    assert sum("unverified" in note for note in results["unreached"].notes) == 3
    calls = [f"--call=unreached({V}, '{style}')" for style in ("wide", "outer")]
    assert mparity("verify", course, "-k", "unreached", *calls).returncode == 0


def test_the_mean_of_one_chosen_row_runs_along_it_as_in_matlab(course, results, mparity):
    call = "groupMean([1 2 6; 4 5 7], [1; 2])"
    assert mparity("verify", course, "-k", "groupMean", "--call", call).returncode == 0


@pytest.mark.parametrize("command", [["check", "--ignore", "E741"], ["format", "--check"]])
def test_the_drafts_are_clean_under_ruff(course, results, command):
    ruff = [find_ruff_bin(), *command, "--isolated", "--no-cache", course / "ports"]
    ran = subprocess.run(ruff, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
    assert not any("mparity" in path.read_text() for path in (course / "ports").glob("*.py"))
