"""What happens inside a port's own process: load it, call it, and report each case."""

import ast
import builtins
import contextlib
import importlib
import io
import os
import sys
import time
import traceback
import types
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mparity.codec import wire
from mparity.model.cases import Case, Fault, Observation, Status
from mparity.model.values import (
    Array,
    Function,
    Opaque,
    Sample,
    Value,
    is_vector,
    map_arrays,
    parts,
)
from mparity.python import holding, old_numpy, output, prompts
from mparity.python.binding import call, takes
from mparity.python.convention import argument, outputs_of
from mparity.python.convert import Converter, to_python
from mparity.python.handles import Caller, Handle, UnservedError
from mparity.python.options import as_keywords
from mparity.python.protocol import Batch, Channel, Reply, Task, next_order, reply
from mparity.python.scripts import ScriptRun
from mparity.python.workplace import Workplace
from mparity.system.staging import origin_of
from mparity.system.write_guard import REFUSAL_HINT

if TYPE_CHECKING:
    from mparity.python.sandbox.limits import Limits

# Some of an `Observation`'s, by name.
Members = dict[str, Any]
_UNSET = object()


def _cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def run_batches(channel: Channel, bounds: "Limits | None") -> None:
    """One after another, for as long as they leave no trace. Raises EOFError after the last."""
    setting, staged, root = next_order(channel)
    workplace = Workplace(setting, staged, root, bounds)
    batch: Batch = next_order(channel)
    while True:
        if batch.task:
            execution = Execution(channel, workplace, batch.task)
        execution.run(batch)
        execution.unload()
        batch = next_order(channel)
        if not workplace.forget_port():
            return


