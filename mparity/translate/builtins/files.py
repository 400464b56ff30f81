"""Reading and writing files."""

import ast
import re
from functools import cache
from pathlib import Path, PurePosixPath

from scipy.io import loadmat

from mparity.matlab import nodes as n
from mparity.matlab.names import scope_nodes
from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, each, special
from mparity.translate.terms import Term, at_rank, firm, known, natural
from mparity.translate.trees import UntranslatableError, assign, authored, build, number_of
from mparity.translate.typed import Web
from mparity.translate.variables import stored, whole_variable

_DELIMITERS = {"comma": ",", "space": " ", "tab": "\t", r"\t": "\t", "semi": ";", "bar": "|"}


@cache
def _is_mat_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6) == b"MATLAB"


@cache
def variables_in(path: Path) -> tuple[str, ...]:
    """The variables that a bare `load` of this file creates."""
    if not _is_mat_file(path):
        return (path.stem,) if path.stem.isidentifier() else ()
    try:
        return tuple(name for name in loadmat(path) if not name.startswith("__"))
    except (ValueError, NotImplementedError, OSError, TypeError):
        return ()


def _file_of(call: Call) -> tuple[ast.expr, Path]:
    name = call.args[0]
    for text in sorted(name.kind.texts):
        for spelled in (text, f"{text}.mat"):
            if path := call.scope.data.get(spelled.removeprefix("./")):
                return (
                    ast.Constant(spelled) if isinstance(name.code, ast.Constant) else name.code
                ), path
    raise UntranslatableError("its file was not found, so what it holds is unknown")


