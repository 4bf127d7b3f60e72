"""What the scorekeeper tells the pages and its listeners."""

from collections.abc import Mapping
from typing import NamedTuple

from scorer.game import Match
from scorer.referee.calls import Call
from scorer.session.activity import Activity


class Change(NamedTuple):
    """What has just been saved and shown."""

    # A command's action; or "revise", "reread", "rename", "delete", or "activity" where no move has changed.
    action: str
    activity: Activity  # whose match this is
    match_id: int  # 0 while there is none
    match: Match | None
    move: int | None = None
    call: Call | None = None
    bank: int | None = None  # the id of the bank that this throw brought, as it came from the next seat
    rereads: Mapping[int, Call] = {}  # by move
