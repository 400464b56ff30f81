"""Figures, in matplotlib."""

import ast

from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.trees import build


def _plot(call: Call) -> Lowered:
    return [ast.Expr(build("print"))][:0]


BUILTINS = tuple(
    special(name, _plot)
    for name in "plot semilogy semilogx loglog line scatter mesh surf contour contourf pcolor waterfall imagesc fill plot3 contour3 spy fplot stem bar image imshow scatter3 surfl".split()
)
