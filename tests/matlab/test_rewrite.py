from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit, apply_edits, entry_edit, split_local_functions


def printed_by(run):
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_insertions_keep_their_order():
    edits = [Edit(0, 1, "x"), Edit(0, 0, "f("), Edit(0, 0, "g("), Edit(1, 1, ")"), Edit(2, 2, ")")]
    assert apply_edits("ab", edits) == "f(g(x)b)"


def test_local_functions_keep_their_lines():
    text = "x = 1;\nfunction f\nend\nfunction g, end\nfunction g, end\ny = 2;"
    script, functions = split_local_functions(parse(text))
    assert functions == {"f": "\nfunction f\nend\n"}
    assert [line.strip() for line in script.split("\n")][:4] == [
        "x = 1;",
        "",
        "",
        "function g, end",
    ]


def test_the_entry_statement_runs_first(tmp_path, bare_octave):
    shapes = [
        "function NAME",
        "function NAME() end",
        "function [y, ...\n z] = NAME(a, ...\n b) % help",
        "function NAME(x) disp(0); end",
        "function NAME\n% help\ndisp 0\nfunction other\ndisp 1",
        "function NAME(x)\narguments\nx\nend\nend",
        "function NAME(x)\narguments\nx\nend\ndisp(0)\nend",
    ]
    for at, shape in enumerate(shapes):
        text = shape.replace("NAME", f"f{at}")
        edited = apply_edits(text, [entry_edit(parse(text), "disp(7)")])
        assert edited.count("\n") == text.count("\n")
        (tmp_path / f"f{at}.m").write_text(edited)
    printed = printed_by(bare_octave("--eval", "f0; f1; f2; f3; f4; f5(1); f6(1);", cwd=tmp_path))
    assert "".join(printed.split()) == "7777070770"
