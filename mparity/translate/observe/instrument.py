"""A copy of a file that reports the class and shape of everything that it computes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from mparity.matlab import nodes as n
from mparity.matlab.arguments import GIVEN, options_of
from mparity.matlab.branches import blocks_of, tests_of
from mparity.matlab.names import root_name
from mparity.matlab.rewrite import Edit, apply_edits
from mparity.matlab.usage import literal_inputs
from mparity.translate.argument_blocks import holder_of, keyword_of, reading_of
from mparity.translate.profile import Place, Role, parameter, place_of

# For the place of an `if` or a `switch`: its branches, counted from 1, that are to be forced.
Forced = Mapping[Place, Sequence[int]]

_NEVER_WRAPPED = (n.Number, n.String, n.Colon, n.End, n.Ignored, n.Handle, n.InlineAssign)
_PARTS = (n.Apply, n.Brace, n.Field)
_LOOPS = (n.For, n.While, n.DoUntil)
_MAY_CLEAR = {"clear", "clearvars", "eval", "evalc", "run"}


@dataclass(frozen=True, eq=False)
class _Context:
    """Where a block stands. What runs often is watched ever more rarely."""

    runs_often: bool = False
    # The variables that count down a loop's passes to its next look. A call would cost far more.
    waits: list[str] | None = None
    # By identity, the stores whose growth is looked for once, around a loop.
    measured: frozenset[int] = field(default_factory=frozenset)


class Instrumenter:
    """Places are numbered on from `taken`.

    The entry is the file that is run. A case may replace its inputs, and each case is watched as
    closely as the first.
    """

    def __init__(self, file: n.File, taken: int, forced: Forced, *, is_entry: bool) -> None:
        self._file, self._taken, self._forced = file, taken, forced
        self._restarts_at = file.function if is_entry else None
        inputs = literal_inputs(file) if is_entry else ()
        self._inputs = {id(literal): name for name, literal, _ in inputs}
        functions = (node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
        self._readers = {id(reading_of(f)): f for f in functions if reading_of(f)}
        self.places: dict[int, Place] = {}

    def text(self) -> str:
        return apply_edits(self._file.text, list(self._edits(self._file.body, _Context())))

    def _id(self, node: n.Node, role: Role = "value") -> int:
        number = self._taken + len(self.places) + 1
        self.places[number] = place_of(node, role)
        return number

    def _edits(self, block: n.Block, context: _Context, prelude: str = "") -> Iterator[Edit]:
        """`prelude` runs before the block's first statement."""
        code = (s for s in block if not isinstance(s, n.Comment))
        for is_simple, group in groupby(code, _is_simple):
            statements = list(group)
            if is_simple:
                text = prelude + self._straight_run(statements, context)
                yield Edit(statements[0].span.start, statements[-1].span.end, text)
                prelude = ""
                continue
            for statement in statements:
                if isinstance(statement, n.FunctionDef):
                    yield from self._function(statement)
                elif not isinstance(statement, n.Unparsed):
                    yield from self._compound(statement, context, prelude)
                    prelude = ""

    def _function(self, function: n.FunctionDef) -> Iterator[Edit]:
        params = () if reading_of(function) else function.params
        looks = "".join(self._look(function, parameter(p), p) for p in params if p != "~")
        restart = "__mp_due__(0); " if function is self._restarts_at else ""
        reached = self._id(function, "reached")
        entry = f"{restart}if __mp_due__({reached}), __mp_note__({reached}); {looks} end; "
        yield from self._edits(function.body, _Context(runs_often=True), entry)

    def _looks_at_arguments(self, function: n.FunctionDef) -> str:
        """Until its options are read, a parameter may hold the name of one."""
        holder = holder_of(function) or ""
        looks = [
            f"if {GIVEN} > {k}, {self._look(function, parameter(name), name)} end; "
            for k, name in enumerate(function.params[:-1])
        ]
        looks += [
            self._look(function, parameter(keyword_of(option)), holder, f".{option}")
            for option in options_of(function)[1]
        ]
        return "".join(looks)

    def _now_and_then(self, number: int, context: _Context, watched: str, plain: str = "") -> str:
        if context.waits is None:
            return f"if __mp_due__({number}), {watched} else, {plain} end; "
        context.waits.append(wait := f"mp_wait{number}__")
        is_early = f"{wait} || ({wait} = __mp_wait__({number}))"
        return f"{wait} -= 1; if {is_early}, {plain} else, {wait} = 1; {watched} end; "

    def _compound(self, statement: n.Stmt, context: _Context, prelude: str) -> Iterator[Edit]:
        start, end, _ = statement.span
        reached, tests = self._id(statement, "reached"), list(tests_of(statement))
        watched = f"__mp_note__({reached}); {''.join(map(self._looks_in, tests))}"
        headers, plain = [self._header(statement, k, test) for k, test in enumerate(tests)], ""
        branches = self._forced.get(place_of(statement))
        if isinstance(statement, n.If) and not branches and not _may_skip_a_part(tests[0]):
            outcome = "if {}, mp_holds__ = 1; else, mp_holds__ = 0; end; "
            watched += outcome.format(headers[0])
            plain, headers[0] = outcome.format(self._file.source_of(tests[0])), "mp_holds__"
        before = prelude + self._now_and_then(reached, context, watched, plain)
        if branches:
            before += f"mp_turn__ = __mp_turn__({reached}, {list(branches)}); "
        inner, opening, after = context, "", ""
        if isinstance(statement, _LOOPS):
            inner, counts, after = self._entering(statement, context)
            before += counts
        if isinstance(statement, n.For) and isinstance(statement.target, n.Name):
            number = self._id(statement.target, "after")
            note = f"__mp_note__({number}, {statement.target.id}); "
            opening = self._now_and_then(number, inner, note)
        edits = [e for block in blocks_of(statement) for e in self._edits(block, inner, opening)]
        if context.waits is None:
            before += "".join(f"{wait} = 1; " for wait in inner.waits or ())
        yield Edit(start, start, before)
        for test, header in zip(tests, headers, strict=True):
            yield Edit(test.span.start, test.span.end, header)
        yield from edits
        if after:
            yield Edit(end, end, after)

    def _entering(self, loop: n.Stmt, outer: _Context) -> tuple[_Context, str, str]:
        """The context of a loop's body, and the code for before and after the loop."""
        if outer.waits is None and _may_clear(loop):
            return replace(outer, runs_often=True), "", ""
        stores = [store for store in _sole_stores(loop) if id(store) not in outer.measured]
        before = after = ""
        for store in stores:
            grew = self._id(store, "grew")
            count = self._look(None, "", root_name(store.targets[0]) or "").rstrip("; ")
            before += f"mp_count{grew}__ = {count}; "
            after += f"; if {count} > mp_count{grew}__, __mp_note__({grew}); end"
        waits = [] if outer.waits is None else outer.waits
        return _Context(True, waits, outer.measured | {*map(id, stores)}), before, after

    def _header(self, statement: n.Stmt, position: int, header: n.Expr) -> str:
        is_condition = isinstance(statement, n.If | n.While)
        if place_of(statement) not in self._forced:
            return self._condition(header) if is_condition else self._watched(header)
        if isinstance(statement, n.Switch):
            labels = (self._file.source_of(clause.test) for clause in statement.clauses)
            values = [*(f"({label})" for label in labels), "'otherwise'"]
        else:
            values = [str(int(k == position)) for k in range(len(blocks_of(statement)))]
        return f"__mp_steered__(mp_turn__, {self._watched(header)}, {{{', '.join(values)}}})"

    def _condition(self, test: n.Expr) -> str:
        """There `|` and `&` may skip their right side, but not inside a call."""
        match test:
            case n.Paren(inner):
                return self._replaced(test, [(inner, self._condition(inner))])
            case n.Binary("|" | "&", left, right):
                return self._replaced(test, [(p, self._condition(p)) for p in (left, right)])
        return self._watched(test)

    def _straight_run(self, statements: Sequence[n.Stmt], context: _Context) -> str:
        simple = [s for s in statements if isinstance(s, n.Assign | n.ExprStmt)]
        first = self._id(simple[0], "reached")
        watched, plain = zip(*(self._simple(s, context) for s in simple), strict=True)
        if not context.runs_often:
            return "\n".join(watched).rstrip("; ")
        return self._now_and_then(first, context, "\n".join(watched), " ".join(plain)).rstrip("; ")

    def _simple(self, statement: n.Assign | n.ExprStmt, context: _Context) -> tuple[str, str]:
        """Its text when it is watched, and when it is not."""
        targets = statement.targets if isinstance(statement, n.Assign) else ()
        value = statement.value
        replacements = [(target, self._target(target)) for target in targets]
        replacements.append(
            (value, self._watched(value) if len(targets) == 1 else self._inside(value))
        )
        reached = self._id(statement, "reached")
        before = f"__mp_note__({reached}); " + "".join(map(self._looks_in, (value, *targets)))
        watched = f"{self._replaced(statement, replacements)}; "
        if name := self._inputs.get(id(value)):
            watched += f"if __mp_is_given__('{name}'), {name} = __mp_input__('{name}'); end; "
        watched += "".join(map(self._looks_after, targets))
        if isinstance(statement, n.ExprStmt):
            # A call for no output may give one all the same.
            note = f"if exist('ans', 'var'), __mp_note__({self._id(value)}, ans); end;"
            clear = "if exist('ans', 'var'), builtin('clear', '-variables', 'ans'); end;"
            watched = f"{clear} {watched}{note}"
        if function := self._readers.get(id(statement)):
            watched += self._looks_at_arguments(function)
        plain = f"{self._file.source_of(statement)};"
        is_store = len(targets) == 1 and id(statement) not in context.measured
        if is_store and isinstance(target := targets[0], n.Apply | n.Brace):
            # Growth may come at the very last pass of a loop, so it is looked for every time.
            grew = f"__mp_note__({self._id(statement, 'grew')})"
            count = self._look(None, "", *self._name_and_path(target.target)).rstrip("; ")
            watched = f"mp_count__ = {count}; {watched} if {count} > mp_count__, {grew}; end;"
            if isinstance(target.target, n.Name):
                count = f"builtin('numel', {target.target.id})"
                # The store may be what creates the variable.
                start = f"try, mp_count__ = {count}; catch, mp_count__ = -1; end;"
                plain = f"{start} {plain} if {count} > mp_count__, {grew}; end;"
        return before + watched, plain

    def _name_and_path(self, node: n.Expr) -> tuple[str, str]:
        name = root_name(node) or ""
        return name, self._file.source_of(node)[len(name) :]

    def _look(self, node: n.Node | None, role: Role, name: str, path: str = "") -> str:
        quoted = " ".join(path.replace("...", " ").split()).replace("'", "''")
        return f"__mp_look__({self._id(node, role) if node else 0}, '{name}', '{quoted}'); "

    def _looks_in(self, root: n.Expr) -> str:
        """A name before a bracket cannot be wrapped, and may not be a variable at all."""
        indexed = (
            node.target for node in n.walk(root) if isinstance(node, n.Apply | n.Brace | n.Field)
        )
        return "".join(
            self._look(name, "value", name.id) for name in indexed if isinstance(name, n.Name)
        )

    def _looks_after(self, target: n.Expr) -> str:
        if isinstance(target, n.Ignored):
            return ""
        looks = self._looks_after(target.target) if isinstance(target, _PARTS) else ""
        if isinstance(target, n.Apply):
            return looks
        return looks + self._look(target, "after", *self._name_and_path(target))

    def _target(self, node: n.Expr) -> str:
        if not isinstance(node, n.Apply | n.Brace | n.Field):
            return self._file.source_of(node)
        args = () if isinstance(node, n.Field) else node.args
        return self._replaced(
            node, [(node.target, self._target(node.target)), *((a, self._watched(a)) for a in args)]
        )

    def _watched(self, node: n.Expr, may_be_several: bool = False) -> str:
        is_empty = isinstance(node, n.Matrix) and not node.rows
        if isinstance(node, _NEVER_WRAPPED) or is_empty:
            return self._file.source_of(node)
        if isinstance(node, n.Lambda | n.Paren):
            return self._inside(node)
        if may_be_several and isinstance(node, n.Brace | n.Field):
            return f"__mp_see_all__({self._id(node)}, {self._inside(node)}){{:}}"
        return f"__mp_see__({self._id(node)}, {self._inside(node)})"

    def _inside(self, node: n.Expr) -> str:
        if isinstance(node, n.Lambda):
            inner = n.unbracketed(node.body)
            first = self._id(inner)
            params = [param for param in node.params if param != "~"]
            for param in params:
                self._id(node, parameter(param))
            passed = "".join(f", {param}" for param in params)
            body = f"__mp_via__({first}, @() {self._inside(inner)}{passed})"
            return self._replaced(node, [(node.body, body)])
        bare = getattr(node, "target", None)
        parts = (
            c
            for c in n.children(node)
            if isinstance(c, n.Expr) and not (c is bare and isinstance(c, n.Name))
        )
        takes_lists = isinstance(node, n.Apply | n.Matrix | n.CellLiteral)
        return self._replaced(
            node, [(p, self._watched(p, takes_lists and p is not bare)) for p in parts]
        )

    def _replaced(self, node: n.Node, replacements: list[tuple[n.Expr, str]]) -> str:
        offset = node.span.start
        edits = (
            Edit(part.span.start - offset, part.span.end - offset, new)
            for part, new in replacements
        )
        inside = [
            edit
            for edit in edits
            if edit.start < edit.end
            and edit.text != self._file.source_of(node)[edit.start : edit.end]
        ]
        return apply_edits(self._file.source_of(node), inside)


