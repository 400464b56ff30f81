"""A function from a notebook's cell must do in its excerpt what it does in the cell."""

import linecache
import textwrap

import numpy as np
import pytest

from mparity import MparityError
from mparity.api.excerpt import Excerpt

CARRIED = {
    "imports": """
        import numpy as np, scipy.linalg, xml.dom.minidom
        from numpy import sin as sine
        from scipy.special import erf
        def f(x: Undefined if False else int):
            return sine(x) + erf(x) + scipy.linalg.norm([x]) + len(xml.dom.minidom.__name__)
        """,
    "constants": """
        import numpy as np
        K = {"a": (0.1, float("inf")), "b": np.float32(0.1), "c": np.eye(2, dtype=np.int8) * 3}
        def f(x):
            return [x * K[k] for k in "b"] + [K["a"], K["c"], K["c"].dtype, 1j]
        """,
    "defaults keep their old values": """
        import numpy as np
        k = 2
        def f(x, k=(k +
                    1), *, g=np.cos):  # توان
            return g(x) ** k
        k = 5
        """,
    "closures and indented text": '''
        def make(k):
            def inner(x):
        # A comment at the margin.
                return k * x, """a
                b"""
            return inner
        f = make(4)
        ''',
    "recursion through helpers": """
        def odd(n): return n != 0 and even(n - 1)
        def even(n): return n == 0 or odd(n - 1)
        f = odd
        """,
    "lambdas": "g = lambda x: x + 1\nf = (lambda x: g(x)\n    * 2)",
    "decorators": """
        import functools
        def doubled(g):
            @functools.wraps(g)
            def wrapper(x): return 2 * g(x)
            return wrapper
        def negated(inner): return lambda x: -inner(x)
        @negated
        def h(x): return x + 1
        @functools.lru_cache(maxsize=2)
        @doubled
        def f(x): return h(x)
        """,
}
REFUSED = {
    "`rng` .Generator.": "import numpy\nrng = numpy.random.default_rng()\nf = lambda x: rng",
    "`Model` .type.": "class Model: pass\ndef f(x): return Model()",
    "`big` .ndarray.": "import numpy\nbig = numpy.zeros(10**6)\ndef f(x): return big",
    "several lambdas": "f, g = lambda x: 1, lambda x: 2",
    "not kept the source": "f = eval('lambda x: x')",
    "both named `k`": "k = 1\ndef g(): return k\ndef m(k):\n return lambda x: k + g()\nf = m(2)",
    "both named `abs`": "g = lambda: abs\ndef m(abs):\n return lambda x: (abs, g())\nf = m(2)",
    "wrapped other than": "import functools\ndef g(x): return x\nf = functools.cache(g)",
    "`port` .partial.": "import functools\nf = functools.partial(pow, 2)",
}


@pytest.fixture
def cell(monkeypatch):
    def run(source):
        source, namespace = textwrap.dedent(source) + "\n", {"__name__": "__main__"}
        entry = (len(source), None, source.splitlines(keepends=True), "<cell-1>")
        monkeypatch.setitem(linecache.cache, "<cell-1>", entry)
        exec(compile(source, "<cell-1>", "exec"), namespace)
        return namespace["f"]

    return run


@pytest.mark.parametrize("source", CARRIED.values(), ids=CARRIED)
def test_the_excerpt_gives_what_the_function_gives(cell, source):
    function = cell(source)
    excerpt = Excerpt.of(function)
    exec(excerpt.text, namespace := {"__name__": "excerpt"})
    np.testing.assert_equal(namespace[excerpt.entry](3), function(3))


@pytest.mark.parametrize(("reason", "source"), REFUSED.items(), ids=REFUSED)
def test_what_cannot_be_carried_is_named(cell, reason, source):
    with pytest.raises(MparityError, match=reason):
        Excerpt.of(cell(source))
