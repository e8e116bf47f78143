"""Works out which cells a selector means in a generation."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import filterfalse, product

import numpy as np

from liferender.errors import InputError, located, quoted
from liferender.geometry import Array, Point, Rect
from liferender.life.analysis.hulls import hull_around, sparks_of
from liferender.life.analysis.index import ABSENT, CellIndex
from liferender.life.analysis.interactions import connected
from liferender.life.analysis.lineage import Claim, Lineage, alive
from liferender.life.analysis.objects import MOST_CELLS
from liferender.life.analysis.phases import one_period, rotor_and_stator
from liferender.life.analysis.playhead import playhead_from
from liferender.life.analysis.symmetry import touching
from liferender.life.cells import Cells
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.record import cell_sets
from liferender.record.cell_sets import NOTHING, bounds_of, combined, holds, in_one_piece, on_board, split_by
from liferender.record.history import Ground, watching
from liferender.record.signals import lane
from liferender.record.survey import Survey, is_of_kind
from liferender.scene import selectors as sel
from liferender.scene.selectors import FixedCells, Listed, Live, Selector, is_area, is_constant, unfiltered

_KEPT_CELLS = 1_000_000  # A view, a note and the picture may each ask for the same generation.
_CLOSE = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


class Picker:
    """`owners` are all that follow cells in one panel, since they take cells from each other."""

    def __init__(self, survey: Survey, owners: tuple[sel.Followed, ...]) -> None:
        self._survey, self._owners, self._world = survey, owners, survey.world
        self._kept: dict[tuple[Selector, int], Listed] = {}
        self._shared = lru_cache(8)(self._shared_out)
        self._grounds: dict[sel.Swept, Ground] = {}
        self._listing = lru_cache(32)(Listed)  # so that a ground keeps its index
        self._ghosts = cache(self._ghost_groups)
        self._other_run = cache(lambda other: playhead_from(other.world.create()))
        self._kept_cells, self._signals = 0, survey.signals

    def pick(self, selector: Selector, generation: int, near: Rect | None = None) -> FixedCells:
        """Given `near`, it may leave out cells that lie elsewhere."""
        return combined(selector, lambda each: self._pick(each, generation, near))

    def _pick(self, selector: Selector, generation: int, near: Rect | None) -> FixedCells:
        match selector:
            case sel.Swept(source, first, 0):
                return self.pick(source, first)
            case sel.Swept():
                return self._swept(selector, near)
            case sel.Share(source, parts, number):
                cells, numbers = self._shared(source, parts, 0 if is_constant(source) else generation, near)
                return Listed(cells.select(numbers == number))
            case sel.InState(state):
                return self._in_state(state, generation, near)
            case Live() | sel.CopiesOf() if near and self._survey.is_crowded(generation, near):
                return Listed(self._near(selector, generation, near))
        key = selector, 0 if isinstance(selector, sel.Lasting) else generation
        if (region := self._kept.get(key)) is None:
            region = Listed(self._cells(selector, generation))
            if isinstance(selector, sel.Lasting) or self._kept_cells < _KEPT_CELLS:
                self._kept[key] = region
                self._kept_cells += region.cells.population + 20
        return region

    def picks_any(self, selector: Selector, generation: int) -> bool:
        """Among a million cells it is taken that `find` does, rather than look at those out of view."""
        if isinstance(unfiltered(selector), Live | sel.CopiesOf | sel.InState):
            population = self._survey.population(generation)
            if isinstance(selector, Live) or population > MOST_CELLS:
                return population > 0
        if isinstance(selector, sel.Share):  # Some part gets each cell.
            return self.picks_any(selector.source, generation)
        if isinstance(selector, sel.Swept):
            watch = watching(selector.first, self._last(selector.first, selector.length), "`over`")
            return any(self.picks_any(selector.source, now) for now in watch)
        region = self.pick(selector, generation)
        return not isinstance(region, Listed) or region.cells.population > 0

    def nearest_miss(self, selector: Selector, generation: int) -> str:
        """To go after "picks no cells": where its `find` comes nearest, if that is why."""
        if self._survey.population(generation) > MOST_CELLS:
            return ""
        for each in sel.parts_of(selector):
            generation = each.first if isinstance(each, sel.Lasting) else generation
            if isinstance(each, sel.CopiesOf):
                miss = each.matcher.nearest_miss(CellIndex(self._survey.cells(generation), self._world.board))
                if miss and miss.differing:
                    cells = "1 cell differs" if miss.differing == 1 else f"{miss.differing:,} cells differ"
                    corner = list(miss.rect.corner)
                    return f"; the nearest miss in generation {generation:,} is at {corner}, where {cells}"
        return ""

    def live_among(self, selector: Selector, generation: int, near: Rect | None = None) -> Cells:
        region = self.pick(selector, generation, near)
        if isinstance(region, Listed) and not is_area(selector):
            return region.cells
        return self.live_in(region, generation, near)

    def live_in(self, region: FixedCells, generation: int, near: Rect | None = None) -> Cells:
        live = self._listed(Live(), generation, near or bounds_of(region))
        return live.select(holds(region, live))

    def groups(self, selector: Selector, generation: int) -> list[Cells]:
        """Each copy or object that is picked. An area is one group, and a rectangle just its corners."""
        survey, board = self._survey, self._world.board
        match selector:
            case sel.AnyOf(choices):
                return [group for each in choices for group in self.groups(each, generation)]
            case sel.Within(source, sel.AllBut() as rest) if not isinstance(unfiltered(source), FixedCells):
                kept = self.pick(rest, generation)
                trimmed = (each.select(holds(kept, each)) for each in self.groups(source, generation))
                return [each for each in trimmed if each.population]
            case sel.Within(source, region) if not is_area(source):
                kept = self.pick(region, 0)
                return [each for each in self.groups(source, generation) if holds(kept, each).all()]
            case sel.CopiesOf(matcher):
                return survey.copies(matcher, generation).each()
            case sel.Sparks():
                return self._sparks(generation)
            case sel.Inputs(start):
                return [on_board(each, board) for each in self._signals.inputs(start, generation)]
            case sel.Outputs():
                return [on_board(ship.at(generation), board) for ship in self._signals.outputs(generation)]
            case sel.Ghost():
                return self._ghosts(selector)
            case Live() | sel.ObjectKind() | sel.InState() if selector != sel.InState(0):
                return self._by_object(self._listed(selector, generation), generation)
            case sel.Hull(source, first):
                seams = None if is_constant(source) else board
                offsets = touching(self._world.rule.neighborhood)
                wholes = (in_one_piece(each, seams) for each in self.groups(source, first))
                return [on_board(hull_around(whole, offsets), board) for whole in wholes]
        region = self.pick(selector, generation)
        if isinstance(region, Listed):
            return [region.cells] if region.cells.population else []
        box = bounds_of(region)
        return [Cells.at(list(product((box.x, box.right - 1), (box.y, box.bottom - 1))))] if box else []

    def _listed(self, selector: Selector, generation: int, near: Rect | None = None) -> Cells:
        return cell_sets.listed(self.pick(selector, generation, near))

    def _shared_out(
        self, source: Selector, parts: tuple[sel.Part, ...], generation: int, near: Rect | None
    ) -> tuple[Cells, Array]:
        """The cells, and for each the number of its part."""
        sites = []
        for name, selector, place in parts:
            with located(place):
                sites.append(self._listed(selector, 0))
                if not sites[-1].population:
                    fix = "Parts are looked for at the first of the mark's `generations`, or else at `start`."
                    miss = self.nearest_miss(selector, 0)
                    raise InputError(f"the part {quoted(name)} picks no cells{miss}", fix)
        cells = self._listed(source, generation, near)
        return cells, cell_sets.nearest(cells, sites, self._world)

    def _in_state(self, state: int, generation: int, near: Rect | None) -> FixedCells:
        survey, board = self._survey, self._world.board
        is_crowded = near and survey.is_crowded(generation, near)
        cells = survey.cells_in(generation, near) if near and is_crowded else survey.cells(generation)
        if state:
            return Listed(cells.select(cells.states == state))
        empty = sel.Outside(Listed(cells))
        return cell_sets.overlap(sel.Inside(board.rect), empty) if board and board.is_finite else empty

    def _differing(self, other: sel.Differing, generation: int) -> Cells:
        own, others = self._survey.cells(generation), self._other_run(other)(generation)
        either = Cells.union([own, others])
        return either.select(~(CellIndex(own).holds(either) & CellIndex(others).holds(either)))

    def _ghost_groups(self, ghost: sel.Ghost) -> list[Cells]:
        """Each copy or object; for `first`, in the order in which they appear."""
        if ghost.when == "first":
            watch = watching(ghost.first, self._last(ghost.first, "stable"), "`ghost: first` over")
            return [cells for _, cells in self.newcomers(ghost.source, watch)]
        live = sel.Within(Live(), ghost.source) if is_area(ghost.source) else ghost.source
        return self.groups(live, ghost.when)

    def _near(self, selector: Live | sel.CopiesOf, generation: int, near: Rect) -> Cells:
        if isinstance(selector, Live):
            return alive(self._survey.cells_in(generation, near), self._world.rule)
        # A copy that reaches into the rectangle lies whole, with all that could touch it, in this wider one.
        cells = self._survey.cells_in(generation, near.grown(selector.matcher.reach + 1))
        copies = selector.matcher.copies(CellIndex(cells)).cells
        return copies.select(copies.inside(near))

    def _cells(self, selector: Selector, generation: int) -> Cells:
        survey = self._survey
        match selector:
            case Live():
                return alive(survey.cells(generation), self._world.rule)
            case sel.CopiesOf(matcher):
                return survey.copies(matcher, generation).cells
            case sel.ObjectKind():
                objects = survey.objects(generation)
                return objects.cells_of([is_of_kind(cycle, selector) for cycle in objects.cycles])
            case sel.Role():
                return self._rotor_and_stator(generation)[selector is sel.Role.STATOR]
            case sel.ObjectAt(cell):
                return self._object_at(cell, generation)
            case sel.Followed():
                return self._lineage.at(generation).cells_of(self._owners.index(selector))
            case sel.Sparks() | sel.Inputs() | sel.Outputs() | sel.Hull():
                return Cells.union(self.groups(selector, generation))
            case sel.FreeShips():
                return on_board(self._signals.in_flight(generation), self._world.board)
            case sel.Differing():
                return self._differing(selector, generation)
            case sel.Ghost(when="first"):
                return Cells.union(self._ghosts(selector))
        assert isinstance(selector, sel.Ghost) and selector.when != "first"
        return self.live_among(selector.source, selector.when)

    def _by_object(self, cells: Cells, generation: int) -> list[Cells]:
        """Live cells that are in no object go together where they can share a neighbour."""
        groups = []
        if self._world.rule.can(Ability.OBJECTS):
            objects = self._survey.objects(generation)
            is_picked, is_object = holds(Listed(cells), objects.cells), objects.numbers != ABSENT
            whole = is_picked & is_object
            groups = split_by(objects.cells.select(whole), objects.numbers[whole])
            cells = objects.cells.select(is_picked & ~is_object)
        return [*groups, *self._islands(cells, _CLOSE)]

    def _islands(self, cells: Cells, offsets: Sequence[Point] = ()) -> list[Cells]:
        """The groups that those offsets join; without any, the cells that touch."""
        index = CellIndex(cells, self._world.board)
        return split_by(index.cells, connected(index, offsets or touching(self._world.rule.neighborhood)))

    def _sparks(self, generation: int) -> list[Cells]:
        rule, board = self._world.rule, self._world.board
        wholes = [in_one_piece(each, board) for each in self.groups(Live(), generation)]
        upcoming = CellIndex(self._listed(Live(), generation + 1), board)
        return [
            on_board(spark, board)
            for whole in wholes
            if not (survives := upcoming.holds(whole)).all()
            for spark in sparks_of(whole, survives, rule, generation)
        ]

    @cached_property
    def _lineage(self) -> Lineage:
        claims = [
            Claim(generation, number, partial(self._taken, selector, generation))
            for number, owner in enumerate(self._owners)
            for generation, selector in owner.takes
        ]
        world = self._world
        return Lineage(self._survey.playhead(), claims, world.rule, world.board, world.arrivals)

    def _taken(self, selector: Selector, generation: int, live: Cells) -> Array:
        return holds(self.pick(selector, generation), live)

    def _swept(self, swept: sel.Swept, near: Rect | None) -> Listed:
        source, region = swept.source, None
        if isinstance(source, sel.Within) and is_constant(source.region):  # It can as well act on the sum.
            region, source = self.pick(source.region, 0), source.source
        if swept not in self._grounds:
            last, picked = self._last(swept.first, swept.length), partial(self._listed, source)
            self._grounds[swept] = Ground(self._survey, swept.first, last, picked, source)
        cells = self._grounds[swept].cells(near or (bounds_of(region) if region else None))
        cells = cells.select(holds(region, cells)) if region else cells
        if swept.length != "stable":
            return self._listing(cells)
        if not near:  # It is for a view to hold, which does not grow for escaping ships.
            return Listed(self._signals.without_lanes(cells, swept.first))
        return Listed(Cells.union([cells, self._lanes(swept, near)]))

    def _last(self, first: int, length: int | str) -> int:
        if isinstance(length, int):
            return first + length
        if length == "period":
            return first + self._period("`over: period`")
        stable = self._signals.stable
        return max(first, stable.start) + len(stable)

    def _lanes(self, swept: sel.Swept, near: Rect) -> Cells:
        """Of the escaping ships that are picked in its last generation."""
        if not self._world.rule.can(Ability.OBJECTS) or (self._world.board and self._world.board.is_finite):
            return NOTHING.cells
        last = self._last(swept.first, swept.length)
        source, ships, regions = swept.source, self._signals.outputs(last), list[Selector]()
        while isinstance(source, sel.Within):
            regions, source = [*regions, source.region], source.source
        # What stays in place cuts the lanes. What changes, as `except: spaceships` does, chooses the ships.
        for picked in (self.pick(each, last) for each in (source, *filterfalse(is_constant, regions))):
            ships = [ship for ship in ships if holds(picked, ship.at(last)).all()]
        cells = Cells.union(lane(ship, last, near) for ship in ships)
        for region in filter(is_constant, regions):
            cells = cells.select(holds(self.pick(region, 0), cells))
        return cells

    def newcomers(self, selector: Selector, generations: Iterable[int]) -> Iterator[tuple[int, Cells]]:
        """Each copy or object that does not carry on from one in the generation before, and when."""
        offsets, board = self._world.rule.neighborhood.offsets(centre=True), self._world.board
        before = None
        for generation in generations:
            if isinstance(source := unfiltered(selector), sel.InState) and source.state:
                groups = self._islands(self._listed(selector, generation))
            elif is_area(selector):
                live = self.live_among(selector, generation)
                groups = self._by_object(live, generation) if live.population else []
            else:
                groups = self.groups(selector, generation)
            if before:
                new = (each for each in groups if (before.around(each, offsets) == ABSENT).all())
                yield from ((generation, each) for each in new)
            before = CellIndex(Cells.union(groups), board)

    def _period(self, subject: str) -> int:
        self._world.rule.require(Ability.PERIOD, subject)
        outcome = self._survey.outcome(THOROUGH)
        if not outcome.cycle:
            raise InputError(
                f"{subject} needs a pattern that repeats, but no period was found within the search's budget",
                "Use {cells: live, over: N} for the ground that it covers in N generations.",
            )
        return outcome.cycle

    def _rotor_and_stator(self, generation: int) -> tuple[Cells, Cells]:
        self._period("`rotor` or `stator`")
        outcome = self._survey.outcome(THOROUGH)
        if any(outcome.shift):
            return rotor_and_stator(one_period(self._survey.at(generation), outcome))
        return self._resting_roles

    @cached_property
    def _resting_roles(self) -> tuple[Cells, Cells]:
        outcome, rule = self._survey.outcome(THOROUGH), self._world.rule
        phases = one_period(self._survey.at(outcome.since), outcome)
        return rotor_and_stator(alive(phase, rule) for phase in phases)

    def _object_at(self, cell: Point, generation: int) -> Cells:
        if self._world.rule.can(Ability.OBJECTS):
            objects = self._survey.objects(generation)
            if (number := objects.number_at(cell)) != ABSENT:
                return objects.cells.select(objects.numbers == number)
        index = CellIndex(self._survey.cells(generation), self._world.board)
        found = int(index.find(np.array(cell[:1]), np.array(cell[1:]))[0])
        if found == ABSENT:
            return NOTHING.cells
        parts = connected(index, touching(self._world.rule.neighborhood))
        return index.cells.select(parts == parts[found])
