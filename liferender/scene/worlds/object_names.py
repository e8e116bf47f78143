"""What objects are called: by the library's name for them, or else by apgcode."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from liferender import library
from liferender.errors import InputError, quoted, suggestion
from liferender.formats import apgcode
from liferender.formats.detect import read_pattern_file
from liferender.formats.pattern import Pattern
from liferender.life.analysis.cycles import Cycle, cycle_alone
from liferender.life.analysis.matching import Matcher
from liferender.life.analysis.objects import SMALLEST_KNOWN_SHIP
from liferender.life.cells import Cells
from liferender.life.rules import Ability, Rule
from liferender.life.rules.notation import parse_rule
from liferender.scene.worlds.patterns import suited_to
from liferender.sources import Sources

_LARGEST_FILE = 8192  # bytes; what is larger is a machine, not an object to name
_LONGEST_SHIP_PERIOD = 64
_PLAIN_RLE = re.compile(rb"(?:#.*\n)*x ?=.*\n([\dbo$.A-X\s]*)!")


class ObjectNames:
    """A library pattern lends its name to the object that it is under its own rule."""

    def __init__(self) -> None:
        self._names: dict[tuple[int, int], str] = {}
        self._pattern = cache(_pattern_in)

    def of(self, cycle: Cycle) -> str:
        if cycle.identity not in self._names:
            self._names[cycle.identity] = self._in_library(cycle) or apgcode.write(cycle)
        return self._names[cycle.identity]

    def census(self, cycles: Iterable[Cycle]) -> dict[str, int]:
        """Names and their counts, the commonest first."""
        census = Counter(map(self.of, cycles))
        return dict(sorted(census.items(), key=lambda entry: (-entry[1], entry[0])))

    def _in_library(self, cycle: Cycle) -> str | None:
        populations = {phase.population for phase in cycle.phases}
        for name, path, population in self._library:
            if (population is None or population in populations) and _is(self._pattern(path), cycle):
                return name
        return None

    @cached_property
    def _library(self) -> list[tuple[str, Path, int | None]]:
        """The small files, with their populations where those can be told at a glance."""
        files = []
        for name, path in library.catalog("patterns").items():
            # A broken file in someone's collection is no fault of a scene that does not use it.
            with suppress(OSError):
                if path.stat().st_size <= _LARGEST_FILE:
                    files.append((name, path, _population(path.read_bytes())))
        return files


def _pattern_in(path: Path) -> Pattern | None:
    with suppress(InputError, OSError):
        return read_pattern_file(path, Sources())
    return None


@cache
def large_ships() -> Matcher:
    """For the built-in library's ships of Life. Under another rule, a copy turns out not to be an object."""
    rule, phases = parse_rule("B3/S23"), list[Cells]()
    assert rule
    for path in sorted(library.folders("patterns")[-1].glob("*.rle")):
        data = path.read_bytes()
        if (
            b"kind: spaceship" in data
            and b"rule = B3/S23" in data
            and (_population(data) or 0) >= SMALLEST_KNOWN_SHIP
        ):
            cycle = cycle_alone(read_pattern_file(path, Sources()).cells.cells(), rule, _LONGEST_SHIP_PERIOD)
            phases += cycle.phases if cycle else []
    return Matcher(phases, rule.neighborhood)


def cells_named(name: str, rule: Rule) -> Cells:
    """The reverse of naming."""
    if apgcode.is_code(name):
        return apgcode.read(name).cells.cells()
    if not (path := library.find("patterns", name)):
        otherwise = "Use a name from `liferender list patterns`, or an apgcode."
        if rule.named_state(name) is not None:
            fix = f'A text can count its cells, as "{{count[{name}]}}", and so can a plot.'
            raise InputError(f"{quoted(name)} is a state, and a census counts objects", fix)
        known = [*rule.state_names.values(), *library.catalog("patterns")]
        raise InputError(f"there is no object {quoted(name)}", suggestion(name, known, otherwise))
    return suited_to(rule, read_pattern_file(path, Sources())).cells.cells()


def _population(data: bytes) -> int | None:
    """Of a plain RLE. Reading each file of the library in full would take longer than most searches."""
    if not (match := _PLAIN_RLE.match(data)):
        return None
    return sum(int(count or 1) for count in re.findall(rb"(\d{0,9})[oA-X]", b"".join(match[1].split())))


def _is(pattern: Pattern | None, cycle: Cycle) -> bool:
    if not pattern or all(phase.population != pattern.cells.population for phase in cycle.phases):
        return False
    with suppress(InputError):
        rule = parse_rule(pattern.rule or "B3/S23")
        if rule and rule.can(Ability.OBJECTS) and pattern.cells.top_state == 1:
            own = cycle_alone(pattern.cells.cells(), rule, cycle.period)
            return bool(own and own.period == cycle.period and own.identity == cycle.identity)
    return False
