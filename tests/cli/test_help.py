"""Every command explains itself on an installation that can only play."""

import subprocess
import sys

import pytest

WITHOUT_TRAINING = """
import sys
from scorer.cli.main import COMMANDS, TRAIN_PACKAGES, main

sys.modules.update(dict.fromkeys(TRAIN_PACKAGES))  # importing any of them now fails
for command in COMMANDS:
    try:
        print("FAILED", command, main([command, "--help"]), file=sys.stderr)
    except SystemExit as done:
        assert done.code == 0
"""


@pytest.mark.slow
def test_help_needs_no_training_package():
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_TRAINING], capture_output=True, text=True, check=True
    )
    assert done.stderr == "" and "usage: pigscore detector" in done.stdout
