"""How far a match has come in the video that is its camera, so that no throw of it is counted again."""

from scorer.game import Match
from scorer.game.events import Move
from scorer.store.matches import Store, video_setting


def set_bookmark(store: Store, match_id: int, match: Match, video: str, origin: float, start: float) -> None:
    """Note that the video plays from `start`, and that the match's clock is `origin` seconds ahead of it.

    This is saved before the video plays, and the position follows from the times of the throws. So it
    is right whenever the program is killed.
    """
    bookmark = {"video": video, "origin": origin, "start": start, "events": len(match.events)}
    store.remember(video_setting(match_id), bookmark)


def position(store: Store, match_id: int, match: Match, video: str) -> float | None:
    """Return the time in the video of the match's last throw, or None if it was not played from it."""
    bookmark = store.setting(video_setting(match_id))
    if bookmark is None and (store.setting("camera") or {}).get("source", "given") == "given":
        # Version 1 kept no bookmark. Its clock began with the video.
        bookmark = {"video": video, "origin": 0, "start": 0, "events": 0}
    if bookmark is None or bookmark["video"] != video:
        return None
    moves = (event for event in match.events[bookmark["events"] :] if isinstance(event, Move))
    times = [round(move.time - bookmark["origin"], 3) for move in moves if move.time is not None]
    return float(max([bookmark["start"], *times]))
