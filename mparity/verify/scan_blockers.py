"""From the message with which a run failed to what it lacks, and the remedy."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from mparity.matlab.toolboxes import TOOLBOXES, toolbox_with
from mparity.model.scan import Blocker
from mparity.octave.toolbox_commands import install_advice, is_installed

# Common functions that neither Octave nor the packages that mparity builds have.
_MATLAB_ONLY = {
    "MATLAB itself": """bucky categorical datetime days deval duration geoaxes geoplot hours minres
        minutes ode113 pdepe seconds timeseries""",
    "the Statistics and Machine Learning Toolbox": """dbscan fitcecoc fitcensemble fitcnb fitctree
        fitglm fitlme fitnlm fitrm fitrtree ksdensity lasso nlinfit partialcorr ranova robustfit
        TreeBagger tsne""",
    "the Signal Processing Toolbox": """bandpass bandpower bandstop designfilt envelope highpass
        lowpass phasedelay pspectrum snr stft thd""",
    "the Control System Toolbox": "balreal bandwidth canon icare idare pidtune sisotool",
    "the Image Processing Toolbox": "adapthisteq drawpolygon imbinarize imwarp ssim",
    "the Symbolic Math Toolbox": "iztrans separateUnits symunit unitConvert",
    "the Optimization Toolbox": "intlinprog optimoptions optimproblem optimvar",
    "the Global Optimization Toolbox": "GlobalSearch MultiStart particleswarm simulannealbnd",
    "the Wavelet Toolbox": """appcoef2 cwt detcoef2 dwt2 idwt2 wavedec wavedec2 waverec waverec2
        wcodemat""",
    "the Curve Fitting Toolbox": "cftool fit fittype smooth",
    "the Econometrics Toolbox": "aicbic arima garch",
    "the Deep Learning Toolbox": "feedforwardnet patternnet trainNetwork",
    "CVX, a library for MATLAB": "cvx_begin",
    "older versions of MATLAB": "wavplay wavrecord",
}
_SETTERS_NAMED = 2
_OPTIMISERS = ("fmincon", "lsqcurvefit", "lsqnonlin", "lsqlin", "linprog", "quadprog")

_P_CODE = Blocker(
    "matlab", "P-code, which only MATLAB can read", "Ask its author for the .m file, and add that"
)
_SIMULINK = Blocker(
    "matlab",
    "Simulink, which Octave lacks",
    "Save the model's results from MATLAB in a .mat file, and load that",
)
_MEX = Blocker(
    "matlab",
    "A MEX file, which only MATLAB can load",
    "Add a .m file of that name that does the same",
)
_APP = Blocker(
    "matlab",
    "An App Designer app, which needs MATLAB's windows",
    "Move its calculations into functions in .m files",
)
# Files that hold code which Octave cannot run: what each is, by its suffix.
UNREADABLE = {
    ".p": ("p-code", _P_CODE),
    ".mlapp": ("an app", _APP),
    **dict.fromkeys((".slx", ".mdl"), ("a Simulink model", _SIMULINK)),
    **{
        f".mex{system}": ("a MEX file", _MEX)
        for system in ("a64", "glx", "mac", "maca64", "maci", "maci64", "w32", "w64")
    },
}
_TABLES = Blocker(
    "matlab",
    "Tables, which Octave lacks",
    "Keep the columns in a struct or a matrix, and read them with csvread or textscan",
)
_SPREADSHEETS = Blocker(
    "matlab",
    "Spreadsheets, which Octave does not read or write",
    "Save the sheet as a CSV file, and use readmatrix or writematrix",
)
_NEEDING = {
    _SPREADSHEETS: "readcell sheetnames writecell xlsfinfo xlsread xlswrite",
    _TABLES: """array2table cell2table detectImportOptions readtable readtimetable struct2table
        table table2array timetable writetable""",
    _SIMULINK: "get_param linmod load_system open_system set_param sim simset simulink",
}

_UNDEFINED = re.compile(r"'([\w.]+)' undefined|feval: function '([\w.]+)' not found")
_PACKAGE = re.compile(r"belongs to the ([\w-]+) package|^package ([\w-]+) is not installed")
_ABSENT_DATA = re.compile(
    r"(?:unable to (?:find|open)(?: input)? file|failed to open input file|could not open file"
    r"|unable to find|cannot (?:open|find) file) '?(.+?)(?:'|: |$)",
    re.I,
)
_UNNAMED_DATA = re.compile(
    r"invalid stream number = -1|cannot open file$|No such file or directory"
)
_BY_WORDS = {
    "still running after": Blocker(
        "time", "The time limit", "Raise --timeout, and `timeout` in mparity.toml for verify"
    ),
    "reaches for the": Blocker(
        "skipped",
        "Skipped: the network or the shell",
        "Remove the call, and keep its data in a file",
    ),
    "audio device": Blocker(
        "skipped",
        "A microphone or loudspeaker",
        "Read a recording with audioread, and play one with sound",
    ),
    "import SymPy": Blocker(
        "toolbox",
        "SymPy, which the symbolic package needs",
        "Install it with pip, or set PYTHON to a Python that has it",
    ),
    "waits for": Blocker(
        "input", "A prompt for input", "Assign the answer in the script, or list it under `answers`"
    ),
}
_ERROR = Blocker(
    "error",
    "An error in the code, or MATLAB that Octave does not accept",
    "Mend the line that the table names",
)


def blocker_of(
    message: str,
    absent_files: Sequence[str] = (),
    unreadable: Mapping[str, str] | None = None,
    setters: Callable[[str], Sequence[str]] = lambda _: (),
) -> tuple[str, Blocker]:
    """The problem in few words, and what it comes down to.

    Some readers do not say which file they missed, so `absent_files` are the candidates.
    `unreadable` gives the suffix of each of the course's files that is `UNREADABLE`, by its stem.
    `setters` gives the files that assign a variable, with "" for the one that failed.
    """
    if undefined := _UNDEFINED.match(message):
        name = undefined[1] or undefined[2]
        if unreadable and name in unreadable:
            what, blocker = UNREADABLE[unreadable[name]]
            return f"{name} is {what}", blocker
        return _lacking(name, message) or _undefined(name, setters(name))
    if absent := _ABSENT_DATA.search(message):
        return _absent(absent[1])
    if absent_files and _UNNAMED_DATA.search(message):
        return _absent(" or ".join(absent_files))
    blocker = next((b for words, b in _BY_WORDS.items() if words in message), _ERROR)
    return (message.partition(" (")[0] if blocker.kind == "time" else message), blocker


def _absent(name: str) -> tuple[str, Blocker]:
    remedy = "Put it beside the script, or where the script looks for it"
    return f"the data file {name} is absent", Blocker("data", f"The data file {name}", remedy)


def _lacking(name: str, message: str) -> tuple[str, Blocker] | None:
    """None unless it is a function of MATLAB or of a toolbox."""
    rewrite = "Rewrite the call, or add a .m file of that name to the course"
    neither = f"neither Octave nor Octave Forge has {name}"
    for blocker, functions in _NEEDING.items():
        if name in functions.split():
            return f"Octave lacks {name}", blocker
    for owner, functions in _MATLAB_ONLY.items():
        if name in functions.split():
            return f"{neither}, from {owner}", Blocker("function", f"{name}, from {owner}", rewrite)
    if "not yet" in message and not toolbox_with(name):
        return neither, Blocker("function", f"{name}, from MATLAB", rewrite)
    if package := _package_with(name, message):
        # Had the installed package provided the name, it would have been loaded.
        if is_installed(package):
            problem = f"the installed version of the package {package} lacks {name}"
            return problem, Blocker("function", name, rewrite)
        what = f"the Octave Forge package {package}"
        if package in TOOLBOXES:
            what += f" (for the {TOOLBOXES[package].title} Toolbox)"
        remedy = f"Install it: {install_advice([package])}"
        return f"{name} needs {what}", Blocker("toolbox", f"T{what[1:]}", remedy)
    return None


def _undefined(name: str, setters: Sequence[str]) -> tuple[str, Blocker]:
    if "" in setters:
        problem, remedy = f"{name} is used before it is set", "Set it before this line"
    elif setters:
        problem = f"{name} is not set here, but in {' and '.join(setters[:_SETTERS_NAMED])}"
        remedy = "Each script runs alone, so set it here too, or run that script from this one"
    else:
        problem = f"{name} is undefined, and no toolbox that mparity knows has it"
        remedy = f"If it is a variable, set it before this line. If it is a function, add {name}.m"
    return problem, Blocker("function", f"The undefined name {name}", remedy)


def certain_blocker(called: Collection[str]) -> tuple[str, Blocker] | None:
    """Tables, spreadsheets or Simulink, if any of these functions needs them."""
    needing = (name for functions in _NEEDING.values() for name in functions.split())
    return next((_lacking(name, "") for name in needing if name in called), None)


def _package_with(name: str, message: str) -> str | None:
    if toolbox := toolbox_with(name):
        return toolbox.name
    told = _PACKAGE.search(message)
    return "optim" if name in _OPTIMISERS else told and (told[1] or told[2])


def with_remedy(message: str) -> str:
    """A message of Octave's, reworded if it comes down to a toolbox or to what only MATLAB has."""
    # What follows Octave's own words tells how the original was affected.
    own, so, rest = message.partition(". So ")
    problem, blocker = blocker_of(own)
    if blocker.kind in ("toolbox", "matlab") or problem.startswith(("neither", "the installed")):
        return f"{problem}. {blocker.remedy}{so}{rest}"
    return message
