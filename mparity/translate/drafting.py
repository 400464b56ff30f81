"""Drafts for a set of originals, helpers first."""

import ast
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.matlab import names
from mparity.matlab.dataflow import UnsettledError
from mparity.model.naming import snake_case
from mparity.python.discovery import Port
from mparity.python.port_folder import port_folder
from mparity.reference.interface import interface_of
from mparity.translate import runtime
from mparity.translate.argument_blocks import without_blocks
from mparity.translate.assumptions import Assumption, state
from mparity.translate.emit import emit, formatted, free_names
from mparity.translate.evals import without_evals
from mparity.translate.existing import fitted_to_port
from mparity.translate.infer import declared_signature, infer
from mparity.translate.lower.files import LoweredFile, lower_file
from mparity.translate.modules import helper_homes, own_imports, port_path
from mparity.translate.packages import full_name, resolved
from mparity.translate.profile import Profile
from mparity.translate.prose import with_prose
from mparity.translate.scope import Remark
from mparity.translate.standalone import make_standalone
from mparity.translate.tidy import tidy
from mparity.translate.trees import statements
from mparity.translate.typed import Signature, Unit, ZeroBased


@dataclass(frozen=True, eq=False)
class Draft:
    original: Original
    path: Path
    text: str
    remarks: tuple[Remark, ...]


def importable_ports(course: Course, original: Original) -> list[Port]:
    """The ports that a draft can call."""
    return [port for port in port_folder(course).ports(original) if port.is_importable]


@dataclass(eq=False)
class Drafter:
    course: Course
    seen: Mapping[Original, Profile]
    assumed: Mapping[Original, Sequence[Assumption]] = field(default_factory=dict)
    _lowered: dict[Original, LoweredFile | None] = field(default_factory=dict)

    def renewed(
        self, seen: Mapping[Original, Profile], assumed: Mapping[Original, Sequence[Assumption]]
    ) -> "Drafter":
        """For other profiles. What they do not bear on is not lowered again."""
        changed = {original for original in seen if seen[original] != self.seen.get(original)}
        needs = self.course.library.needs
        kept = {o: f for o, f in self._lowered.items() if changed.isdisjoint(needs(o).originals)}
        return Drafter(self.course, seen, assumed, kept)

    def path_of(self, original: Original) -> Path:
        if original not in self.seen and (ports := importable_ports(self.course, original)):
            return ports[0].path
        return port_path(
            (self.course.port_tree.root / self.course.key(original)).parent, original.name
        )

    def drafts(self) -> tuple[list[Draft], dict[Path, str]]:
        """The drafts, and the helper module if they need a new one. This uses the drafter up."""
        modules = {original: ast.Module(self._lower(original).body, []) for original in self.seen}
        for original, module in modules.items():
            tidy(module)
            make_standalone(module, self.course, original, self.path_of(original))
        for original in modules.keys() & self.assumed.keys():
            for line in modules[original].body:
                if isinstance(line, ast.FunctionDef) and line.name == snake_case(original.name):
                    state(line, self.assumed[original])
        homes = {original: self._homes(original, module) for original, module in modules.items()}
        helpers = {
            o: (free_names(m) & runtime.definitions().keys())
            - homes[o].keys()
            - {s.name for s in m.body if isinstance(s, ast.FunctionDef)}
            for o, m in modules.items()
        }
        found, files = helper_homes(self.course.port_tree.root, set().union(*helpers.values()))
        drafts = []
        shared = self._shared()
        for original in (o for o in self._lowered if o in modules):
            path = self.path_of(original)
            used = homes[original] | {name: found[name] for name in helpers[original]}
            imports, link = own_imports(
                self.course.port_tree.root, path, used, is_shared=original in shared
            )
            files |= link
            remarks = sorted(
                set(self._lower(original).remarks), key=lambda remark: (remark.line, remark.topic)
            )
            drafts.append(Draft(original, path, emit(modules[original], imports), tuple(remarks)))
        texts = formatted([draft.text for draft in drafts])
        return [replace(d, text=text) for d, text in zip(drafts, texts, strict=True)], files

    def _shared(self) -> set[Original]:
        """Those that an original in another folder reaches."""
        callers = (caller for original in self.seen for caller in self.course.callers(original))
        return {
            reached
            for user in {*self.seen, *callers}
            for reached in self.course.library.needs(user).originals
            if reached.path.parent != user.path.parent
        }

    def refused_lines(self, original: Original) -> set[int]:
        return {r.line for r in self._lower(original).remarks if r.topic == "untranslated"}

    def _helpers(self, original: Original) -> Sequence[Original]:
        needs = self.course.library.needs(original)
        reached, file = needs.originals[1:], resolved(needs)
        is_named = {*names.free_names(file), *names.strings(file), *original.free_names}
        # Of two with one name, the nearer is found first, and wins.
        return [o for o in reversed(reached) if o.file.function and full_name(o) in is_named]

    def _homes(self, original: Original, module: ast.Module) -> dict[str, Path]:
        used = free_names(module)
        named = (
            (self._signature(helper).python_name, helper) for helper in self._helpers(original)
        )
        return {name: self.path_of(helper) for name, helper in named if name in used}

    def _signature(self, helper: Original) -> Signature:
        is_under_way = helper in self._lowered and self._lowered[helper] is None
        if (
            helper in self.seen
            and not is_under_way
            and (signature := self._lower(helper).signature)
        ):
            return signature
        function, ports = (
            helper.file.function,
            [] if helper in self.seen else importable_ports(self.course, helper),
        )
        assert function
        name = (ports[0].function if ports else None) or snake_case(helper.name)
        declared = replace(declared_signature(helper.name, function), python_name=name)
        declared = replace(declared, zero_based=self._zero_based(helper))
        if not ports:
            return declared
        return fitted_to_port(declared, ports[0].source.text)

    def unit_of(self, original: Original) -> Unit:
        needs = self.course.library.needs(original)
        staging = needs.staging
        file, seen = without_blocks(resolved(needs), self.seen[original])
        return Unit(
            original.name,
            with_prose(without_evals(file, seen), original),
            seen,
            {
                full_name(helper): replace(self._signature(helper), definition=helper.file.function)
                for helper in self._helpers(original)
            },
            {
                Path(os.path.relpath(wanted, staging.folder)).as_posix(): path
                for wanted, path in staging.data.items()
            },
            interface_of(self.course, original).outputs,
            dialect=original.library.dialect(original),
            zero_based=self._zero_based(original),
        )

    def _zero_based(self, original: Original) -> ZeroBased:
        settings = self.course.settings(original)
        outputs = (name for name, output in settings.outputs.items() if output.index_base == 0)
        return ZeroBased(settings.zero_based, tuple(outputs))

    def _lower(self, original: Original) -> LoweredFile:
        if lowered := self._lowered.get(original):
            return lowered
        self._lowered[original] = None
        unit = self.unit_of(original)
        try:
            lowered = lower_file(infer(unit))
        except RecursionError:
            lowered = _refused("it is nested too deeply to translate")
        except UnsettledError as error:
            lowered = _refused(str(error))
        # Taken out and put back, so that the order is that of finishing: helpers first.
        del self._lowered[original]
        self._lowered[original] = lowered
        return lowered


def _refused(reason: str) -> LoweredFile:
    lines = statements("raise NotImplementedError(a)", a=reason)
    return LoweredFile(lines, None, [Remark("untranslated", 1, reason)])
