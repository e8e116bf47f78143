"""Gives numbers to the generations that a panel's marks only name, so that no later step meets a name."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from liferender.errors import InputError, located
from liferender.plan.time.timeline import generation_of
from liferender.record.run import Run
from liferender.scene.marks import START, Mark, Target, Unnumbered
from liferender.scene.selectors import Part, Selector
from liferender.scene.timing import When


def numbered(marks: Sequence[Mark], run: Run, start: int) -> list[Mark]:
    done: dict[int, Any] = {}  # Marks may share a selector, and what follows cells is known by its identity.

    def settled(value: Any) -> Any:
        if value is START:
            return start
        if isinstance(value, Unnumbered):
            with located(value.place):
                generation, first = (
                    generation_of(settled(value.asked), run, start),
                    settled(value.counted_from),
                )
                if generation < first:
                    raise InputError(f"that is generation {generation:,}, before the mark's first, {first:,}")
            return generation - first
        if isinstance(value, When):
            return value._replace(when=settled(value.when))
        if isinstance(value, Part):
            return value._replace(cells=settled(value.cells))
        if type(value) is tuple:
            return tuple(map(settled, value))
        if not (isinstance(value, Mark | Selector | Target) and is_dataclass(value)):
            return value
        if id(value) not in done:
            old = {field.name: getattr(value, field.name) for field in fields(value)}
            new = {name: settled(each) for name, each in old.items()}
            done[id(value)] = value if new == old else replace(value, **new)
        return done[id(value)]

    result: list[Mark] = [settled(mark) for mark in marks]
    for mark in result:
        if mark.generations and mark.generations[0] > mark.generations[1]:
            message = "the first generation is after the last: {:,} and {:,}".format(*mark.generations)
            raise InputError(message, place=mark.place)
    return result
