"""Figures, in matplotlib."""

from mparity.translate.builtins.plotting import (
    axes,
    charts,
    colours,
    curves,
    fields,
    figures,
    handles,
    labels,
)

BUILTINS = tuple(
    builtin
    for topic in (curves, charts, fields, figures, axes, labels, colours, handles)
    for builtin in topic.BUILTINS
)
