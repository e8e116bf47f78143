"""A cache of bounded size, for what `lru_cache` cannot hold: values that grow, or that differ in size."""

from collections.abc import Hashable
from typing import Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Cache(Generic[_Key, _Value]):
    """When the sizes add up to more than `room`, it forgets what has gone unused longest."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._entries: dict[_Key, tuple[_Value, int]] = {}  # the most recently used is last

    def get(self, key: _Key) -> _Value | None:
        if entry := self._entries.pop(key, None):
            self._entries[key] = entry
        return entry[0] if entry else None

    def put(self, key: _Key, value: _Value, size: int = 1) -> _Value:
        if old := self._entries.pop(key, None):
            self._room += old[1]
        self._entries[key] = value, size
        self._room -= size
        while self._room < 0:
            self._room += self._entries.pop(next(iter(self._entries)))[1]
        return value

    def values(self) -> list[_Value]:
        return [value for value, _ in self._entries.values()]
