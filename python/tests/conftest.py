import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def command():
    """The command that the package has installed."""
    return str(Path(sysconfig.get_path("scripts"), "statewalk"))


@pytest.fixture
def run(command):
    def run(*words, **options):
        line = [command, *words]
        return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture
def json_of(run):
    return lambda line: json.loads(run(*line.split(), "--json").stdout)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
