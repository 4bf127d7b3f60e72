"""What a page can ask of the match."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from scorer.game import Match
from scorer.game.names import MAX_PLAYERS
from scorer.game.notation import parse_throw

Word: TypeAlias = Annotated[str, Field(max_length=200)]


class Command(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=64)]  # the same id acts once
    revision: Word  # of the state that the sender saw
    after: Word | None = None  # the id of the sender's command before, whose result it need not have seen


class Start(Command):
    action: Literal["start"]
    players: Annotated[list[Word], Field(max_length=MAX_PLAYERS)]
    rules: Annotated[dict[Word, Any], Field(max_length=20)] = {}
    best_of: Literal[1, 3, 5] = 1
    pass_to_bank: bool | None = None  # None: as it was left


class Count(Command):
    """Begin a count of throws."""

    action: Literal["count"]


class Again(Command):
    """Begin the next match. With `best_of`, the match before becomes the first of a series."""

    action: Literal["again"]
    best_of: Literal[1, 3, 5] = 1


class Resume(Command):
    """Open a saved match: to play on, or only to mend it."""

    action: Literal["resume", "review"]
    match: int


class Close(Command):
    """Put the match aside, and go back to setting up."""

    action: Literal["close"]


class Plain(Command):
    action: Literal["bank", "undo", "redo"]

    def apply(self, match: Match) -> Match:
        return match.play(self.action)


class Enter(Command):
    action: Literal["throw"]
    throw: Word

    def apply(self, match: Match) -> Match:
        return match.throw(parse_throw(self.throw))


class Correct(Command):
    action: Literal["correct"]
    move: int
    throw: Word | None  # None: it didn't count

    def apply(self, match: Match) -> Match:
        return match.correct(self.move, None if self.throw is None else parse_throw(self.throw))


class Insert(Command):
    action: Literal["insert"]
    move: int
    throw: Word

    def apply(self, match: Match) -> Match:
        return match.insert(parse_throw(self.throw), before=self.move)


class BankAfter(Command):
    action: Literal["bank_after"]
    move: int

    def apply(self, match: Match) -> Match:
        return match.bank_after(self.move)


class BankPasses(Command):
    """Answer yes to every suspected pass."""

    action: Literal["bank_passes"]


class Seat(Command):
    action: Literal["join", "leave"]
    player: Word

    def apply(self, match: Match) -> Match:
        return match.join(self.player) if self.action == "join" else match.leave(self.player)


class Reassign(Command):
    action: Literal["reassign"]
    move: int
    player: Word

    def apply(self, match: Match) -> Match:
        return match.reassign(self.move, self.player)


class Remove(Command):
    action: Literal["remove"]
    move: int

    def apply(self, match: Match) -> Match:
        return match.remove(self.move)


class CallRoll(Command):
    action: Literal["call"]
    player: Word
    roll: Word

    def apply(self, match: Match) -> Match:
        return match.call(self.player, self.roll)


MatchCommand: TypeAlias = (
    Plain | Enter | Correct | Insert | BankAfter | BankPasses | Seat | Reassign | Remove | CallRoll
)
AnyCommand: TypeAlias = Start | Count | Again | Resume | Close | MatchCommand
