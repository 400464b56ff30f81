"""Strings and printing."""

import ast
import re
from dataclasses import replace
from functools import partial, reduce

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name
from mparity.translate.builtins import strings
from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, each, special
from mparity.translate.builtins.formatting import formatted, printing
from mparity.translate.builtins.function_names import example_of, search_for_name, test_of_name
from mparity.translate.builtins.signatures import word_fits
from mparity.translate.builtins.strings import of_texts
from mparity.translate.kinds import ROW, kind_of
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.terms import natural
from mparity.translate.trees import UntranslatableError, build, number_of

# Named groups, word anchors, POSIX classes and dynamic parts, which Python writes otherwise.
_FOREIGN_PATTERN = re.compile(r"\(\?<\w|\\[<>o]|\[:\w+:\]|\(\?[?@]|\$\{")
_LABELS = ("title", "subtitle", "sgtitle", "xlabel", "ylabel", "zlabel", "legend", "text")
_REGEXP = {
    "'match'": "[found[0] for found in re.finditer(b, a)]",
    "'match' 'once'": 'next((found[0] for found in re.finditer(b, a)), "")',
    "'tokens'": "[list(found.groups() or [found[0]]) for found in re.finditer(b, a)]",
    "'split'": "re.split(b, a)[:: re.compile(b).groups + 1]",
}


def _writing(stream: ast.expr, text: ast.expr) -> ast.stmt:
    """Streams 1 and 2 are the screen."""
    if number_of(stream) in (1, 2):
        return printing(text)
    return ast.Expr(build("a.write(b)", a=stream, b=text))


def _fprintf(call: Call) -> Lowered:
    if call.kinds or not call.args:
        return None
    first, *rest = call.args
    if first.family != "number":
        return [printing(formatted(call, call.args))]
    return [_writing(first.code, formatted(call, rest))]


def _sprintf(call: Call) -> Lowered:
    return natural(formatted(call, call.args), call.result or kind_of("char", ROW))


def _disp(call: Call) -> Lowered:
    if call.kinds or len(call.args) != 1:
        return None
    return [ast.Expr(build("print(a)", a=call.args[0].code))]


def _puts(call: Call) -> Lowered:
    """The text is no template."""
    if call.kinds or not call.args or not word_fits("t", call.args[-1]):
        return None
    *streams, text = (term.code for term in call.args)
    return [_writing(streams[0], text) if streams else printing(text)]


def _strcat(call: Call) -> Lowered:
    """It drops the blanks at the end of each part, unless one of them is a string."""
    if not all(word_fits("t", term) for term in call.args):
        return None
    parts = (
        term.code
        if call.result.is_string
        else ast.Constant(text.rstrip())
        if (text := call.text(k))
        else build("a.rstrip()", a=term.code)
        for k, term in enumerate(call.args)
    )
    return natural(reduce(lambda a, b: build("a + b", a=a, b=b), parts), call.result)


def _in_a_label(call: Call) -> Lowered:
    """There a digit more or less is no matter, so Python's own format serves."""
    if len(call.args) != 1 or not word_fits("s:real", call.args[0]) or call.args[0].is_integer:
        return None
    if not any(label.start < call.span.start < label.end for label in _labels(call.scope)):
        return None
    plain = replace(call, name="sprintf", nodes=(n.String("%.5g"), *call.nodes))
    return natural(formatted(plain, plain.args), call.result or kind_of("char", ROW))


@once_per_scope
def _labels(scope: Scope) -> list[n.Span]:
    calls = (node for node in n.walk(*scope.body) if isinstance(node, n.Apply))
    return [node.span for node in calls if root_name(node) in _LABELS]


def _check_pattern(call: Call) -> None:
    texts = (text for term in call.args[1:3] for text in term.kind.texts)
    if any(map(_FOREIGN_PATTERN.search, texts)):
        raise UntranslatableError("Python writes this regular expression in another way")


