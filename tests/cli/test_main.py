import os
import subprocess
import sys

import pytest

from scorer.cli.main import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unknown_flag_gets_one_line(pigscore, command):
    assert pigscore(command, "--no-such-flag").refused("--help")


def test_a_name_that_the_terminal_cannot_show_is_no_crash():
    command = [sys.executable, "-m", "scorer", "score", "--players", "Zoë,Bo", "trotter+trotter"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert out.startswith(rb"Zo\xeb: double trotter")
