"""`pigscore history`: list, export and delete saved matches."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.frequencies import Frequencies, Share
from scorer.game.names import visible
from scorer.store.export import FORMATS, export_csv, export_file
from scorer.store.matches import Store
from scorer.store.players import rename_player


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", type=int, metavar="ID", help="only these matches")
    action = parser.add_mutually_exclusive_group()
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--force", action="store_true", help="let --export replace a file that exists")
    action.add_argument("--stats", action="store_true", help="print how often each pose and roll came up")
    action.add_argument("--csv", action="store_true", help="print every move as CSV")
    action.add_argument(
        "--export", type=Path, metavar="FILE", help="write every move to a .csv or .json file"
    )
    action.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a player, or merge two")
    action.add_argument("--delete", action="store_true", help="delete the matches named, with their pictures")


def _line(match: dict[str, Any]) -> str:
    totals = ", ".join(f"{player['name']} {player['total']}" for player in match["standings"])
    outcome = f"{match['winner'] or 'nobody'} won" if match["finished"] else "unfinished"
    result = f"A count of throws: {match['throws']}" if match["count"] else visible(f"{totals}: {outcome}")
    return f"{match['id']:>4}  {datetime.fromisoformat(match['started']):%Y-%m-%d %H:%M}  {result}"


def _table(title: str, shares: list[Share]) -> Iterator[str]:
    yield f"\n{title:<17}{'Count':>7}{'Share':>8}{'95% interval':>18}{'Kern':>9}"
    for name, count, share, low, high, kern in shares:
        seen = "-" if share is None else f"{share:.1%}"
        yield f"{name:<17}{count:>7}{seen:>8}{f'{low:.1%} to {high:.1%}':>18}{kern:>9.2%}"


def _print_stats(store: Store, ids: list[int], as_json: bool) -> None:
    counted = Frequencies.of(entry for match_id in ids for entry in store.load(match_id).entries)
    throws, poses, rolls = counted.rolls.total(), counted.pose_shares(), counted.roll_shares()
    if as_json:
        pose_counts, roll_counts = ({each.id: each.occurrences for each in kind} for kind in (poses, rolls))
        print(json.dumps({"throws": throws, "poses": pose_counts, "rolls": roll_counts}))
    else:
        print(f"Throws: {throws}", *_table("Pose", poses), *_table("Roll", rolls), sep="\n")


def _rename(store: Store, old: str, new: str) -> None:
    """To merge two players, the name that stays must be typed as it is spelled."""
    try:
        rename_player(store, old, new, merge=False)
    except InputError as error:
        if error.code != "merge_needed":
            raise
        if (taken := str(error.details["to"])).lower() != visible(new).lower():
            raise InputError(f"{error}: to merge them, rename {old} to {taken}") from None
        rename_player(store, old, new, merge=True)
    print(visible(f"{old} is now {new} in every match"))


def _export(store: Store, ids: list[int], path: Path, force: bool) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise InputError(f"{path}: an export's name must end in .csv or .json")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")
    if path.exists() and not force:
        raise InputError(f"{path}: the file exists already; choose another name, or replace it with --force")
    replaced = ", and replaced the file that was there" if path.exists() else ""
    write_atomically(path, export_file(store, ids, form))
    print(f"Wrote {len(ids)} {'match' if len(ids) == 1 else 'matches'} to {path}{replaced}")


def run(args: argparse.Namespace) -> int:
    if args.delete and not args.ids:
        raise InputError("--delete needs the ids of the matches, as `pigscore history` lists them")
    if args.json and (args.csv or args.export or args.rename or args.delete):
        raise InputError("--json goes with the list of matches, or with --stats")
    with closing(Store()) as store:
        matches = [store.describe(match_id) for match_id in dict.fromkeys(args.ids)] or store.listing()[::-1]
        ids = [match["id"] for match in matches]
        if args.delete:
            # Imported here because it loads OpenCV, which listing and exporting do without.
            from scorer.dataset.labelling.throws import forget_match

            for match_id in ids:
                with suppress(OSError):  # as on a full disk, which deleting is meant to relieve
                    forget_match(store, match_id)
                store.delete(match_id)
                print(f"Deleted match {match_id}")
        elif args.rename:
            _rename(store, *args.rename)
        elif args.export:
            _export(store, ids, args.export, args.force)
        elif args.stats:
            _print_stats(store, ids, args.json)
        elif args.csv:
            print(export_csv(store, ids), end="")
        elif matches:
            print(*map(json.dumps if args.json else _line, matches), sep="\n")
        elif not args.json:
            print("No matches yet. `pigscore play` starts one.")
    return 0
