"""Figures, in matplotlib."""

import ast

from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.trees import build

_SERIES = {name: name for name in ("plot", "semilogx", "semilogy", "loglog")} | {"line": "plot"}


def _pyplot(name: str, args: list[ast.expr]) -> list[ast.stmt]:
    return [ast.Expr(build(f"plt.{name}(args)", args=args))]


def _series(call: Call) -> Lowered:
    data = []
    for term in call.args:
        if term.family != "text":
            data.append(term)
        elif not isinstance(term.code, ast.Constant) or len(str(term.code.value)) > 4:
            break
    if len(data) == 1 and data[0].kind.complex:
        data = [data[0].becomes("a.real"), data[0].becomes("a.imag")]
    pairs = ([term.code for term in data[k : k + 2]] for k in range(0, len(data), 2))
    return [line for pair in pairs for line in _pyplot(_SERIES[call.name], pair)]


def _points(call: Call) -> Lowered:
    data = [term.code for term in call.args[:2] if term.family == "number"]
    if len(data) == 1:
        data.insert(0, build("np.arange(1, np.size(a) + 1)", a=data[0]))
    return _pyplot(call.name, data)


def _label(call: Call) -> Lowered:
    return _pyplot(call.name, [call.args[0].code])


def _subplot(call: Call) -> Lowered:
    return _pyplot("subplot", [build("int(a)", a=term.code) for term in call.args])


BUILTINS = (
    *(special(name, _series) for name in _SERIES),
    *(special(name, _points) for name in ("scatter", "stem", "bar")),
    *(special(name, _label) for name in ("title", "xlabel", "ylabel")),
    special("subplot", _subplot),
    special("figure", lambda call: _pyplot("figure", [])),
    special("close", lambda call: _pyplot("close", [build("'all'")])),
    special("hold", lambda call: []),
    *(
        special(name, lambda call: [])
        for name in "mesh surf contour contourf pcolor waterfall imagesc fill plot3 contour3 spy fplot image imshow scatter3 surfl".split()
    ),
)
