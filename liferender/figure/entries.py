"""Turns a scene's groups into grids of blocks. A strip becomes a board for each generation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise
from typing import TYPE_CHECKING

from liferender.figure.block import Block, Topic
from liferender.figure.board.block import BoardBlock, boards_of
from liferender.figure.layout import Arrow, Entry, Letter
from liferender.figure.layout.grid import Grid
from liferender.life.cells import Cells
from liferender.plan.shots import Plan
from liferender.scene.looks.style import Style
from liferender.scene.spec import Diagram, Group, Member, Panel, Paragraph, Plot
from liferender.scene.worlds.world import World

if TYPE_CHECKING:
    from liferender.figure.blocks.text import TextBlock, Typesetter
    from liferender.scene.prose import Prose


def grid_of(root: Group, plan: Plan, without_insets: bool = False) -> Grid:
    """Insets are ordinary details, unless they are left for `with_details` to set."""
    plan, plots = _with_colors_of_numbers(plan), dict[int, Block]()
    if root.plots():
        from liferender.figure.blocks.plot.lines import plot_blocks

        plots |= plot_blocks(root, plan.timeline.track_of, plan.shot.palette)
    return _GridBuilder(root, plan, plots, without_insets).grid(is_outermost=True)


def _with_colors_of_numbers(plan: Plan) -> Plan:
    """A stack's `colormap` goes by the generation instead."""
    tracks = {track.panel.number: track for track in plan.timeline.tracks}
    chosen = [each for each in tracks.values() if each.run.world.rule.holds_numbers]
    if not (chosen := [each for each in chosen if not (each.panel.is_stack and each.panel.style.colormap)]):
        return plan
    from liferender.figure.board.numbers import with_color_scales

    tracks |= {track.panel.number: track for track in with_color_scales(chosen)}
    return plan._replace(timeline=replace(plan.timeline, tracks=list(tracks.values())))


