"""What is worth knowing about a match without playing it through, and the sums over many."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

from scorer.game import Kind, Match, Pose, Roll, Throw
from scorer.game.frequencies import Frequencies
from scorer.game.names import name_key
from scorer.game.poses import POSE_FREQUENCY

Digest: TypeAlias = dict[str, Any]
_SUMMED = ("throws", "turns", "banked", "pig_outs", "oinkers")


def digest(match: Match) -> Digest:
    players = {name: dict.fromkeys((*_SUMMED, "best_turn"), 0) for name in match.totals}
    throws: list[tuple[str, Throw]] = []
    turns: dict[str, set[int | None]] = defaultdict(set)
    for entry in match.entries:
        if entry.void or not entry.counted or entry.player is None:
            continue
        if entry.kind is Kind.THROW and entry.throw:
            throws.append((entry.player, entry.throw))
            turns[entry.player].add(entry.turn)
        elif entry.kind is Kind.BANK:
            figures = players[entry.player]
            figures["banked"] += entry.points
            figures["best_turn"] = max(figures["best_turn"], entry.points)
    for (name, throw), count in Counter(throws).items():
        players[name]["turns"] = len(turns[name])
        players[name]["throws"] += count
        players[name]["pig_outs"] += count * (throw.roll is Roll.PIG_OUT)
        players[name]["oinkers"] += count * (throw.roll is Roll.OINKER)
    frequencies = Frequencies.of(match.entries)
    return {
        "totals": match.totals,
        "winner": match.winner,
        "finished": match.finished,
        "players": players,
        "poses": frequencies.poses,
        "throws": frequencies.rolls.total(),
    }


def statistics(digests: Iterable[Digest]) -> dict[str, Any]:
    """For each player, and how this table's pigs fall beside Kern's. Give the newest match first."""
    players: dict[str, dict[str, Any]] = {}
    poses: Counter[str] = Counter()
    for match in digests:
        poses.update(match["poses"])
        for name, figures in match["players"].items():
            key = name_key(name)
            if key not in players:
                players[key] = {"name": name, "matches": 0, "wins": 0, **dict.fromkeys(figures, 0)}
            player = players[key]
            player["matches"] += 1
            player["wins"] += name == match["winner"]
            player["best_turn"] = max(player["best_turn"], figures["best_turn"])
            for figure in _SUMMED:
                player[figure] += figures[figure]
    return {
        "players": sorted(players.values(), key=lambda player: -player["wins"]),
        "poses": [{"pose": pose, "count": poses[pose], "kern": POSE_FREQUENCY[pose]} for pose in Pose],
    }
