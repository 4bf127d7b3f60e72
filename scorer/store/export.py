"""Saved matches for spreadsheets and for programs."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from scorer.game import Entry, Kind, Throw, event_to_dict
from scorer.game.frequencies import Frequencies
from scorer.game.hog_call import HogCall
from scorer.game.notation import call_name, describe_throw
from scorer.store.matches import Store

VERSION = 3
_COLUMNS = (
    *("match", "started", "round", "move", "event", "player", "pose_1", "pose_2", "relation", "roll"),
    *("points", "total", "counted", "void", "corrected", "question"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def describe_call(called: Throw) -> dict[str, Any]:
    """Return a called roll for JSON. Only a mixed roll is called by its poses."""
    name = call_name(called)
    return {**describe_throw(called), "call": name} | ({} if "+" in name else {"poses": None})


def call_to_dict(call: HogCall) -> dict[str, Any]:
    fields = call._asdict()
    return describe_call(fields.pop("called")) | fields


def entry_to_dict(entry: Entry) -> dict[str, Any]:
    """`points` is what the move added or banked, so 0 for one that is void or didn't count."""
    facts = ("player", "round", "turn", "points", "total", "counted", "void", "corrected", "question")
    return {
        "id": entry.id,
        "event": entry.kind.value,
        **(
            describe_call(entry.throw)
            if entry.kind is Kind.CALL and entry.throw
            else describe_throw(entry.throw)
        ),
        **{name: getattr(entry, name) for name in facts},
        **({"call": call_to_dict(entry.call)} if entry.call else {}),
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


def frequencies_csv(frequencies: Frequencies) -> bytes:
    """One row for each pose and each roll."""
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    sheet.writerow(("kind", "id", "count", "share", "low_95", "high_95", "kern"))
    for kind, shares in (("pose", frequencies.pose_shares()), ("roll", frequencies.roll_shares())):
        for name, count, *fractions in shares:
            sheet.writerow((kind, name, count, *(each and round(each, 5) for each in fractions)))
    return text.getvalue().encode()


# The BOM makes Excel read names as UTF-8.
FORMATS = {"csv": (export_csv, "utf-8-sig"), "json": (export_json, "utf-8")}


def export_file(store: Store, match_ids: Iterable[int], form: str) -> bytes:
    export, encoding = FORMATS[form]
    return export(store, match_ids).encode(encoding)
