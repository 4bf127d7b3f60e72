"""What looks like passing the pigs, and is not. These troubles need players with seats."""

from dataclasses import replace

from scorer.synth.games.players import CLOSED, OPEN, Pace, Players
from scorer.synth.games.script import Gesture, Script
from scorer.synth.games.seats import Seat
from scorer.synth.games.troubles import Act, note, ordinary
from scorer.synth.maths import UP, heading, pick


def _somebody_else(players: Players) -> Seat:
    return pick(players.rng, [seat for seat in players.seats if seat is not players.seat])


def other_hand(players: Players) -> None:
    note(players, "other_hand")
    players.sit(players.seat.with_other_hand())
    players.turn(ordinary(players), players.pace())


def fetched(players: Players) -> None:
    """Somebody else picks the pigs up, and hands them to the thrower out of sight."""
    pace = players.pace()
    players.land(ordinary(players), pace)
    note(players, "fetched")
    players.sit(_somebody_else(players))
    players.finish(pace)


def pushed_back(players: Players) -> None:
    """Somebody else pushes the pigs towards the thrower, who takes them."""
    pace, script, thrower = players.pace(), players.script, players.seat
    players.land(ordinary(players), pace)
    note(players, "pushed_back")
    step, pigs = -heading(players.facing) * 1.5, dict(players.lying)
    players.sit(_somebody_else(players))
    above = players.over((pigs[0].position + pigs[1].position) / 2, OPEN)
    players.enter(pace.reach, above)
    for which, pig in pigs.items():
        players.carry(which, pig, above)
    script.move(0.4, replace(above, position=above.position + step))
    for which, pig in pigs.items():
        players.lay(which, pig.moved(step))
    players.leave(pace.leave)
    players.sit(thrower)
    players.finish(pace)


def drink(players: Players) -> None:
    """Somebody else reaches into the picture while the pigs are thrown."""
    note(players, "drink")
    seat, room = _somebody_else(players), players.room
    facing = seat.facing + players.rng.normal(0, 0.2)
    glass = room.out_of_sight(room.middle, facing, by=-1.5)
    there = Gesture(seat.hand, glass + UP * 2, facing, OPEN)
    away = replace(there, position=room.out_of_sight(glass, facing) + UP * 2, away=True)
    reach = Script(now=players.script.now + players.rng.uniform(-0.5, 0.2))
    reach.begin(away)
    reach.move(Pace.reach, there)
    reach.move(0.5, replace(there, curl=CLOSED))
    reach.move(Pace.leave, replace(away, curl=CLOSED))
    players.script.bystanders.append(reach)
    players.turn(ordinary(players), players.pace())


SEAT_TROUBLES = {play.__name__: Act(play, 1, False) for play in (other_hand, fetched, pushed_back, drink)}