def _is_simple(statement: n.Stmt) -> bool:
    return isinstance(statement, n.Assign | n.ExprStmt) and not getattr(statement, "command", False)


def _may_skip_a_part(test: n.Expr) -> bool:
    """Such a test is always watched, or a part that seldom runs would not be seen."""
    return any(isinstance(node, n.Binary) and node.op[0] in "&|" for node in n.walk(test))


def _may_clear(loop: n.Stmt) -> bool:
    """A bare name may be that of a script."""
    return any(isinstance(node, n.Name) and node.id in _MAY_CLEAR for node in n.walk(loop)) or any(
        isinstance(s, n.ExprStmt) and isinstance(s.value, n.Name) for s in n.walk(loop)
    )


def _sole_stores(loop: n.Stmt) -> Iterator[n.Assign]:
    """Those into a part of a variable that nothing else in the loop assigns."""
    nodes = list(n.walk(loop))
    if n.Jump("return") in nodes:
        return
    assignments = [node for node in nodes if isinstance(node, n.Assign)]
    assigned = [root_name(target) for node in assignments for target in node.targets]
    assigned += [root_name(s.target) for s in nodes if isinstance(s, n.For | n.InlineAssign)]
    for assignment in assignments:
        match assignment.targets:
            case (n.Apply(n.Name(name)) | n.Brace(n.Name(name)),) if assigned.count(name) == 1:
                yield assignment