def _regexprep(call: Call) -> Lowered:
    _check_pattern(call)
    replacement = call.text(2)
    if len(call.args) != 3 or replacement is None or not all(word_fits("t", t) for t in call.args):
        return None
    written = re.sub(r"\\\$|\$(\d)", lambda m: rf"\g<{m[1]}>" if m[1] else "$", replacement)
    text, pattern, _ = (term.code for term in call.args)
    return natural(build("re.sub(b, c, a)", a=text, b=pattern, c=written), call.result)


def _regexp(call: Call) -> Lowered:
    _check_pattern(call)
    template = _REGEXP.get(" ".join(f"'{call.text(k)}'" for k in range(2, len(call.nodes))))
    if not template or len(call.kinds) > 1 or not word_fits("t", call.args[0]):
        return None
    return natural(build(template, a=call.args[0].code, b=call.args[1].code), call.result)


def _comparisons(name: str, fold: str) -> tuple[Form, ...]:
    return (
        Form(
            "t t",
            f"a{fold} == b{fold}",
            rank=0,
            example=f"y = {name}('ab', 'ab'), z = {name}('ab', 'AB')",
        ),
        Form("L t", f"np.array([item{fold} == b{fold} for item in a])", rank=1),
        Form("t L", f"np.array([item{fold} == a{fold} for item in b])", rank=1),
        Form("x:seen t", "False", rank=0),
    )


def _of_letters(name: str, method: str) -> tuple[Form, ...]:
    template = f"np.array([letter.{method}() for letter in a], dtype=bool)"
    return (Form("t", template, rank=1, example=f"y = {name}('a B,1')"),)


