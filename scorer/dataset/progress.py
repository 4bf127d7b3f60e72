"""Showing how far a long pass over pictures has come."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from tqdm import tqdm

T = TypeVar("T")


class Stage(StrEnum):
    READING = "reading"
    CHECKING = "checking"
    IMPORTING = "importing"


class Progress(Protocol):
    def __call__(self, items: Sequence[T], stage: Stage, /) -> Iterable[T]: ...


def terminal_bar(items: Sequence[T], stage: Stage) -> Iterable[T]:
    return tqdm(items, stage.capitalize(), unit="picture", disable=None, leave=False)
