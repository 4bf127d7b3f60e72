"""`pigscore score`: the engine alone."""

import argparse
import json

from scorer.cli.rules import add_match_flags, players_from, rules_from
from scorer.errors import InputError
from scorer.game import Entry, Kind, Match
from scorer.game.names import visible
from scorer.game.notation import call_name, describe_throw, split_moves
from scorer.store.export import call_to_dict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_match_flags(parser, players_required=True)
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.add_argument(
        "moves",
        nargs="*",
        metavar="MOVE",
        help="bank, undo, redo, oinker, piggyback, two poses such as trotter+side_dot, or call:NAME:ROLL",
    )


def entry_text(entry: Entry) -> str:
    if entry.kind is Kind.CALL and entry.call:
        return f"{entry.player} calls {call_name(entry.call.called)}: {entry.call.outcome}, {entry.points:+}"
    if entry.throw is None:
        return f"{entry.player} banks {entry.points}, and has {entry.total}"
    name = entry.throw.roll.replace("_", " ")
    return f"{entry.player}: {name}, {entry.points}" if entry.points else f"{entry.player}: {name}"


def standing_text(match: Match) -> str:
    """The totals, and who has won or is to throw."""
    if match.is_count:
        return f"Throws counted: {sum(entry.stands for entry in match.entries)}."
    totals = ", ".join(
        f"{name} {total}{' (out)' if name in match.out else ''}" for name, total in match.totals.items()
    )
    if match.player:
        return visible(f"{totals}. {match.player} to throw, with {match.turn_points} at stake.")
    return visible(f"{totals}. {match.winner or 'Nobody'} wins.")


def _entry_json(entry: Entry) -> str:
    facts = describe_throw(entry.throw) if entry.throw else {"points": entry.points, "total": entry.total}
    if entry.kind is Kind.CALL and entry.call:
        facts = call_to_dict(entry.call) | {"points": entry.points, "total": entry.total}
    return json.dumps({"event": entry.kind, "player": entry.player, **facts})


def run(args: argparse.Namespace) -> int:
    match = Match.start(players_from(args) or (), rules_from(args))
    for number, move in enumerate(split_moves(" ".join(args.moves)), start=1):
        try:
            match = match.play(move)
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
    for entry in match.entries:
        print(_entry_json(entry) if args.json else entry_text(entry))
    print(json.dumps(match.summary()) if args.json else standing_text(match))
    return 0
