"""Any text is read as numbers, and only a port that prints the original's passes."""

import numpy as np

from mparity.compare.outputs import Terms
from mparity.compare.printed import tokens_of
from mparity.compare.shown import find_shown
from mparity.model.cases import Observation
from mparity.model.shown import Site
from mparity.model.values import Array
from tests.fuzz.mutating import mutated_text

TEXT = "total = 12.3457\nx = [ 1.50e+03 -2.25+0.5j nan]\n45% of 1,234.5 +/- 3, True, R^2 = 1-3"
WORDS = (*"0.-+,%ij\n\0\ud800−é٣", "e999", "e-999", "9" * 400, "inf", "np.float64(", "total = ")
FORMATS = ("{:.6f}", "{:+.5e}", "{!r}", "{:12.8g}", "np.float64({})")
FILLERS = (" ", "\n", "; ", " | ", " is then ", ")\n[", "\té ")


def findings(sites, values, printed, written=None):
    arrays = {
        site.key: Array(np.atleast_2d(value)) for site, value in zip(sites, values, strict=True)
    }
    expected = Observation("returned", arrays, shows=dict.fromkeys(arrays, 1))
    got = Observation("returned", printed=printed, written=written or {}, fixed_text=printed[:20])
    return find_shown(sites, expected, got, lambda _: Terms(), {})


def test_damaged_text(fuzz):
    sites = [
        Site("a", "total", 1, extent="whole", variable="total", words="total"),
        Site("b", "x", 2, extent="part", variable="x", words="x"),
        Site("c", "a table", 3, medium="file", words="out.txt"),
    ]
    values = [12.345678, [1500, -2.25 + 0.5j, np.nan], [0.45, 1234.5]]

    def trial(random):
        printed, written = (mutated_text(random, TEXT, WORDS) for _ in range(2))
        tokens = tokens_of(printed)
        assert len(tokens) <= 4 * len(printed) and (tokens.half_units >= 0).all()
        assert len(findings(sites, values, printed, {"out.txt": written})) == len(sites)

    fuzz(trial, 150)


def test_a_table_is_found_in_any_layout_unless_a_number_is_wrong(fuzz):
    def trial(random):
        table = [random.choice((-1, 1)) * random.uniform(k + 0.1, k + 0.9) for k in range(6)]
        slip = random.choice((None, *range(len(table))))
        printed = "The table, in full:\n" + "".join(
            random.choice(FORMATS).format(x * (1.01 if k == slip else 1)) + random.choice(FILLERS)
            for k, x in enumerate(table)
        )
        (found,) = findings([Site("a", "the table", 1)], [table], printed)
        assert (found.outcome.agrees and not found.outcome.unchecked) == (slip is None), printed

    fuzz(trial, 150)
