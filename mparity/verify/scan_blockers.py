"""From the message with which a run failed to what it lacks, and the remedy."""

import re
from collections.abc import Collection, Sequence

from mparity.model.scan import Blocker

# A toolbox, the Octave Forge package that has some of it, and functions that the package has.
_FORGE = {
    "statistics": (
        "Statistics and Machine Learning",
        """anova1 anova2 anovan kmeans kruskalwallis multcompare pca princomp ranksum regress
        silhouette ttest ttest2 vartest ztest""",
    ),
    "signal": (
        "Signal Processing",
        """bilinear butter cheby1 cheby2 ellip filtfilt findpeaks fir1 grpdelay hilbert impz
        pwelch resample sos2zp tf2sos tf2zp xcorr zp2sos zp2tf""",
    ),
    "control": ("Control System", "bode c2d feedback impulse lqr lsim rlocus ss step tf zpk"),
    "symbolic": ("Symbolic Math", "dsolve sym syms vpa"),
    "image": ("Image Processing", "edge imfilter imresize imrotate"),
    "optim": ("Optimization", "fmincon lsqcurvefit lsqnonlin quadprog"),
}
# What neither Octave nor, in most versions, its packages have.
_MATLAB_ONLY = {
    "MATLAB itself": "bucky categorical datetime deval minres ode113 strings",
    "the Statistics and Machine Learning Toolbox": """dbscan fitcknn fitglm fitlm fitrm
        partialcorr ranova signrank""",
    "the Signal Processing Toolbox": "designfilt fvtool phasedelay stepz",
}

P_CODE = Blocker(
    "matlab", "P-code, which only MATLAB can read", "Ask its author for the .m file, and add that"
)
SIMULINK = Blocker(
    "matlab",
    "Simulink, which Octave lacks",
    "Save the model's results from MATLAB in a .mat file, and load that",
)
_TABLES = Blocker(
    "matlab",
    "Tables, which Octave lacks",
    "Keep the columns in a struct or a matrix, and read them with csvread or textscan",
)
_NEEDING = {
    _TABLES: """array2table cell2table detectImportOptions readtable readtimetable struct2table
        table table2array timetable writetable""",
    SIMULINK: "get_param linmod load_system open_system set_param sim simset simulink",
}

_UNDEFINED = re.compile(r"'([\w.]+)' undefined|feval: function '([\w.]+)' not found")
_PACKAGE = re.compile(r"belongs to the ([\w-]+) package|^package ([\w-]+) is not installed")
_ABSENT_DATA = re.compile(
    r"(?:unable to (?:find|open)(?: input)? file|failed to open input file|could not open file"
    r"|unable to find|cannot open file) '?(.+?)(?:'|: |$)",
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
    message: str, absent_files: Sequence[str] = (), p_code: Collection[str] = ()
) -> tuple[str, Blocker]:
    """The problem in few words, and what it comes down to.

    Some readers do not say which file they missed, so `absent_files` are the candidates.
    `p_code` names the functions that the course has as `.p` files.
    """
    if undefined := _UNDEFINED.match(message):
        name = undefined[1] or undefined[2]
        return (f"{name} is p-code", P_CODE) if name in p_code else _lacking(name, message)
    if absent := _ABSENT_DATA.search(message):
        return _absent(absent[1])
    if absent_files and _UNNAMED_DATA.search(message):
        return _absent(" or ".join(absent_files))
    blocker = next((b for words, b in _BY_WORDS.items() if words in message), _ERROR)
    return (message.partition(" (")[0] if blocker.kind == "time" else message), blocker


def _absent(name: str) -> tuple[str, Blocker]:
    remedy = "Put it beside the script, or where the script looks for it"
    return f"the data file {name} is absent", Blocker("data", f"The data file {name}", remedy)


def _lacking(name: str, message: str) -> tuple[str, Blocker]:
    rewrite = "Rewrite the call, or add a .m file of that name to the course"
    for blocker, functions in _NEEDING.items():
        if name in functions.split():
            return f"Octave lacks {name}", blocker
    for owner, functions in _MATLAB_ONLY.items():
        if name in functions.split():
            blocker = Blocker("function", f"{name}, from {owner}", rewrite)
            return f"Octave lacks {name}, from {owner}", blocker
    listed = (package for package, (_, functions) in _FORGE.items() if name in functions.split())
    told = _PACKAGE.search(message)
    if package := next(listed, told and (told[1] or told[2])):
        # Had the installed package provided the name, it would have been loaded.
        if "has not yet been implemented" in message or "installed but not loaded" in message:
            return f"Octave lacks {name}", Blocker("function", name, rewrite)
        what = f"the Octave Forge package {package}"
        if package in _FORGE:
            what += f" (for the {_FORGE[package][0]} Toolbox)"
        remedy = (
            f"Install it: `pkg install -forge {package}` in Octave, "
            f"or `apt install octave-{package}`"
        )
        return f"{name} needs {what}", Blocker("toolbox", f"T{what[1:]}", remedy)
    if "not yet implemented" in message:
        return f"Octave lacks {name}", Blocker("function", f"{name}, from MATLAB", rewrite)
    remedy = f"Add {name}.m to the course or, if it is a variable, set it before this line"
    return f"{name} is undefined", Blocker("function", f"The undefined name {name}", remedy)
