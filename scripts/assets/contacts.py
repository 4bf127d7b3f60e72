"""Drop one pig on the other until enough stay stacked or leaning, and save them for rendered scenes."""

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.synth.maths import UP, any_angle, pick
from scorer.synth.physics.layouts import CONTACTS
from scorer.synth.physics.world import Material, World
from scorer.synth.pig import Edition

WANTED = 300
LEAST_LEAN = 10  # degrees: pigs that merely lie against each other are laid out with no physics
SOFT_LANDING = Material(friction=0.9, damping=1, drag=20)


def main() -> None:
    rng, world, edition = np.random.default_rng(0), World(SOFT_LANDING), Edition.classic()
    found: dict[Relation, list[object]] = {Relation.TOUCHING: [], Relation.STACKED: []}
    while any(len(pairs) < WANTED for pairs in found.values()):
        poses = [pick(rng, list(Pose), list(POSE_FREQUENCY.values())) for _ in range(2)]
        lower, upper = (edition.resting(which, pose, any_angle(rng)) for which, pose in enumerate(poses))
        upper = upper.moved(UP + rng.normal(0, 0.08, 3))
        for _ in range(3):
            upper = upper.moved(-UP * edition.shape.gap(lower, upper))
        rotations, positions = np.array([lower.rotation, upper.rotation]), [lower.position, upper.position]
        motion = world.release(rotations, np.array(positions), np.zeros((2, 3)), np.zeros((2, 3)))
        if not motion.settled or motion.relation is Relation.APART:
            continue
        if motion.relation is Relation.STACKED or motion.lean > LEAST_LEAN:
            found[motion.relation].append(np.dstack([motion.rotations[-1], motion.positions[-1]]))
    touching, stacked = (np.array(pairs[:WANTED], np.float32) for pairs in found.values())
    np.savez_compressed(CONTACTS, touching=touching, stacked=stacked)


if __name__ == "__main__":
    main()
