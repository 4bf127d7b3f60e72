"""What goes wrong at a table. Each trouble is acted out round the throws that it needs."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from scorer.game import Pose, Relation
from scorer.recording.log import LoggedThrow, Trouble
from scorer.synth.games.players import CLOSED, CUPPED, ONE_GRAB, OPEN, Pace, Players
from scorer.synth.games.script import Effect, Gesture, View
from scorer.synth.maths import UP, any_angle, heading, pick, smoothstep, turn
from scorer.synth.mesh import SceneObject
from scorer.synth.physics import layouts, throws
from scorer.synth.physics.world import Motion

FOR_EVER = math.inf
HURRIED = Pace(swing=0.2, reach=0.26, grab=0.1, leave=0.24, pause=0.05)
QUICK_EVERY = 2.5
SPARE_PIG_AT, ZONE_EDGE = (0.95, 0.16), 0.9  # as shares of the picture
SIDES = {Pose.SIDE_BLANK: 1.0, Pose.SIDE_DOT: 1.0, Pose.RAZORBACK: 0.6, Pose.TROTTER: 0.6}


@dataclass(frozen=True)
class Act:
    play: Callable[[Players], None]
    throws: int
    opening: bool  # it belongs at the start of the video


TROUBLES: dict[str, Act] = {}


def trouble(throws: int = 1, opening: bool = False) -> Callable[[Callable[[Players], None]], None]:
    def register(play: Callable[[Players], None]) -> None:
        TROUBLES[play.__name__] = Act(play, throws, opening)

    return register


def note(players: Players, kind: str, time: float | None = None) -> None:
    players.log.append(Trouble(time=round(players.script.now if time is None else time, 3), kind=kind))


def ordinary(players: Players) -> Motion:
    return players.aim(throws.toss_apart(players.rng))


def _close_pair(players: Players, longest: float = math.inf) -> Motion:
    """A throw that one hand can cover."""

    def suits(motion: Motion) -> bool:
        near = math.dist(*motion.positions[-1]) < 0.8 * ONE_GRAB
        return near and motion.relation is Relation.APART and motion.rest_time < longest

    return players.aim(throws.toss_until(players.rng, suits))


def _laid_pair(players: Players) -> tuple[SceneObject, ...]:
    layout = layouts.side_by_side(players.rng, players.room.edition, SIDES, players.rng.uniform(8, 16))
    return layout.moved(players.room.spot(players.rng)).pigs


def _after_score(players: Players, kind: str, seconds: float, effect: Effect, lasts: float = 0) -> None:
    """Something befalls the camera while scored pigs lie on the table."""
    pace = players.pace()
    players.land(ordinary(players), pace)
    note(players, kind)
    players.script.affect(lasts or seconds, effect)
    players.script.wait(seconds + 1.2)
    players.finish(pace)


@trouble(throws=0, opening=True)
def black_start(players: Players) -> None:
    note(players, "black_start")
    players.script.affect(1.2, lambda view, _: replace(view, brightness=0))
    players.script.wait(1.2)


@trouble(throws=0, opening=True)
def pigs_at_start(players: Players) -> None:
    script = players.script
    waited, script.now = script.now, 0
    note(players, "pigs_at_start")
    for which, pig in enumerate(_laid_pair(players)):
        players.lay(which, pig)
    script.wait(waited + 2.2)
    players.pick_up(Pace())


@trouble(throws=0, opening=True)
def spare_pig(players: Players) -> None:
    """It lies at the edge for the whole game, outside the throwing zone that the log gives."""
    note(players, "spare_pig", 0)
    room = players.room
    pig = room.edition.resting(0, Pose.SIDE_DOT, any_angle(players.rng))
    pig = pig.moved(room.stage.camera.table_point(*SPARE_PIG_AT))
    props = [prop for prop in room.props if math.dist(prop.position, pig.position) > 4]
    players.room = replace(room, props=(*props, pig))


@trouble(throws=2)
def equal_throws(players: Players) -> None:
    first = ordinary(players)
    players.turn(first, players.pace())
    note(players, "equal_throws")
    nearly = players.rng.normal(0, 0.06, 3) * [1, 1, 0]
    players.turn(throws.steered(first, np.array([nearly, nearly])), players.pace())


@trouble()
def hand_over(players: Players) -> None:
    motion, pace = _close_pair(players), players.pace()
    players.land(motion, pace)
    note(players, "hand_over")
    # The palm is put on the line from the pigs to the camera.
    middle, eye, height = motion.positions[-1].mean(0), players.room.stage.camera.eye, 2.0
    palm = middle + (eye - middle) * (height - middle[2]) / (eye - middle)[2]
    cover = Gesture(replace(players.hand, spread=0, size=1), palm, players.facing, 0.05)
    players.enter(0.5, cover)
    players.script.move(2, replace(cover, position=palm + heading(players.facing) * 0.3))
    players.leave(0.5)
    players.script.wait(1.4)
    players.finish(pace)


@trouble()
def put_back(players: Players) -> None:
    """One pig is lifted, and set down again nearly where it lay."""
    pace, script = players.pace(), players.script
    players.land(ordinary(players), pace)
    note(players, "put_back")
    which = min(players.lying, key=lambda which: players.lying[which].position @ heading(players.facing))
    pig, back = players.lying[which], -heading(players.facing)
    above = players.over(pig.position, CUPPED)
    players.enter(pace.reach, above)
    players.hold(pace.grab, CLOSED)
    players.carry(which, pig, above)
    script.move(0.4, replace(above, position=above.position + back * 3 + UP * 1.5, curl=CLOSED))
    players.hold(0.4)
    script.move(0.4, replace(above, position=above.position + back * 0.4, curl=CLOSED))
    players.lay(which, replace(pig.moved(back * 0.4), rotation=turn(UP, 0.3) @ pig.rotation))
    players.hold(pace.grab, OPEN)
    players.leave(pace.leave)
    script.wait(1.4)
    players.finish(pace)


@trouble()
def nudge(players: Players) -> None:
    """A finger pushes one pig away from the other."""
    pace, script = players.pace(), players.script
    players.land(ordinary(players), pace)
    note(players, "nudge")
    ahead = heading(players.facing)
    which = max(players.lying, key=lambda which: players.lying[which].position @ ahead)
    pig = players.lying[which]
    finger = Gesture(replace(players.hand, pointing=True), UP * 1.6, players.facing, 0.8)
    outline = finger.thing().outline
    step = (pig.position - ahead * 0.35 - outline[(outline @ ahead).argmax()]) * [1, 1, 0]
    touch = replace(finger, position=finger.position + step)
    players.enter(pace.reach, touch)
    players.carry(which, pig, touch)
    script.move(0.25, replace(touch, position=touch.position + ahead * 0.7))
    players.lay(which, pig.moved(ahead * 0.7))
    players.leave(pace.leave)
    script.wait(1.4)
    players.finish(pace)


@trouble(throws=0)
def palm(players: Players) -> None:
    note(players, "palm")
    pigs = _laid_pair(players)
    middle = (pigs[0].position + pigs[1].position) / 2 * [1, 1, 0]
    shown = Gesture(players.hand, middle + UP * 1.2, players.facing, 0.2, math.pi)
    for which, pig in enumerate(pigs):
        players.carry(which, pig.moved(UP * (1.2 + 0.4 * players.hand.size)), shown)
    players.enter(0.6, shown)
    for _ in range(3):
        tremor = players.rng.normal(0, 0.015, 3)
        players.script.move(0.75, replace(shown, position=shown.position + tremor))
    players.leave(0.5)
    players.script.wait(0.4)


@trouble(throws=0)
def set_down(players: Players) -> None:
    note(players, "set_down")
    pigs, pace = _laid_pair(players), players.pace()
    above = players.over((pigs[0].position + pigs[1].position) / 2, CLOSED)
    for which, pig in enumerate(pigs):
        players.carry(which, pig, above)
    players.enter(0.7, above)
    for which, pig in enumerate(pigs):
        players.lay(which, pig)
    players.hold(0.3, OPEN)
    players.leave(0.5)
    players.script.wait(1.8)
    players.finish(pace)


@trouble()
def out_of_view(players: Players) -> None:
    """The throw is logged, and does not count."""
    motion, pace = ordinary(players), players.pace()
    end = motion.positions[-1, 1]
    gone = players.room.out_of_sight(end, math.pi / 2, by=2)
    motion = throws.steered(motion, np.array([np.zeros(3), gone - end]))
    players.throw(motion, pace)
    note(players, "out_of_view")
    players.log.append(LoggedThrow(time=round(players.rested, 3), poses=motion.poses, counted=False))
    players.script.wait(2.2)
    del players.lying[1]
    players.script.lay(1, None)
    players.finish(pace)


@trouble()
def late_topple(players: Players) -> None:
    """The log has the time of the first rest, and the poses after the fall."""
    rng, pace = players.rng, players.pace()
    motion = players.aim(throws.toss_poses(rng, (Pose.TROTTER, pick(rng, list(SIDES)))))
    fall = throws.topple(rng, motion)
    players.throw(motion, pace)
    players.score(throws.throw_of(fall))
    players.script.wait(2.7)
    note(players, "late_topple")
    players.play(0, fall)
    players.script.wait(fall.rest_time + pace.look)
    players.finish(pace)


@trouble()
def snatch(players: Players) -> None:
    pace = replace(HURRIED, swing=Pace.swing, look=0.5 - HURRIED.reach, pause=1)
    players.turn(_close_pair(players), pace)
    note(players, "snatch", players.rested)


@trouble(throws=3)
def quick(players: Players) -> None:
    for _ in range(3):
        motion = _close_pair(players, longest=1.05)
        handling = HURRIED.swing + HURRIED.reach + HURRIED.grab + HURRIED.leave + HURRIED.pause
        players.turn(motion, replace(HURRIED, look=QUICK_EVERY - handling - motion.rest_time))
        note(players, "quick", players.rested)


@trouble()
def narrow_gap(players: Players) -> None:
    """3 mm apart, and of a few throws the most in line with the main lamp, so that shadows join them."""
    slope = players.room.stage.lighting.lamps[0].slope

    def across_the_light(motion: Motion) -> float:
        x, y, _ = motion.positions[-1, 0] - motion.positions[-1, 1]
        return float(abs(x * slope[1] - y * slope[0]))

    tried = [players.aim(throws.toss_to_gap(players.rng, 3)) for _ in range(4)]
    players.turn(min(tried, key=across_the_light), players.pace())
    note(players, "narrow_gap", players.rested)


@trouble()
def light_jump(players: Players) -> None:
    """The light changes by 40%, and stays so through the next throw."""
    factor = pick(players.rng, [0.6, 1.4])
    _after_score(players, "light_jump", 0.3, lambda view, _: _lit(view, factor), lasts=8)


def _lit(view: View, factor: float) -> View:
    return replace(view, brightness=view.brightness * factor)


@trouble()
def flicker(players: Players) -> None:
    _after_score(players, "flicker", 2, lambda view, time: _lit(view, 1 + 0.2 * math.sin(time * 45)))


@trouble()
def shadow(players: Players) -> None:
    _after_score(players, "shadow", 1.5, lambda view, time: replace(view, shadow=time - 0.25))


@trouble()
def dark(players: Players) -> None:
    _after_score(players, "dark", 2.5, lambda view, _: _lit(view, 0.03))


@trouble()
def frozen(players: Players) -> None:
    _after_score(players, "frozen", 4, lambda view, _: replace(view, frozen=True))


@trouble()
def resize(players: Players) -> None:
    _after_score(players, "resize", 0.3, lambda view, _: replace(view, scale=0.75), lasts=FOR_EVER)


def _shifted(view: View, shift: tuple[float, ...]) -> View:
    across, down, angle = np.add(view.shift, shift).tolist()
    return replace(view, shift=(across, down, angle))


@trouble()
def bump(players: Players) -> None:
    """The camera is knocked, shakes, and stays a little askew."""
    knock = np.r_[heading(any_angle(players.rng))[:2] * 0.6, players.rng.normal(0, 1.2)]

    def effect(view: View, time: float) -> View:
        ringing = math.cos(time * 35) * float(smoothstep(0.6, 0, time))
        return _shifted(view, tuple(knock * (1 - ringing)))

    _after_score(players, "bump", 0.6, effect, lasts=FOR_EVER)


@trouble()
def hand_held(players: Players) -> None:
    """The camera wanders all through one throw."""
    seconds, phases = 6.0, players.rng.uniform(0, math.tau, (3, 3))

    def effect(view: View, time: float) -> View:
        sway = np.sin(np.array([1.3, 3.1, 9.0]) * time + phases) @ [0.3, 0.1, 0.015]
        return _shifted(view, tuple(sway * min(1, time, seconds - time)))

    end = players.script.now + seconds
    note(players, "hand_held")
    players.script.affect(seconds, effect)
    players.turn(ordinary(players), replace(players.pace(), look=2.5))
    players.script.now = max(players.script.now, end)


@trouble()
def defocus(players: Players) -> None:
    """Autofocus hunts for a second as the pigs come to rest."""
    motion, pace = ordinary(players), replace(players.pace(), look=2.2)
    begins = pace.swing + motion.rest_time - 0.3

    def effect(view: View, time: float) -> View:
        hunting = smoothstep(0, 0.15, time - begins) * smoothstep(1.2, 1, time - begins)
        return replace(view, defocus=0.1 * float(hunting))

    note(players, "defocus", players.script.now + begins)
    players.script.affect(begins + 1.2, effect)
    players.turn(motion, pace)
