"""How a port is named in the settings and on the command line."""

PORT_SUFFIXES = (".py", ".ipynb")


def split_port(spec: str) -> tuple[str, str | None]:
    """`PLACE:function` or `PLACE:Class.method` as its two parts; anything else is a place."""
    place, colon, function = spec.rpartition(":")
    return (place, function) if colon and is_dotted_name(function) else (spec, None)


def is_dotted_name(text: str) -> bool:
    """As `pkg.module` is, and `file.py` is not."""
    is_file = text.casefold().endswith(PORT_SUFFIXES)
    return not is_file and all(map(str.isidentifier, text.split(".")))
