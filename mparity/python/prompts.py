"""What stands in for `input()` in a port."""

import dis
import inspect
from collections.abc import Iterable
from typing import NoReturn


def refuse(*_: object) -> NoReturn:
    raise RuntimeError("input() waits for someone to type; assign the value instead")


class Prompt:
    """Gives `answers` in turn. As in the original, a call whose answer is dropped takes none."""

    def __init__(self, answers: Iterable[str]) -> None:
        self._answers = list(answers)
        self._given = 0

    def restart(self) -> None:
        self._given = 0

    def __call__(self, _prompt: object = "", /) -> str:
        caller = inspect.stack(0)[1].frame
        steps = dis.get_instructions(caller.f_code)
        if next(step for step in steps if step.offset > caller.f_lasti).opname == "POP_TOP":
            return ""
        if self._given == len(self._answers):
            refuse()
        self._given += 1
        return self._answers[self._given - 1]
