"""Saved matches for spreadsheets and for programs."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from scorer.game import Entry, event_to_dict
from scorer.game.notation import describe_throw
from scorer.store.matches import Store

VERSION = 1
_COLUMNS = (
    *("match", "started", "round", "move", "event", "player", "pose_1", "pose_2", "relation", "roll"),
    *("points", "total", "counted", "void", "corrected", "question"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def entry_to_dict(entry: Entry) -> dict[str, Any]:
    """`points` is what the move added or banked, so 0 for one that is void or didn't count."""
    facts = ("player", "round", "turn", "points", "total", "counted", "void", "corrected", "question")
    return {
        "id": entry.id,
        "event": entry.kind.value,
        **describe_throw(entry.throw),
        **{name: getattr(entry, name) for name in facts},
    }


def export_json(store: Store, match_ids: Iterable[int]) -> str:
    matches = []
    for match_id in match_ids:
        match = store.load(match_id)
        entries = [entry_to_dict(entry) for entry in match.entries]
        events = [event_to_dict(event) for event in match.events]
        matches.append(
            store.describe(match_id) | {"players": match.players, "entries": entries, "events": events}
        )
    return json.dumps({"version": VERSION, "matches": matches}) + "\n"


def export_csv(store: Store, match_ids: Iterable[int]) -> str:
    """One row a move."""
    text = io.StringIO()
    sheet = csv.DictWriter(text, _COLUMNS, extrasaction="ignore", lineterminator="\n")
    sheet.writeheader()
    for match_id in match_ids:
        started = store.describe(match_id)["started"]
        for entry in store.load(match_id).entries:
            row = entry_to_dict(entry)
            row.update(match=match_id, started=started, move=entry.id)
            row["pose_1"], row["pose_2"] = row["poses"] or (None, None)
            if entry.player and entry.player.startswith(_FORMULA_STARTS):
                row["player"] = f"'{entry.player}"  # or a spreadsheet would run it
            sheet.writerow(row)
    return text.getvalue()


# The BOM makes Excel read names as UTF-8.
FORMATS = {"csv": (export_csv, "utf-8-sig"), "json": (export_json, "utf-8")}


def export_file(store: Store, match_ids: Iterable[int], form: str) -> bytes:
    export, encoding = FORMATS[form]
    return export(store, match_ids).encode(encoding)
