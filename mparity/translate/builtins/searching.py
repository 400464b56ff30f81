"""Sorting, finding, and sets."""

from mparity.translate.builtins.entries import Form, builtin

_BY_SIZE = "np.lexsort((np.angle(a), np.abs(a)))"
_BY_ROWS = "np.lexsort(a.T[::-1])"


def _ordered(signature: str, values: str, order: str, rank: int, example: str = "") -> Form:
    return Form(signature, values, (f"{order} + 1",), integers=(1,), rank=rank, example=example)


def _sorts(array: str, dimension: str, axis: str, rank: int) -> list[Form]:
    values, order = f"np.sort(a{axis})", f'np.argsort(a{axis}, kind="stable")'
    falling = f"np.flip({values}{axis})" if axis else f"{values}[::-1]"
    down = f"{dimension} 'descend'"

    def example(numbers: str) -> str:
        given = numbers.replace(";", "") if rank == 1 else numbers
        return f"[y, k] = sort({', '.join([given, *down.split()])})"

    return [
        _ordered(f"{array}:real {dimension}", values, order, rank),
        _ordered(f"{array}:real {dimension} 'ascend'", values, order, rank),
        # MATLAB puts NaN first.
        _ordered(
            f"{array}:real:nan {down}",
            falling,
            f"np.lexsort((-a, ~np.isnan(a)){axis})",
            rank,
            example("[2 NaN 1; 2 0.5 NaN]"),
        ),
        # The negative of an integer may wrap around.
        _ordered(
            f"{array}:int {down}",
            falling,
            order.replace("(a", "(-a.astype(float)"),
            rank,
            example("uint8([2 0 1; 2 200 0])"),
        ),
        _ordered(f"{array}:real {down}", falling, order.replace("(a", "(-a"), rank),
    ]


def _found(signature: str, template: str) -> Form:
    example = f"y = find([0 1.5 0; 2 0 3]{signature[1:].replace(' n', ' 2').replace(' ', ', ')})"
    return Form(signature, template, integers=(0,), rank=1, example=example)


def _of_sets(function: str, operator: str) -> tuple[Form, ...]:
    return (
        Form("V:real V:real", f"np.{function}(a, b)", rank=1, keeps_integers=True),
        Form("L L", f"sorted(set(a) {operator} set(b))"),
    )


BUILTINS = (
    builtin(
        "sort",
        Form("t", '"".join(sorted(a))'),
        Form("L", "sorted(a)"),
        _ordered("v:complex", f"a[{_BY_SIZE}]", _BY_SIZE, 1),
        *_sorts("v", "", "", 1),
        *_sorts("m", "", ", axis=FIRST", 2),
        *_sorts("M", "1", ", axis=0", 2),
        *_sorts("M", "2", ", axis=1", 2),
    ),
    builtin(
        "sortrows",
        Form("M:real", f"a[{_BY_ROWS}]", (f"{_BY_ROWS} + 1",), integers=(1,), rank=(2, 1)),
        Form(
            "M:real N",
            "a[row_order(a, b)]",
            ("row_order(a, b) + 1",),
            integers=(1,),
            rank=(2, 1),
            example="[y, k] = sortrows([1 5; 2 3; 1 7.5], [1 -2]), z = sortrows(y, 2)",
        ),
    ),
    builtin("issorted", Form("v:real", "np.all(a[:-1] <= a[1:])", rank=0)),
    builtin(
        "find",
        _found("V", "np.flatnonzero(a) + 1"),
        _found("V n", "np.flatnonzero(a)[:b] + 1"),
        _found("V n 'first'", "np.flatnonzero(a)[:b] + 1"),
        _found("V n 'last'", "np.flatnonzero(a)[-b:] + 1"),
        Form(
            "M",
            "np.nonzero(a.T)[1] + 1",
            ("np.nonzero(a.T)[0] + 1", "a.T[a.T != 0]"),
            integers=(0, 1),
            rank=1,
            example="[i, j, v] = find([0 1.5 0; 2 0 3]), [k, m] = find([0 1 1] > 0)",
        ),
    ),
    builtin("nonzeros", Form("V", "a[a != 0]", rank=1, example="y = nonzeros([0 1.5; 2 0])")),
    builtin(
        "unique",
        Form("L", "sorted(set(a))"),
        Form("t", '"".join(sorted(set(a)))'),
        Form(
            "V:real:nan", "np.unique(a, equal_nan=False)", rank=1, example="y = unique([NaN 1 NaN])"
        ),
        Form(
            "V:real",
            "np.unique(a)",
            ("np.unique_all(a).indices + 1", "np.searchsorted(np.unique(a), a) + 1"),
            integers=(1, 2),
            keeps_integers=True,
            rank=1,
            # Of equal elements, older versions of Octave name the last, and MATLAB the first.
            example="[y, ~, j] = unique([3 1.5 3 2]), [z, i] = unique([3 1.5 2])",
        ),
        Form(
            "M:real 'rows'",
            "np.unique(a, axis=0)",
            rank=2,
            example="y = unique([2 1; 1 3; 2 1], 'rows')",
        ),
        Form(
            "V:real 'stable'",
            "a[np.sort(np.unique_all(a).indices)]",
            rank=1,
            example="y = unique([3 1.5 3 2], 'stable')",
        ),
    ),
    builtin(
        "ismember",
        Form("t L", "a in b", rank=0, example="y = ismember('fig', {'fig', 'plum'})"),
        Form("L L", "np.isin(a, b)", rank=1),
        Form("s V", "a in b", rank=0, example="y = ismember(2, [1 2]), z = ismember(3, [1 2])"),
        Form("x V", "np.isin(a, b)", example="y = ismember([1 2; 3 4], [4 1])"),
        Form(
            "x V",
            "np.isin(a, b)",
            ("np.isin(a, b) * (np.argmax(np.equal.outer(a, b), axis=-1) + 1)",),
            integers=(1,),
            example="[y, k] = ismember([3 5; 1 3], [3 1 3])",
            is_matlabs=True,
        ),
    ),
    builtin("union", *_of_sets("union1d", "|")),
    builtin("intersect", *_of_sets("intersect1d", "&")),
    builtin("setdiff", *_of_sets("setdiff1d", "-")),
    builtin("setxor", *_of_sets("setxor1d", "^")),
    builtin(
        "accumarray",
        Form(
            "I:column 1",
            "np.bincount(a)",
            integers=(0,),
            rank=1,
            example="y = accumarray([1; 3; 1], 1)",
        ),
        Form(
            "I:column v:real:vector",
            "np.bincount(a, b)",
            rank=1,
            example="y = accumarray([1; 3; 1], [2; 4.5; 1])",
        ),
    ),
)
