"""`pigscore token`"""

import argparse

from scorer.web.tokens import host_token


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Send it as the header `Authorization: Bearer TOKEN`. No game needs to be running."


def run(args: argparse.Namespace) -> int:
    print(host_token())
    return 0
