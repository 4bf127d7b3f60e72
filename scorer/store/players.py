"""Renaming a player in every saved match."""

from collections.abc import Collection

from scorer.errors import InputError
from scorer.game.names import find_name, name_key, seat_names
from scorer.store.matches import Store


def rename_player(store: Store, old: str, new: str, merge: bool, in_play: Collection[int] = ()) -> None:
    """With `merge`, a name that is in use makes the two one player. Names in undone moves count too.

    A match with no moves is not in the history, so unless it is `in_play` it is no obstacle.
    """
    (new,) = seat_names([new])
    with store.transaction():
        was_old, taken = False, None
        for match_id in store.ids():
            match = store.load(match_id)
            one, other = find_name(old, match.names), find_name(new, match.names)
            shown = bool(match.events) or match_id in in_play
            if one and other and name_key(one) != name_key(other):
                if shown:
                    message = f"{one} and {other} have played each other, so they cannot be one player"
                    raise InputError(message, "players_have_met", one=one, other=other)
                store.discard(match_id)
            elif one or other:
                store.rewrite(match_id, match.renamed(one or new, new))
                taken = taken or (other if shown and not one else None)
            was_old |= bool(one)
        if not was_old:
            raise InputError(f"nobody called {old} has played", "no_such_player", name=old)
        if taken and not merge:
            message = f"{taken} has played already; {old} and {taken} would become one player"
            raise InputError(message, "merge_needed", player=old, to=taken)
