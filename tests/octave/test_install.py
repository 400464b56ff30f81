"""Real installations, from a channel of one tiny package in a temporary folder."""

import hashlib
import io
import json
import shutil
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from rich.console import Console

from mparity.model.errors import MparityError
from mparity.octave.install import install_packages
from mparity.octave.locate import COMPLETION_MARKER

ARCHIVE = "tool-1.0-0.tar.bz2"


@pytest.fixture
def channel(tmp_path):
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    index = {"name": "tool", "version": "1.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    files = {"info/index.json": json.dumps(index), "info/files": "bin/tool\n", "bin/tool": "hello"}
    with tarfile.open(folder / ARCHIVE, "w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    digest = hashlib.sha256((folder / ARCHIVE).read_bytes()).hexdigest()
    record = {**index, "depends": [], "size": 7_000_000, "sha256": digest}
    (folder / "repodata.json").write_text(json.dumps({"packages": {ARCHIVE: record}}))
    return folder.parent


@pytest.fixture
def prefix(tmp_path):
    return tmp_path / "my [cache]" / "tool"


def install(prefix, channel, spec="tool"):
    output = io.StringIO()
    install_packages([spec], prefix, "bin/tool", Console(file=output), channel.as_uri())
    return output.getvalue()


def test_the_size_is_given_before_the_progress_bar(prefix, channel):
    output = install(prefix, channel)
    assert output.index(str(prefix)) < output.index("7 MB to download") < output.index("1/1")
    assert (prefix / "bin" / "tool").read_text() == "hello"
    assert (prefix / COMPLETION_MARKER).exists()


def test_a_complete_installation_needs_no_channel(prefix, channel):
    install(prefix, channel)
    shutil.rmtree(channel)
    assert install(prefix, channel) == ""


@pytest.mark.parametrize("lost", [COMPLETION_MARKER, "bin/tool"])
def test_an_incomplete_installation_is_replaced(prefix, channel, lost):
    install(prefix, channel)
    (prefix / "bin" / "tool").write_text("hel")
    (prefix / lost).unlink()
    install(prefix, channel)
    assert (prefix / "bin" / "tool").read_text() == "hello"


def test_of_two_at_once_only_one_installs(prefix, channel):
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(install, [prefix] * 2, [channel] * 2))
    assert sum("to download" in output for output in outputs) == 1


@pytest.mark.parametrize(
    ("lost", "message"), [("repodata.json", "Cannot reach"), (ARCHIVE, "installation stopped")]
)
def test_a_failed_download_is_explained(prefix, channel, lost, message):
    (channel / "noarch" / lost).unlink()
    with pytest.raises(MparityError, match=message):
        install(prefix, channel)
    assert not (prefix / COMPLETION_MARKER).exists()


def test_a_package_that_the_channel_lacks_is_explained(prefix, channel):
    with pytest.raises(MparityError, match="has no tool >=2 for this system"):
        install(prefix, channel, "tool >=2")


def test_an_unusable_cache_folder_is_explained(prefix, channel):
    prefix.parent.touch()
    with pytest.raises(MparityError, match="Cannot install into"):
        install(prefix, channel)