BUILTINS = (
    *strings.BUILTINS,
    special(
        "fprintf",
        _fprintf,
        r"x = 2.5, fprintf('%5.2f and %d\n', x, 3); fprintf('%g ', [1 2 3]); fprintf('\n')",
        r"x = 1e7, fprintf(1, '%d|%-+8.2e|%05d|%-6s|%d|%d\n', x, x, 42, 'ab', x > 1, x / 3e7)",
        r"x = [1 2.5; NaN -Inf], fprintf('%d, %6.2f\n', x'); fprintf('%s=%x;', 'a', 255, 'b')",
    ),
    special("printf", _fprintf, r"x = 2.5, printf('%e\n', x)"),
    special(
        "sprintf",
        _sprintf,
        r"x = 2.5; s = sprintf('%5.2f%%, %s and %d\n', x, 'it', 3), t = sprintf('%g,', [1 2.5])",
        r"s = sprintf('%d,', 'ab'), t = sprintf('%s|%c', 72, 'x'), u = sprintf('a%db\\n', [])",
        r"s = sprintf('%*d|%.2s|%5.3d', 4, 7, 'abc', 2), f = '%ld\t'; t = sprintf(f, 1e10)",
    ),
    special("puts", _puts, r"""x = 2.5, puts("100%d\n"); printf('.')"""),
    special("fputs", _puts, "x = 2.5, fputs(stdout, 'a%s'); printf('.')"),
    *(special(name, _disp, f"x = 2.5, {name}(x)") for name in ("disp", "display")),
    special(
        "num2str",
        _in_a_label,
        forms=(
            Form("t", "a"),
            Form("s:integer", "f'{a}'", example="y = num2str(12)"),
            Form("s:real n", "f'{a:.{b}g}'"),
            Form("s t", "sprintf(b, a).strip()", example="y = num2str(2.5, '%8.3f')"),
            Form(
                "s",
                "num2str(a)",
                example="y = num2str(123.456789), z = num2str(-1e-7), u = num2str(NaN), "
                "v = num2str(1.5 - 2i), w = num2str(true)",
            ),
            Form(
                "r:real", "num2str(a)", example="y = num2str([1 20 300]), z = num2str([0.5 12.25])"
            ),
        ),
    ),
    builtin(
        "int2str",
        Form("s:integer", "f'{a}'", example="y = int2str(12)"),
        Form("s", "f'{int(round_half_away(a))}'", example="y = int2str(2.5), z = int2str(-7.2)"),
    ),
    builtin(
        "mat2str", Form("M:double:real", "mat2str(a)"), Form("M:double:real n", "mat2str(a, b)")
    ),
    builtin(
        "str2double",
        Form("t", "str2double(a)", rank=0, example="y = str2double(' 1.5e2'), z = str2double('x')"),
    ),
    builtin(
        "dec2bin", Form("n", "f'{a:b}'"), Form("n n", "f'{a:0{b}b}'", example="y = dec2bin(5, 8)")
    ),
    builtin("bin2dec", Form("t", "int(a, 2)", integers=(0,), example="y = bin2dec('101')")),
    builtin("dec2hex", Form("n", "f'{a:X}'", example="y = dec2hex(255)")),
    special(
        "strcmp",
        partial(test_of_name, helper="is_named"),
        example_of(
            "twoFold", "y = strcmp(func2str(f), 'twoFold'), z = strcmp(func2str(g), 'twoFold')"
        ),
        forms=_comparisons("strcmp", ""),
    ),
    builtin("strcmpi", *_comparisons("strcmpi", ".lower()")),
    builtin(
        "strncmp",
        Form(
            "t t n",
            "min(len(a), len(b)) >= c and a[:c] == b[:c]",
            example="y = strncmp('abc', 'abd', 2), z = strncmp('ab', 'ac', 2)",
        ),
    ),
    *each("lower upper", Form("t", "a.NAME()"), Form("L", "[item.NAME() for item in a]")),
    *(builtin(f"to{case}", Form("t", f"a.{case}()")) for case in ("lower", "upper")),
    builtin("strtrim", Form("t", "a.strip()"), Form("L", "[item.strip() for item in a]")),
    builtin("deblank", Form("t", "a.rstrip()")),
    builtin("blanks", Form("n", '" " * a')),
    builtin("newline", Form("", r'"\n"')),
    builtin(
        "char",
        Form("t", "a"),
        Form("n", "chr(a)", example="y = char(65)"),
        Form("N:row", '"".join(map(chr, a))', example="y = char([72 105])"),
    ),
    special(
        "strcat", _strcat, "x = 'b '; y = strcat('a', strtrim(x), ' c')", 'y = strcat("a ", "b")'
    ),
    builtin("strrep", *of_texts("t t", "a.replace(b, c)", "strrep(TEXT, '-', '+')")),
    special(
        "contains",
        partial(test_of_name, helper="mentions"),
        example_of(
            "twiceIt", "y = contains(func2str(f), 'ceIt'), z = contains(func2str(g), 'other')"
        ),
        forms=tuple(of_texts("t", "b in a", "contains(TEXT, '-c')", gives_numbers=True)),
    ),
    special(
        "strfind",
        search_for_name,
        example_of("doubleUp", "y = 0; if strfind(func2str(g), 'doubleUp'), y = 1; end; y = y"),
        forms=(
            Form(
                "t t",
                "np.flatnonzero([a.startswith(b, k) for k in range(len(a))]) + 1",
                integers=(0,),
                rank=1,
                example="y = strfind('aaab', 'aa'), z = strfind('a', 'b')",
            ),
        ),
    ),
    builtin(
        "strsplit",
        Form("t", 're.split(" +", a)'),
        Form(
            "t t", 're.split("(?:" + re.escape(b) + ")+", a)', example="y = strsplit('a||b|', '|')"
        ),
    ),
    builtin("strjoin", Form("L", '" ".join(a)'), Form("L t", "b.join(a)")),
    builtin(
        "strtok",
        Form("t", "strtok(a)[0]"),
        Form("t t", "strtok(a, b)[0]"),
        Form("t", "strtok(a)", outputs=2),
        Form(
            "t t",
            "strtok(a, b)",
            outputs=2,
            example="[y, z] = strtok(',a;b', ',;'), [u, v] = strtok('ab', ',')",
        ),
    ),
    special("regexprep", _regexprep, r"y = regexprep('a12 b3', '([a-z])(\d+)', '$2-$1')"),
    special(
        "regexp",
        _regexp,
        *(
            rf"y = regexp('a12 b3', '([a-z])(\d+)', {', '.join(words.split())})"
            for words in _REGEXP
        ),
    ),
    builtin("isspace", *_of_letters("isspace", "isspace")),
    builtin("isletter", *_of_letters("isletter", "isalpha")),
    builtin("isdigit", *_of_letters("isdigit", "isdigit")),
)