class _GridBuilder:
    def __init__(
        self,
        group: Group,
        plan: Plan,
        plots: Mapping[int, Block],
        without_insets: bool,
        outer: Topic | None = None,
    ) -> None:
        self._group, self._plan, self._plots = group, plan, plots  # Those go by the number of their panels.
        self._without_insets = without_insets
        self._ink, self._page = plan.shot.palette.ink, plan.shot.palette.dead
        self._topic = self._topic_of(group) or outer
        self._columns = 1 if group.layout == "rows" else group.columns

    @property
    def _typesetter(self) -> Typesetter:
        from liferender.figure.blocks.text import Typesetter

        return Typesetter(self._group.style, self._ink, self._topic)

    def grid(self, is_outermost: bool = False) -> Grid:
        group, entries, firsts = self._group, list[Entry](), dict[int | None, int]()
        letters = map(group.letters.nth, count()) if group.letters else None
        for index, member in enumerate(group.members[:1] if group.layout == "overlay" else group.members):
            if member.inset and self._without_insets:
                continue
            first, *rest = self._entries_of(member, len(entries))
            first = first._replace(
                arrow=self._arrow_into(member, first.body, entries[-1].body) if entries else None,
                detail_of=firsts.get(member.detail_of),
                starts_page=member.page_break,
                place=member.place(),
            )
            firsts[index] = len(entries)
            if letters and not isinstance(member.content, Paragraph):
                first, *rest = self._lettered([first, *rest], letters)
            entries += [first, *rest]
        title = self._typesetter.title(group.title, is_outermost) if group.title else None
        footer = self._typesetter.footer(group.footer) if group.footer else None
        grid = Grid(entries, group.style, self._ink, self._columns, title=title, footer=footer)
        return replace(grid, is_outermost=is_outermost)

    def _lettered(self, entries: list[Entry], letters: Iterator[str]) -> list[Entry]:
        """A panel has one letter. In a strip that has no panels, each board has."""
        lettered, (*earlier, last) = self._typesetter.lettered, entries
        if earlier and self._group.has_panels:  # It stands under them all.
            return [*earlier, last._replace(letter=Letter(lettered(next(letters), None), len(entries)))]
        return [each._replace(caption=lettered(next(letters), each.caption)) for each in entries]

    def _entries_of(self, member: Member, earlier: int) -> list[Entry]:
        content = member.content
        if isinstance(content, Group):
            return [self._nested(content, member)]
        if not isinstance(content, Panel):
            return [self._without_board(content)]
        is_blank = self._group.reveal is not None and earlier >= self._group.reveal
        entries = self._boards(content, is_blank)
        if member.detail_of is not None:
            return [self._detail(Grid(entries, content.style, self._ink), member)]
        if self._group.layout == "rows":
            return [Entry(Grid(entries, content.style, self._ink, prefers_one_row=True))]
        return entries

    def _boards(self, panel: Panel, is_blank: bool) -> list[Entry]:
        track, page = self._plan.timeline.track_of(panel), self._page
        if panel.is_stack:
            from liferender.figure.board.stack import stack_of

            boards: list[BoardBlock] = [stack_of(track, page, is_blank)]
        else:
            boards = boards_of(track, page, is_blank)
        arrows = [None, *(self._elapsed(before, after) for before, after in pairwise(boards))]
        return [
            Entry(board, self._caption(panel.caption, board.topic, panel.style), arrow, bool(arrow))
            for board, arrow in zip(boards, arrows, strict=True)
        ]

    def _nested(self, group: Group, member: Member) -> Entry:
        grid = _GridBuilder(group, self._plan, self._plots, self._without_insets, self._topic).grid()
        grid = replace(grid, prefers_one_row=self._group.layout == "rows" and not group.has_panels)
        bare, caption = _caption_apart(grid)
        if group.width or group.height:
            from liferender.figure.layout.scaled import Sized

            place, outer = group.place("width", "height"), self._group.style.cell_size
            # A height includes the caption, so that must be laid out with the board.
            grid, included = (grid, caption) if group.height else (bare, None)
            return Entry(Sized(grid, group.width, group.height, place, outer, included), caption)
        if member.detail_of is not None:
            return self._detail(grid, member)
        return Entry(bare, caption) if self._group.letters else Entry(grid)

    def _detail(self, grid: Grid, member: Member) -> Entry:
        """Unless it asks for a cell size of its own, it is as high as what it enlarges."""
        assert member.detail_of is not None
        whole, (grid, caption) = self._group.members[member.detail_of].content, _caption_apart(grid)
        has_own_size = self._group.style.fills_rows or (
            grid.cell_size and isinstance(whole, Panel | Group) and grid.cell_size != whole.style.cell_size
        )
        from liferender.figure.layout.scaled import Enlarged

        return Entry(grid if has_own_size else Enlarged(replace(grid, keeps_cell_size=False)), caption)

    def _without_board(self, content: Paragraph | Plot | Diagram) -> Entry:
        if isinstance(content, Plot):
            panel, topic = content.panel, self._topic_of(content)
            return Entry(self._plots[panel.number], self._caption(panel.caption, topic, panel.style))
        if isinstance(content, Paragraph):
            body: Block = self._typesetter.paragraph(content, 1 in (self._columns, len(self._group.members)))
        else:
            from liferender.figure.blocks.diagram.block import diagram_block

            body = diagram_block(content, self._plan.shot.palette)
        return Entry(body, self._caption(content.caption, self._topic, content.style))

    def _topic_of(self, content: object) -> Topic | None:
        """Its first board or plot."""
        if isinstance(content, Group):
            return next(filter(None, (self._topic_of(each.content) for each in content.members)), None)
        if isinstance(content, Panel):
            track = self._plan.timeline.track_of(content)
            return boards_of(track, self._page, self._group.reveal == 0)[0].topic
        if isinstance(content, Plot):
            track = self._plan.timeline.track_of(content.panel)
            revealed, last = len(track.generations[: content.panel.reveal]), len(track.generations) - 1
            return Topic(track.run, track.generations, revealed, last, content.panel.reverse)
        return None

    def _caption(self, text: Prose | None, topic: Topic | None, style: Style) -> TextBlock | None:
        return self._typesetter.caption(text, topic, style) if text else None

    def _arrow_into(self, member: Member, body: Block, before: Block) -> Arrow | None:
        earlier, later = _end_board(before, -1), _end_board(body, 0)
        if member.arrow:
            return Arrow(self._typesetter.on_arrow(member.arrow, later.topic if later else self._topic))
        if member.arrow is not None:
            return Arrow()
        if self._group.layout != "strip":
            return None
        return self._elapsed(earlier, later) if earlier and later else Arrow()

    def _elapsed(self, before: BoardBlock, after: BoardBlock) -> Arrow:
        earlier, later = (each.generations[each.still_frame] for each in (before.spec, after.spec))
        if later <= earlier or not _is_same(before.spec.run.world, after.spec.run.world):
            return Arrow()
        return Arrow(self._typesetter.on_arrow(later - earlier))


def _caption_apart(grid: Grid) -> tuple[Grid, TextBlock | None]:
    """A lone board's caption is left to the outer grid, where it lines up with its neighbours'."""
    if len(grid.entries) > 1 or grid.footer or grid.legend:
        return grid, None
    return replace(grid, entries=[grid.entries[0]._replace(caption=None)]), grid.entries[0].caption


def _end_board(block: Block, end: int) -> BoardBlock | None:
    return board if isinstance(board := list(block.leaves())[end], BoardBlock) else None


def _is_same(one: World, other: World) -> bool:
    """Whether two panels show one run, though each names it for itself."""
    if one is other:
        return True
    ours, theirs = one.pattern.cells, other.pattern.cells
    same_cells = ours is theirs or (
        isinstance(ours, Cells) and isinstance(theirs, Cells) and ours.same_as(theirs)
    )
    same_law = (one.rule.name, one.board) == (other.rule.name, other.board)
    return type(one) is type(other) is World and same_law and same_cells
