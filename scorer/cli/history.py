"""`pigscore history`: list, export and delete saved matches."""

import argparse
import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.store.export import FORMATS, export_csv, export_file
from scorer.store.matches import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", type=int, metavar="ID", help="only these matches")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--json", action="store_true", help="list them, one JSON object a line")
    action.add_argument("--csv", action="store_true", help="print every move as CSV")
    action.add_argument(
        "--export", type=Path, metavar="FILE", help="write every move to a .csv or .json file"
    )
    action.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a player, or merge two")
    action.add_argument("--delete", action="store_true", help="delete the matches named, with their pictures")


def _line(match: dict[str, Any]) -> str:
    totals = ", ".join(f"{player['name']} {player['total']}" for player in match["standings"])
    outcome = f"{match['winner'] or 'nobody'} won" if match["finished"] else "unfinished"
    return f"{match['id']:>4}  {datetime.fromisoformat(match['started']):%Y-%m-%d %H:%M}  {totals}: {outcome}"


def _export(store: Store, ids: list[int], path: Path) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise InputError(f"{path}: an export's name must end in .csv or .json")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")
    replaced = ", and replaced the file that was there" if path.exists() else ""
    write_atomically(path, export_file(store, ids, form))
    print(f"Wrote {len(ids)} {'match' if len(ids) == 1 else 'matches'} to {path}{replaced}")


def run(args: argparse.Namespace) -> int:
    if args.delete and not args.ids:
        raise InputError("--delete needs the ids of the matches, as `pigscore history` lists them")
    with closing(Store()) as store:
        matches = [store.describe(match_id) for match_id in dict.fromkeys(args.ids)] or store.listing()[::-1]
        ids = [match["id"] for match in matches]
        if args.delete:
            # Imported here because it loads OpenCV, which listing and exporting do without.
            from scorer.dataset.labelling.throws import forget_match

            for match_id in ids:
                forget_match(store, match_id)
                store.delete(match_id)
                print(f"Deleted match {match_id}")
        elif args.rename:
            store.rename(*args.rename)
            print("{} is now {} in every match".format(*args.rename))
        elif args.export:
            _export(store, ids, args.export)
        elif args.csv:
            print(export_csv(store, ids), end="")
        elif matches:
            print(*map(json.dumps if args.json else _line, matches), sep="\n")
        elif not args.json:
            print("No matches yet. `pigscore play` starts one.")
    return 0
