"""Functions that have no place in an unattended run, and what stands in for them."""

from pathlib import Path

from mparity.matlab.roles import DESKTOP

_IGNORED = ("pause", "clc", "home", "more", "beep", "sound", "soundsc", "diary", "dbstop", "echo")
# These would drop the stand-ins from the path, or write them into the user's start-up file.
_IGNORED_PATH = ("restoredefaultpath", "savepath")
_INTERACTIVE = ("keyboard", "kbhit", "menu", "yes_or_no")
NETWORK = ("urlread", "urlwrite", "webread", "webwrite", "websave", "web", "ftp", "sendmail")
SHELL = ("system", "unix", "dos", "shell_cmd", "popen", "popen2", "perl", "python", "mex")

# Without its second argument, `input` evaluates what is typed.
_INPUT = """typed = __mp_answer__();
  if nargin < 2
    typed = evalin('caller', merge(isempty(typed), '[]', typed));
  end
  varargout = {typed};"""

_REFUSALS = (
    (_INTERACTIVE, "waits for someone to type; assign the value instead"),
    (NETWORK, "reaches for the network, which a check does not allow"),
    (SHELL, "reaches for the shell, which a check does not allow"),
)


def write_shadows(folder: Path) -> None:
    bodies = dict.fromkeys((*_IGNORED, *DESKTOP, *_IGNORED_PATH), "varargout = cell(1, nargout);")
    bodies["input"] = _INPUT
    for names, reason in _REFUSALS:
        bodies |= {name: f"error('mparity:refused', '{name}() {reason}');" for name in names}
    for name, body in bodies.items():
        source = f"function varargout = {name}(varargin)\n  {body}\nend\n"
        (folder / f"{name}.m").write_text(source)
