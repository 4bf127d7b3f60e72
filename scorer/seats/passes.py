"""Where each player sits, learned from the throws so far, and whether the pigs have been passed on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from scorer.game import Entry, Kind, Match
from scorer.seats.bearings import degrees_apart, mean_bearing
from scorer.seats.origin import Origin
from scorer.seats.settings import PASSES


@dataclass(frozen=True)
class Pass:
    """A throw from another seat, made while the thrower on the screen had points at stake."""

    after: int  # the id of that player's last throw
    player: str
    points: int
    to: str
    clear: bool  # enough to bank unasked


def _seat(origins: Sequence[Origin]) -> float:
    """The mean bearing of the best measurements, without those that stray far from the rest."""
    best = [each.bearing for each in origins if each.is_clear] or [each.bearing for each in origins]
    middle = min(reversed(best), key=lambda one: float(degrees_apart(one, best).sum()))
    return mean_bearing([each for each in best if degrees_apart(each, middle) < PASSES.other_seat_degrees])


class Seats:
    """The seats as the score sheet has them now, so that an undo or a mend corrects them too."""

    def __init__(self, match: Match, origins: Mapping[int, Origin]) -> None:
        """`origins` holds the recent throws that were seen from the camera's present place, by their ids."""
        self._match, self._origins = match, origins
        self._throws: dict[str | None, list[Origin]] = {}
        seen = (entry for entry in match.entries if entry.id in origins and entry.stands)
        for (player, _), entries in groupby(seen, lambda entry: (entry.player, entry.turn)):
            turn, known = [origins[entry.id] for entry in entries], self._throws.get(player)
            if (
                known
                and any(each.is_clear for each in turn)
                and degrees_apart(_seat(turn), _seat(known)) > PASSES.new_seat_degrees
            ):
                self._throws.clear()  # people have changed places
            self._throws.setdefault(player, []).extend(turn)

    def of(self, player: str | None) -> float | None:
        return _seat(self._throws[player]) if player in self._throws else None

    def too_close(self, first: str | None, second: str | None) -> bool:
        one, other = self.of(first), self.of(second)
        if one is None or other is None:
            return False
        return bool(degrees_apart(one, other) < PASSES.same_seat_degrees)

    def pass_before(self, origin: Origin) -> Pass | None:
        """The pass that the next throw shows, if it comes from this origin."""
        match, player = self._match, self._match.player
        if not (player and match.turn_points and (own := self.of(player)) is not None):
            return None
        following = match.bank().player
        # No throw can follow a bank that ends the game.
        if following in (None, player) or self.too_close(player, following):
            return None
        turn = self._turn()
        away = degrees_apart(origin.bearing, own)
        earlier = (self._origins.get(entry.id) for entry in turn)
        bearings = (each.bearing for each in earlier if each and each.is_clear)
        if any(degrees_apart(origin.bearing, each) < PASSES.same_seat_degrees for each in bearings):
            return None
        theirs = self.of(following)
        if theirs is None:
            least, fits = PASSES.other_seat_degrees, True
        else:
            least = PASSES.known_seat_degrees
            fits = bool(degrees_apart(origin.bearing, theirs) < PASSES.nearer_share * away)
        if away < (least if fits else PASSES.other_seat_degrees):
            return None
        by_arms = origin.by_arm and any(each.by_arm for each in self._throws[player])
        if not by_arms and away < PASSES.no_arm_degrees[0]:
            return None
        # With the player's own arm in the picture too, either may have thrown.
        alone = all(degrees_apart(arm, own) >= PASSES.same_seat_degrees for arm in origin.other_arms)
        clear = fits and alone and (by_arms or away >= PASSES.no_arm_degrees[1])
        return Pass(turn[-1].id, player, match.turn_points, str(following), bool(clear))

    def _turn(self) -> list[Entry]:
        throws = [entry for entry in self._match.entries if entry.kind is Kind.THROW and entry.stands]
        return [entry for entry in throws if entry.turn == throws[-1].turn]
