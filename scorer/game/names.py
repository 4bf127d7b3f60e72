"""Players' names: how they are written on the scoreboard, and which of them are the same."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from scorer.errors import InputError

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 40

# These show nothing themselves, but emoji, flags and Persian need them to shape their neighbours.
_SHAPING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")
# Blank letters, and the code points that Unicode reserves for more invisible characters.
_BLANK = re.compile("[\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]")


def visible(name: str) -> str:
    """Return the name without direction marks and other invisible characters, and with single spaces."""
    kept = (
        letter
        for letter in name
        if _SHAPING.match(letter) or not (unicodedata.category(letter) == "Cf" or _BLANK.match(letter))
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Return what a name is compared by: two names with the same key are the same player."""
    return visible(_SHAPING.sub("", name)).casefold()


def find_name(name: str, among: Iterable[str]) -> str | None:
    """Return the name as `among` spells it, or None if it is not there."""
    alike = [other for other in among if name_key(other) == name_key(name)]
    return name if name in alike else next(iter(alike), None)


def seat_names(names: Iterable[str]) -> tuple[str, ...]:
    """Check typed names, and return them as they go on the scoreboard."""
    return _checked(names, visible, name_key)


def saved_names(names: Iterable[str]) -> tuple[str, ...]:
    """Check the names of a saved match, whose events spell them with any invisible characters."""
    return _checked(names, lambda name: unicodedata.normalize("NFC", name), str.casefold)


def _checked(
    names: Iterable[str], written: Callable[[str], str], key: Callable[[str], str]
) -> tuple[str, ...]:
    seated: dict[str, str] = {}
    for typed in map(str.strip, names):
        name = written(typed)
        if not key(name):
            raise InputError("a player's name is empty", "name_empty")
        if len(name) > MAX_NAME_LENGTH:
            message = f"the name {name[:MAX_NAME_LENGTH]!r}… is over {MAX_NAME_LENGTH} characters"
            raise InputError(message, "name_too_long", most=MAX_NAME_LENGTH)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in typed):
            message = f"the name {typed[:MAX_NAME_LENGTH]!r} holds a character that cannot be shown"
            raise InputError(message, "name_unprintable")
        if key(name) in seated:
            raise InputError(f"duplicate player {name!r}: names must differ", "name_taken", name=name)
        seated[key(name)] = name
    if not 1 <= len(seated) <= MAX_PLAYERS:
        message = f"a match takes 1 to {MAX_PLAYERS} players, not {len(seated)}"
        raise InputError(message, "player_count", most=MAX_PLAYERS)
    return tuple(seated.values())
