"""`verify --watch` as a whole: it sees saves as editors make them, and ends on Ctrl-C."""

import json
import signal
import subprocess
import sys
import threading

PORT = "def third(x):\n    return x / {}\n"


def test_it_follows_saves_until_it_is_stopped(make_course):
    root = make_course(
        {
            "third.m": "function y = third(x)\n  y = x / 3;\nend\n",
            "mparity.toml": "cases = 0\noriginals.third.calls = ['third(2.5)']",
        }
    )
    command = [sys.executable, "-m", "mparity", "verify", "--watch", "--json", "out.json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=root, **pipes) as watch:
        watchdog = threading.Timer(120, watch.kill)
        watchdog.start()

        def shows(phrase):
            return any(phrase in line for line in watch.stdout)

        try:
            assert shows("1 missing") and shows("Ctrl-C")
            (port := root / "ports" / "week1" / "third.py").parent.mkdir(parents=True)
            port.write_text(PORT.format(4))
            assert shows("0 of 1 passed: 1 different")
            port.with_suffix(".tmp").write_text(PORT.format(3))
            port.with_suffix(".tmp").replace(port)
            assert shows("1 of 1 passed")
            assert json.loads((root / "out.json").read_text())["results"][0]["cases"] == 1
            (root / "mparity.toml").write_text("casse = 0")
            assert shows("Did you mean `cases`?")
        finally:
            watchdog.cancel()
            watch.send_signal(signal.SIGINT)
        assert watch.wait() == 130