def _start_of(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(10_000)


def _table(name: ast.expr, path: Path, rows_before: int = 0) -> ast.expr:
    start = _start_of(path).split("\n", rows_before)[-1]
    delimiter = re.search(r"^[^%#\n]*?([,;]) *[-+.\d]", start, re.M)
    options = f", delimiter={delimiter[1]!r}" if delimiter else ""
    options += ', comments=("%", "#")' if "%" in start else ""
    options += f", skiprows={rows_before}" if rows_before else ""
    return build(f"np.loadtxt(a{options})", a=name)


def _load(call: Call) -> Lowered:
    name, path = _file_of(call)
    chosen = [call.text(k) for k in range(1, len(call.nodes))]
    if not all(text and (text.isidentifier() or text in ("-ascii", "-mat")) for text in chosen):
        return None
    if not _is_mat_file(path) and call.kinds:
        return natural(_table(name, path), call.result)
    contents = build(
        "scipy.io.loadmat(a, squeeze_me=True, mat_dtype=True, struct_as_record=False)", a=name
    )
    if call.kinds:
        fields = 'SimpleNamespace(**{k: v for k, v in a.items() if not k.startswith("__")})'
        return natural(build(fields, a=contents), call.result)
    scope = call.scope
    statement = next(
        s
        for s in scope_nodes(scope.body)
        if isinstance(s, n.ExprStmt) and getattr(s.value, "args", None) is call.nodes
    )
    webs = [
        web
        for variable in variables_in(path)
        if (variable in chosen or not set(chosen) - {"-ascii", "-mat"})
        and (web := scope.webs.of(statement, variable))
        and (web.is_read)
    ]
    if not _is_mat_file(path):
        return [assign(authored(web.name), _table(name, path)) for web in webs]
    holder = authored(scope.fresh_name("data"))
    values = (_loaded(holder, web) for web in webs)
    return [
        assign(holder, contents),
        *(
            assign(authored(web.name), stored(web, value))
            for web, value in zip(webs, values, strict=True)
        ),
    ]


def _delimiter(call: Call, start: int) -> str | None:
    option = call.options(start).get("delimiter")
    given = getattr(option.code, "value", None) if option else ""
    return _DELIMITERS.get(given, given) if isinstance(given, str) else None


def _readmatrix(call: Call) -> Lowered:
    """The lines before the first that starts with a number are a heading."""
    options, delimiter = call.options(1), _delimiter(call, 1)
    if options.keys() - {"delimiter", "numheaderlines"} or delimiter is None:
        return None
    name, path = _file_of(call)
    lines = _start_of(path).splitlines()
    heading = next((k for k, line in enumerate(lines) if re.match(r"\s*[-+.]*\d", line)), None)
    skipped = number_of(count.code) if (count := options.get("numheaderlines")) else heading
    if not isinstance(skipped, int):
        return None
    delimiter = delimiter or next((mark for mark in ";\t," if mark in lines[skipped]), "")
    keywords = f", delimiter={delimiter!r}" * bool(delimiter.strip(" "))
    keywords += f", skip_header={skipped}" * bool(skipped)
    keywords += ', encoding="utf-8-sig"' * path.read_bytes().startswith(b"\xef\xbb\xbf")
    return natural(build(f"np.genfromtxt(a{keywords})", a=name), call.result)


def _writematrix(call: Call) -> Lowered:
    if len(call.args) < 2 or call.options(2).keys() - {"delimiter"}:
        return None
    return _writing_table(call.args[1], call.args[0], "%.15g", _delimiter(call, 2))


def _dlmwrite(call: Call) -> Lowered:
    """Also `csvwrite`. By default it writes Octave's sixteen digits, and not MATLAB's five."""
    if len(call.args) < 2:
        return None
    file, matrix = call.args[:2]
    if len(call.args) == 3 and call.name == "dlmwrite":
        mark = call.text(2) or ""
        options, delimiter = {}, _DELIMITERS.get(mark, mark if len(mark) == 1 else None)
    else:
        options, delimiter = call.options(2), _delimiter(call, 2)
    if options.keys() - {"delimiter", "precision"}:
        return None
    given = options.get("precision")
    match getattr(given.code, "value", None) if given else 16:
        case int(digits):
            return _writing_table(file, matrix, f"%.{digits}g", delimiter)
        case str(layout) if re.fullmatch(r"%\d*(\.\d+)?[efg]", layout):
            return _writing_table(file, matrix, layout, delimiter)
    return None


def _writing_table(file: Term, values: Term, layout: str, delimiter: str | None) -> Lowered:
    matrix = firm(known(values))
    if delimiter is None or matrix.family != "number" or matrix.kind.complex:
        return None
    table = matrix if matrix.is_column else at_rank(matrix, 2)
    template = "np.savetxt(file, a, fmt=layout, delimiter=mark)"
    code = build(template, file=file.code, a=table.code, layout=layout, mark=delimiter or ",")
    return [ast.Expr(code)]


def _loaded(contents: ast.expr, web: Web) -> Term:
    template = "dense(a[name])" if web.kind.was_sparse else "a[name]"
    return natural(build(template, a=contents, name=web.name), web.kind)


def _read_table(call: Call) -> Lowered:
    """`dlmread` has a delimiter, which the file shows too, before the first row and column."""
    corner = [number_of(term.code) for term in call.args[1 + (call.name == "dlmread") :]]
    if call.result.family != "number":
        return None
    match corner:
        case []:
            return natural(_table(*_file_of(call)), call.result)
        case [int(rows), 0] if call.name != "importdata":
            return natural(_table(*_file_of(call), rows), call.result)
    return None


def _save(call: Call) -> Lowered:
    file, *names = (call.text(k) or "" for k in range(len(call.nodes)))
    if not names or not all(map(str.isidentifier, names)):
        return None
    values = []
    for name in names:
        webs = call.scope.webs.called(name)
        if len(webs) != 1:
            raise UntranslatableError(f"it is not clear which value of {name} is saved")
        value = whole_variable(webs[0])
        values.append(at_rank(firm(value), 2).code if value.is_column else value.code)
    contents = ast.Dict([ast.Constant(name) for name in names], values)
    path = ast.Constant(file if Path(file).suffix else f"{file}.mat") if file else _mat_name(call)
    return [ast.Expr(build("scipy.io.savemat(a, b)", a=path, b=contents))]


def _mat_name(call: Call) -> ast.expr:
    """A name that is computed."""
    name = call.args[0]
    if name.kind.texts and all(Path(text).suffix for text in name.kind.texts):
        return name.code
    return build("str(Path(a).with_suffix(Path(a).suffix or '.mat'))", a=name.code)


def _open(call: Call) -> Lowered:
    """A source is opened in the editor, which a port has none of."""
    return [] if not call.kinds and Path(call.text(0) or "").suffix in (".m", ".mlx") else None


def _fclose(call: Call) -> Lowered:
    if call.kinds or call.args[0].family != "number":
        return None
    return [ast.Expr(build("a.close()", a=call.args[0].code))]


def _fullfile(call: Call) -> Lowered:
    parts = [getattr(term.code, "value", None) for term in call.args]
    if all(isinstance(part, str) for part in parts):
        return natural(ast.Constant(PurePosixPath(*map(str, parts)).as_posix()), call.result)
    return natural(build("str(Path(parts))", parts=[t.code for t in call.args]), call.result)


def _reading(signature: str, template: str, file: str, reads: str, rank: int | None = None) -> Form:
    example = f"f = fopen('{file}'); {reads}, fclose(f);"
    return Form(signature, template, rank=rank, example=example)


def _opening(mode: str) -> Form:
    writes = "fprintf(f, '%d and %s', 1, 'two');" if mode[0] != "r" else ""
    name = "words.txt" if mode[0] == "r" else f"written_{mode}.out"
    example = f"f = fopen('{name}', '{mode}'); {writes} fclose(f); y = fileread('{name}')"
    return Form(f"t '{mode}'", f"open(a, {mode.removesuffix('t')!r})", rank=0, example=example)


_OPENED = "y = fgetl(f), z = [f < 0, f == -1, 2 < f]"
_LINES = "y = ''; t = fgetl(f); while ischar(t), y = [y t '|']; t = fgetl(f); end; y = y"

BUILTINS = (
    special(
        "load",
        _load,
        "y = load('numbers.txt'), z = load('numbers.csv')",
        "load('arrays.mat'); y = Q * p + r",
        "load numbers.txt\ny = numbers",
        "s = load('arrays'), r = 1; load('arrays.mat', 'p'); y = p + r",
    ),
    special(
        "save",
        _save,
        "v = [1.5; 2]; save('saved.mat', 'v'); s = load('saved.mat'); y = s.v",
        "v = [4; 5.5]; t = 'saved.mat'; save(t, 'v'); s = load('saved.mat'); y = s.v",
    ),
    special("csvread", _read_table, "y = csvread('numbers.csv'), z = csvread('titled.csv', 1, 0)"),
    special(
        "dlmread", _read_table, "y = dlmread('numbers.csv'), z = dlmread('titled.csv', ',', 1, 0)"
    ),
    special(
        "readmatrix",
        _readmatrix,
        "y = readmatrix('titled.csv'), z = readmatrix('numbers.txt', 'NumHeaderLines', 1), "
        "w = readmatrix('numbers.csv', 'Delimiter', 'comma')",
    ),
    special(
        "writematrix",
        _writematrix,
        "writematrix([1 2.5; 3 4], 'numbers_out.csv'); y = fileread('numbers_out.csv'), "
        "writematrix([1 pi], 'row.txt', 'Delimiter', 'tab'); z = fileread('row.txt')",
    ),
    special("csvwrite", _dlmwrite, "csvwrite('out.csv', [1 2.5; 3 4]); y = fileread('out.csv')"),
    special(
        "dlmwrite",
        _dlmwrite,
        "dlmwrite('out.txt', [1; 2.5], ';'); y = fileread('out.txt'), "
        "dlmwrite('out.txt', [1 pi], 'precision', 8); z = fileread('out.txt'), "
        r"dlmwrite('out.txt', [1 pi], 'delimiter', '\t', 'precision', '%6.2f'); "
        "w = fileread('out.txt')",
    ),
    special("importdata", _read_table, "y = importdata('numbers.csv')"),
    builtin(
        "imread",
        Form("t", "imread(a)", example="y = imread('picture.bmp'), z = imread('picture.png')"),
    ),
    builtin(
        "fileread",
        Form(
            "t", 'Path(a).read_text(errors="surrogateescape")', example="y = fileread('words.txt')"
        ),
    ),
    builtin(
        "fopen",
        _reading("t", 'open(a, errors="surrogateescape")', "words.txt", _OPENED, 0),
        *map(_opening, ("r", "rt", "w", "wt", "w+", "a")),
    ),
    special("fclose", _fclose, "f = fopen('words.txt'); y = fgetl(f), fclose(f);"),
    builtin("fgetl", _reading("s", "fgetl(a)", "words.txt", _LINES)),
    builtin("fgets", _reading("s", "a.readline() or -1", "words.txt", "y = fgets(f)")),
    builtin(
        "feof",
        _reading(
            "s", "is_at_end(a)", "words.txt", "y = ~feof(f), t = fscanf(f, '%c'); z = ~feof(f)", 0
        ),
    ),
    builtin(
        "fscanf",
        _reading("s '%c'", "a.read()", "words.txt", "y = fscanf(f, '%c')"),
        _reading("s '%c' s:infinite", "a.read()", "words.txt", "y = fscanf(f, '%c', Inf)"),
        _reading("s '%s' 1", "next_word(a)", "words.txt", "y = fscanf(f, '%s', 1)"),
        *(
            form
            for letter in "dfg"
            for form in (
                _reading(
                    f"s '%{letter}' 1",
                    "float(next_word(a))",
                    "counts.txt",
                    f"y = fscanf(f, '%{letter}', 1)",
                    0,
                ),
                _reading(
                    f"s '%{letter}'",
                    "np.array(a.read().split(), dtype=float)",
                    "counts.txt",
                    f"y = fscanf(f, '%{letter}')",
                    1,
                ),
            )
        ),
    ),
    special("open", _open, "open examples.m\ny = 2.5"),
    *each(
        "matlab.project.rootProject matlab.project.currentProject currentProject",
        Form("", "project_of(DATA_DIR)", rank=0, example="p = NAME(); y = ischar(p.RootFolder)"),
    ),
    builtin("stdout", Form("", "1", integers=(0,), rank=0)),
    builtin("stderr", Form("", "2", integers=(0,), rank=0)),
    special(
        "fullfile",
        _fullfile,
        "y = fullfile('data', 'set', 'one.txt'), t = 'a'; z = fullfile(t, 'b')",
    ),
)
