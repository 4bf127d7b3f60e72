"""scripts/bootstrap.py, with a stand-in for running commands."""

import io
import re
import sys
import tomllib
from pathlib import Path

import pytest

from scripts import bootstrap


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("user", "keyboard", "first_word"),
    [
        (0, io.StringIO(), "env"),
        (1000, Terminal("y\n"), "sudo"),
        (1000, Terminal("\n"), None),
        (1000, io.StringIO("y\n"), None),
    ],
)
def test_only_root_installs_unasked_and_others_get_the_command(monkeypatch, user, keyboard, first_word):
    commands = []
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command: not commands.append(command))
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name)
    monkeypatch.setattr(bootstrap.os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys, "stderr", Terminal())
    if first_word:
        bootstrap.need_system_packages(["libgl1"])
    else:
        with pytest.raises(SystemExit, match="sudo apt-get install libgl1"):
            bootstrap.need_system_packages(["libgl1"])
    assert {command[0] for command in commands} == ({first_word} if first_word else set())


def test_every_declared_package_is_pinned():
    project = tomllib.loads(Path(bootstrap.ROOT, "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = {re.match(r"[\w-]+", each)[0].lower() for group in groups for each in group}
    assert declared <= set(
        re.findall(r"^([\w-]+)==", bootstrap.CONSTRAINTS.read_text(encoding="utf-8"), re.M)
    )