class Execution:
    def __init__(self, channel: Channel, workplace: Workplace, task: Task) -> None:
        self._channel, self._workplace, self._task = channel, workplace, task
        self._pid, self._clock = os.getpid(), 0.0
        self._file = workplace.place(task.file)
        self._caller = Caller(channel)
        self._probes: dict[str, tuple[Sample, ...]] = {}
        self.unload()
        self._script: ScriptRun | None = None
        # One for all cases, since a port may keep the stream that it found as it loaded.
        self._printed = output.Printed()
        self._fixed_text = ""
        self._typed_numbers: tuple[float, ...] = ()
        self._holder = holding.Holder(task.interface.sites)
        workplace.stage(task.sources)
        sys.argv = [self._file]
        builtins.input = self._prompt = prompts.Prompt(task.interface.answers)

    def unload(self) -> None:
        """A script stays compiled, but all else is loaded again for the next batch."""
        self._module = types.ModuleType("unloaded")
        self._port: Any = None
        self._displaced: dict[str, object] = {}

    def run(self, batch: Batch) -> None:
        self._probes, self._clock = batch.probes, _cpu_seconds()
        reply(self._channel, Reply())
        is_script, random = self._task.interface.kind == "script", self._workplace.random
        if random:
            random.restart(0)
        self._prompt.restart()
        loading = self._observe(self._load_script if is_script else self._load)
        if not loading.returned:
            self._reply(replace(loading, status="unloadable"))
            return
        self._reply(None)
        for case in batch.cases:
            if random:
                random.restart(case.seed, case.streams, by_rows=self._task.convention.draws_by_rows)
            self._prompt.restart()
            run_case = self._run_script if is_script else self._call_function
            self._reply(self._observe(lambda: run_case(case)))  # noqa: B023

    def _reply(self, observation: Observation | None) -> None:
        reply(self._channel, Reply(observation, files=self._workplace.take_files_used()))

    def _observe(self, action: Callable[[], Members]) -> Observation:
        stream = io.TextIOWrapper(self._printed, "utf-8", "replace", write_through=True)
        vars(sys)["__stdout__"] = stream
        try:
            with contextlib.redirect_stdout(stream):
                members = {"status": "returned", **action()}
        except BaseException as error:
            status: Status = "unserved" if isinstance(error, UnservedError) else "raised"
            members = {"status": status, "fault": self._fault(error)}
        if os.getpid() != self._pid:
            # A copy that the port forked must not answer too.
            os._exit(0)
        started, self._clock = self._clock, _cpu_seconds()
        seconds = self._clock - started
        shown = self._printed.take()
        series, captions = self._workplace.drawing.take()
        members |= self._output() if self._task.interface.sites else {}
        return Observation(
            **members, series=series, captions=captions, printed=shown, seconds=seconds
        )

    def _output(self) -> Members:
        """What may match the values that the original shows."""
        sites, overlay = self._task.interface.sites, self._workplace.overlay
        has_files = any(site.medium == "file" for site in sites)
        written, saved = output.read_written(overlay.written() if has_files else ())
        held, typed = self._holder.take(), self._typed_numbers
        return {"held": held, "written": written, "saved": saved, "typed_numbers": typed}

    def _fault(self, error: BaseException) -> Fault:
        root, bounds = self._workplace.root, self._workplace.bounds
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        detail = str(traceback.TracebackException.from_exception(error, limit=0))
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
            detail = error.msg
        elif isinstance(error, TypeError) and (code := getattr(self._port, "__code__", None)):
            # A call that does not fit the parameters has no frame in the port.
            places.insert(0, (code.co_filename, code.co_firstlineno))
        elif isinstance(error, MemoryError) and bounds:
            detail = f"{detail} (the limit is {bounds.megabytes} MB)"
        elif isinstance(error, PermissionError):
            detail = f"{detail} ({REFUSAL_HINT})"
        elif isinstance(error, SystemExit):
            detail = f"it called exit({detail}) instead of returning"
        self._workplace.note_code(file for file, _ in places)
        name = "" if isinstance(error, UnservedError) else f"{type(error).__name__}: "
        message = " ".join(f"{name}{detail}".replace(root, "").split())[:500]
        for file, line in reversed(places):
            if file.startswith(root):
                return Fault(message, origin_of(file, root), line)
        return Fault(message)

    def _parse(self) -> ast.Module:
        task = self._task
        source = Path(self._file).read_text(encoding="utf-8")
        self._typed_numbers = output.typed_numbers(source) if task.interface.sites else ()
        tree = ast.parse(source, self._file)
        tree = old_numpy.adapted(tree) if task.policy.old_numpy else tree
        is_notebook = task.policy.cell_outputs or task.file.suffix.casefold() == ".ipynb"
        return self._holder.hooked(output.displaying(tree) if is_notebook else tree)

    def _new_module(self, name: str) -> dict[str, Any]:
        self._module = sys.modules[name] = types.ModuleType(name)
        file = Path(self._file)
        # With its folder as a package, a port may import its siblings relatively too.
        package = sys.modules["_ports"] = types.ModuleType("_ports")
        package.__path__ = [str(file.parent)]
        vars(self._module).update(__file__=str(file), __package__="_ports")
        vars(self._module).update({holding.HOOK: self._holder, output.DISPLAY: output.display})
        if file.suffix.casefold() == ".ipynb":
            vars(self._module)["display"] = print
        return vars(self._module)

    def _load_script(self) -> Members:
        if self._script:
            return {}
        task, tree = self._task, self._parse()
        self._fixed_text = output.fixed_text(tree)
        self._script = ScriptRun(task.interface, task.function or "main", tree, self._file)
        return {}

    def _load(self) -> Members:
        task = self._task
        if not task.module:
            namespace = self._new_module(f"_ports.{task.file.stem}")
            exec(compile(self._parse(), self._file, "exec"), namespace)
        else:
            self._module = importlib.import_module(task.module)
        self._port = self._module
        for name in (task.function or "").split("."):
            self._port = getattr(self._port, name, None)
        if not callable(self._port):
            raise NameError(f"{task.module or 'the file'} defines no function {task.function}")
        return {}

    def _run_script(self, case: Case) -> Members:
        """A script's batch has one case."""
        script = self._script
        assert script
        variables = script.run(case.variables, self._new_module("__main__"))
        return {
            "values": self._values(variables, case),
            "fixed_text": self._fixed_text,
            "shared_inputs": tuple(script.shared_inputs),
            "typed_results": tuple(script.typed_results),
        }

    def _call_function(self, case: Case) -> Members:
        task, interface = self._task, self._task.interface
        self._set_globals(case)
        given, named = as_keywords(self._port, interface, case.args)
        names = interface.param_names(len(given))
        if case.optional and not takes(self._port, task.binding, names):
            return {"status": "not-run", "fault": Fault("it takes another number of arguments")}
        for _ in range(interface.calls_per_case):
            args = {n: self._argument(n, v, case) for n, v in zip(names, given, strict=True)}
            options = {n: self._argument(n, v, case) for n, v in named.items()}
            before = {name: _snapshot(arg) for name, arg in args.items()}
            returned = call(self._module, task.function or "", task.binding, args, options)
        changed = (name for name, arg in args.items() if _snapshot(arg) != before[name])
        outputs = outputs_of(returned, interface, case.nargout, task.convention, task.policy)
        return {"values": self._values(outputs, case), "changed_args": tuple(changed)}

    def _set_globals(self, case: Case) -> None:
        """In place of the last case's, so that any which this one lacks is the port's own again."""
        namespace = vars(self._module)
        for name, value in self._displaced.items():
            if value is _UNSET:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        self._displaced = {name: namespace.get(name, _UNSET) for name in case.variables}
        namespace |= {name: self._argument(name, v, case) for name, v in case.variables.items()}

    def _argument(self, name: str, value: Value, case: Case) -> Any:
        interface, convention = self._task.interface, self._task.convention

        def handle(function: Function) -> Handle:
            nargout = (
                2 if convention.handles_return_pairs else interface.handle_outputs.get(name, 1)
            )
            plain = replace(convention, integers="none")

            def result(returned: Value) -> Any:
                return to_python(returned, lambda data: argument(data, "", plain, False), handle)

            return Handle(function, nargout, _prefers_rows(case.inputs), self._caller, result)

        is_count = name in interface.counts
        return to_python(value, lambda data: argument(data, name, convention, is_count), handle)

    def _values(self, objects: dict[str, Any], case: Case) -> dict[str, Value]:
        def sample(function: Any) -> Function:
            samples = []
            for probe in self._probes.get(case.id, ()):
                try:
                    args = [self._argument("", arg, case) for arg in probe.args]
                    result = Converter().to_value(function(*args))
                except Exception as error:
                    result = Opaque(f"{type(error).__name__}: {error}"[:200])
                samples.append(Sample(probe.args, result))
            return Function("", samples=tuple(samples))

        values = {name: Converter(sample).to_value(item) for name, item in objects.items()}
        if not self._task.policy.orientation:
            return values
        return {name: map_arrays(value, _without_orientation) for name, value in values.items()}


def _without_orientation(array: Array) -> Array:
    return Array(array.data.ravel()) if is_vector(array.shape) else array


def _prefers_rows(inputs: Sequence[Value]) -> bool:
    arrays = (part for part in parts(*inputs) if isinstance(part, Array) and part.data.size > 1)
    return all(array.shape[0] == 1 for array in arrays if is_vector(array.shape))


def _snapshot(arg: Any) -> object:
    if isinstance(arg, np.ndarray):
        return arg.tobytes()
    return None if isinstance(arg, int | float) else wire.encode(Converter().to_value(arg))
