"""The game's scoring card or box, with pigs printed on it, beside the throws."""

from dataclasses import replace

from scorer.synth.games.players import CLOSED, OPEN, Players
from scorer.synth.games.script import CARD
from scorer.synth.games.troubles import Act, note, ordinary
from scorer.synth.maths import UP, any_angle, chance, heading, pick
from scorer.synth.mesh import SceneObject
from scorer.synth.render import props

BOX_HEIGHT = 0.8  # pig lengths


def _card(players: Players) -> SceneObject:
    """A card or a box with two to six printed pigs, at one side of the picture."""
    rng = players.rng
    columns, rows = pick(rng, [(2, 1), (2, 2), (3, 2)])
    card = props.card(rng, columns, rows, rng.uniform(0.85, 1.15), lifelike=chance(rng, 0.5))
    if chance(rng, 0.3):
        corners = card.mesh.vertices
        taller = corners * [1, 1, BOX_HEIGHT / (2 * corners[:, 2].max())]
        card = replace(card, mesh=replace(card.mesh, vertices=taller), position=UP * BOX_HEIGHT / 2)
    across = pick(rng, [0.15, 0.85])
    return card.moved(players.room.stage.camera.table_point(across, rng.uniform(0.4, 0.6)))


def card_lying(players: Players) -> None:
    note(players, "card_lying", 0)
    script = players.script
    waited, script.now = script.now, 0
    script.lay(CARD, _card(players))
    script.wait(waited)


def _bring(players: Players) -> SceneObject:
    """The card is held by its near edge, so that the printed pigs show as it comes in."""
    card = _card(players)
    grip = players.over(card.position - heading(players.facing) * 2, CLOSED)
    players.carry(CARD, card, grip)
    players.enter(0.8, grip)
    players.script.lay(CARD, card)
    players.hold(0.3, OPEN)
    players.leave(0.5)
    players.script.wait(1.5)
    return card


def card_put_down(players: Players) -> None:
    note(players, "card_put_down")
    _bring(players)


def card_moved(players: Players) -> None:
    """The card is pushed once while scored pigs lie there, and once on the empty table."""
    script = players.script
    card = script.pig_at(CARD, script.now) or _bring(players)

    def push(card: SceneObject) -> SceneObject:
        note(players, "card_moved")
        step = heading(any_angle(players.rng)) * players.rng.uniform(0.4, 1.5)
        touch = players.over(card.position - heading(players.facing) * 2, OPEN)
        players.enter(0.5, touch)
        players.carry(CARD, card, touch)
        script.move(0.3, replace(touch, position=touch.position + step))
        script.lay(CARD, pushed := card.moved(step))
        players.leave(0.4)
        script.wait(1.5)
        return pushed

    pace = players.pace()
    players.land(ordinary(players), pace)
    card = push(card)
    players.finish(pace)
    push(card)


CARD_TROUBLES = {
    "card_lying": Act(card_lying, 0, opening=True),
    "card_put_down": Act(card_put_down, 0, opening=False),
    "card_moved": Act(card_moved, 1, opening=False),
}
