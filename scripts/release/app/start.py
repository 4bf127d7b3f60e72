"""The app's entry point."""

import sys

from scorer.cli.main import main

sys.exit(main())
