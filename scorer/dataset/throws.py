"""Throws from play that are worth labelling: those that were asked about or corrected."""

from dataclasses import replace

from scorer.dataset.catalogue import Catalogue
from scorer.dataset.folder import Dataset, own_dataset
from scorer.dataset.intake import Photo, new_picture, safe_name
from scorer.dataset.labels import Hint, State
from scorer.game.rolls import Throw
from scorer.pixels import Image

MOST_WAITING = 20_000


def queue_throw(image: Image, match: str, throw: str, answer: Throw | None = None) -> None:
    """Put a throw's whole frame in the owner's labelling queue, with what a player said it was.

    `match` and `throw` are any ids. A second call with the same two only changes the answer. An answer is
    not a label: it does not say where the pigs are, nor which is which.
    """
    catalogue = Catalogue(Dataset.create(own_dataset()))
    name = safe_name(f"play-{match}-{throw}")
    hint = Hint(answer.poses or (), answer.relation) if answer else None
    if known := catalogue.named(name):
        if not known.label:
            catalogue.save(replace(known, hint=hint, proposal=None, sureness=None))
    elif catalogue.totals()[State.WAITING] < MOST_WAITING:
        photo = Photo.from_image(image)
        picture = new_picture(catalogue, photo, name, clip=f"play-{match}", origin="play")
        catalogue.save(replace(picture, hint=hint), photo.data)
