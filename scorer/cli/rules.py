"""The flags for players and house rules, which `play`, `replay` and `score` share."""

import argparse

from scorer.game.names import seat_names
from scorer.game.rules import Ending, OinkerRule, PiggybackRule, Rules

_CHOICES = {
    "ending": (Ending, "round: finish the round (default); first: the first to bank the target wins"),
    "oinker": (OinkerRule, "total: lose the total (default); turn: lose the turn's points only"),
    "piggyback": (PiggybackRule, "game: out of the game (default); round: lose the turn; oinker: as one"),
}


def add_match_flags(parser: argparse.ArgumentParser, players_required: bool = False) -> None:
    parser.add_argument("--players", metavar="A,B", required=players_required, help="names, in order of play")
    group = parser.add_argument_group("house rules")
    group.add_argument("--target", type=int, metavar="N", help=f"points to reach (default {Rules().target})")
    for name, (choices, meaning) in _CHOICES.items():
        group.add_argument(f"--{name}", type=str.lower, choices=[c.value for c in choices], help=meaning)
    group.add_argument("--hog-call", action="store_true", default=None, help="let others call a throw's roll")


def add_passing_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pass-to-bank", action="store_true", help="bank when the next player throws")


def players_from(args: argparse.Namespace) -> tuple[str, ...] | None:
    """None where --players was not given."""
    return None if args.players is None else seat_names(args.players.split(","))


def rules_from(args: argparse.Namespace, base: Rules | None = None) -> Rules:
    """The flags that were given, over `base` or else the defaults."""
    fields = (base or Rules()).to_dict()
    given = {
        name: getattr(args, name)
        for name in ("target", "hog_call", *_CHOICES)
        if getattr(args, name) is not None
    }
    rules = Rules.from_dict(fields | given)
    return rules.within_limits() if "target" in given else rules
