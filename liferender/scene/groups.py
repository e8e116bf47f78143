"""Reads a scene's panels, at any depth, into groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import count
from typing import TYPE_CHECKING

from liferender import library, limits
from liferender.errors import InputError, Problems, located
from liferender.scene.expand.inheritance import KeyReader, Keys
from liferender.scene.keys.pages import BLOCK_KEYS
from liferender.scene.panels import PanelReader, revealed_count
from liferender.scene.spec import Diagram, Group, Member, Panel, Paragraph, Plot
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.wildcards import has_wildcard, matching_files
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.expand.series import Series

DEEPEST = 10
_NOT_BOARDS = "text", "plot", "diagram"


class GroupReader:
    """What has errors is left out of the groups, and reported to `problems`."""

    def __init__(self, keys: KeyReader, panels: PanelReader, sources: Sources, problems: Problems) -> None:
        self._keys, self._panels, self._sources, self._problems = keys, panels, sources, problems
        self._panel_count, self._view_pools = 0, count()

    def group(self, keys: Keys, view_pool: int | None = None, depth: int = 0) -> Group:
        fields = keys.fields
        if "vary" in fields or fields.is_invalid("vary"):
            with self._problems.catching(fields.place_of("vary")):
                if "vary" in fields:
                    return self._series(keys, depth)
            return self._of_members(keys._replace(fields=Fields()), [])
        layout = self._layout(fields)
        if "panels" in fields:
            members = self._members(keys, depth)
        else:
            content = None if fields.is_invalid("panels") else self._content(keys, view_pool)
            members = [Member(content)] if content else []
        if layout != "rows":
            self._check_cell_sizes(members, fields)
        return self._of_members(keys, members, "panels" in fields, layout)

    def card(self, keys: Keys) -> Group:
        """A film's shot of words alone: a large title, and text under it."""
        style, caption = self._panels.style(keys), self._panels.prose(keys, "caption")
        texts = {key: prose for key in ("title", "text") if (prose := self._panels.prose(keys, key))}
        paragraphs = [Paragraph(prose, style, None, on_card=key) for key, prose in texts.items()]
        *earlier, last = paragraphs or [self._panels.paragraph(keys)]
        members = [Member(each) for each in (*earlier, last._replace(caption=caption))]
        return self._of_members(keys._replace(fields=keys.fields.without(["title"])), members)._replace(
            columns=1
        )

    def _of_members(
        self, keys: Keys, members: Sequence[Member], has_panels: bool = True, layout: str = "grid"
    ) -> Group:
        fields = keys.fields
        group = Group(
            members=members,
            has_panels=has_panels,
            layout=layout,
            reveal=revealed_count(fields) if layout == "strip" else None,
            columns=fields.get("columns"),
            width=fields.get("width"),
            height=fields.get("height"),
            title=None,
            footer=None,
            letters=fields.get("letters"),
            style=self._panels.style(keys),
            source=fields,
        )
        title, footer = (
            self._panels.prose(keys, key, group.labels()) if key in fields else None
            for key in ("title", "footer")
        )
        return group._replace(title=title, footer=footer)

    def _series(self, keys: Keys, depth: int) -> Group:
        """The group of copies that `vary` stands for."""
        from liferender.scene.expand.series import Series

        fields, series = keys.fields, Series(keys, self._keys, self._sources, self._problems)
        self._check_limits(series.count, keys, depth, "vary")
        if "detail_of" in fields:
            raise InputError("a detail cannot be varied", "Give each detail a panel of its own.")
        are_whole = bool(series.named_in(fields.get(key, "") for key in ("title", "footer")))
        is_class_set = are_whole and depth == 0 and "page" in fields
        of_group = _keys_of_group(fields, are_whole, is_class_set)
        is_table = len(series.varied) == 2 and "columns" not in fields and not is_class_set
        # Copies share a view if they agree in all that siblings must inherit to share one.
        deciding = [
            key.name for key in series.varied if not _shares_view({key.path[0]}) or key.path[0] == "extends"
        ]
        view_pools: dict[tuple[str, ...], int] = defaultdict(self._view_pools.__next__)

        def read(copy: Keys) -> Member | None:
            if is_class_set:
                return Member(self.group(copy), place=fields.place)
            has_own_scale = "width" in copy.fields or "height" in copy.fields
            view_pool = None if has_own_scale else view_pools[tuple(copy.labels[name] for name in deciding)]
            # In a table a strip must stay in one cell, and only a block can have its own size of cell.
            is_block = is_table and copy.fields.get("layout") == "strip"
            is_block |= self._panels.style(copy).cell_size != self._panels.style(keys).cell_size
            return self._member(copy, view_pool, depth, is_block)

        members = [member for member in series.panels(read, of_group) if member]
        group = self._of_members(keys._replace(fields=fields.without(set(BLOCK_KEYS) - of_group)), members)
        return _with_headings(group, series) if is_table else group._replace(is_class_set=is_class_set)

    def _layout(self, fields: Fields) -> str:
        layout, place = fields.get("layout"), fields.place_of("layout")
        if "panels" not in fields.nodes:
            if layout == "rows":
                self._problems.add(
                    "`layout: rows` needs `panels`", "For generations, use `layout: strip`.", place
                )
            return "grid"
        if layout == "spacetime":
            self._problems.add("panels cannot be laid out as spacetime", "Move `layout` into a panel.", place)
        return layout if layout in ("strip", "rows") else "grid"

    def _check_cell_sizes(self, members: Sequence[Member], fields: Fields) -> None:
        flat = [
            each.content for each in members if isinstance(each.content, Panel) and each.detail_of is None
        ]
        if len({panel.style.cell_size for panel in flat} - {None}) > 1:
            self._problems.add(
                "panels must all have one `cell_size`",
                "Set it in the outer style. A panel with its own `width` or `title` can have its own.",
                fields.place_of("panels"),
            )

    def _members(self, outer: Keys, depth: int) -> list[Member]:
        items = [own for item in outer.fields["panels"] for own in self._spelled_out(item)]
        self._check_limits(len(items), outer, depth, "panels")
        members, siblings = list[Member](), list[Keys]()
        view_pool = next(self._view_pools)
        for own in items:
            keys = self._keys.of_panel(own, self._inherited(own, outer, siblings))
            siblings.append(keys)
            if member := self._member(keys, view_pool if _shares_view(keys.stated) else None, depth):
                members.append(member)
        return members

    def _check_limits(self, panels: int, keys: Keys, depth: int, key: str) -> None:
        self._panel_count += panels
        try:
            with located(keys.fields.place_of(key)):
                if depth >= DEEPEST:
                    raise InputError(
                        f"panels are nested past the limit of {DEEPEST} levels", "Flatten some `panels`."
                    )
                limits.check_panels(max(self._panel_count, panels * keys.copies))
        except InputError as error:
            self._problems.found += error.problems
            self._problems.raise_any()

    def _spelled_out(self, item: Node | Fields) -> Iterator[Fields]:
        """A bare string is a panel's `pattern`, or with wildcards the patterns of several."""
        if isinstance(item, Fields):
            yield item
            return
        nodes = [item]
        if has_wildcard(item.text) and library.looks_like_path(item.text) and "\n" not in item.text:
            nodes = []
            with self._problems.catching(item.place):
                files = matching_files(item.text, item.folder, self._sources)
                nodes = [Node(item.place, item.folder, str(path)) for path in files]
        for node in nodes:
            fields = Fields(node.place)
            fields["pattern"] = fields.nodes["pattern"] = node
            yield fields

    def _inherited(self, own: Fields, outer: Keys, siblings: Sequence[Keys]) -> Keys:
        """A detail shows what its sibling shows."""
        if (index := own.get("detail_of")) is None:
            return outer
        with self._problems.catching(own.place_of("detail_of")):
            if index >= len(siblings):
                raise InputError(
                    f"no panel {index} comes before this one", "Panels count from 0, among siblings."
                )
            whole = siblings[index]
            if whole.fields.get("layout") == "strip" or any(
                k in whole.fields for k in ("panels", "vary", *_NOT_BOARDS)
            ):
                raise InputError(f"panel {index} is not a single board, so it cannot be enlarged")
            if "view" not in own.nodes:
                raise InputError("a detail needs a `view`", "Give the rectangle to enlarge.")
            return whole._replace(stated=frozenset()).without(["caption"])
        return outer

    def _member(self, keys: Keys, view_pool: int | None, depth: int, is_block: bool = False) -> Member | None:
        fields = keys.fields
        is_block |= "panels" in fields.nodes or "vary" in fields or fields.is_invalid("vary")
        is_block |= any(key in fields for key in BLOCK_KEYS)
        if not is_block:
            self._layout(fields)
        content = self.group(keys, view_pool, depth + 1) if is_block else self._content(keys, view_pool)
        if depth and fields.get("page_break"):
            fix = "Move it to one of the outermost panels."
            self._problems.add(
                "a panel is never cut, so no page can start inside it", fix, fields.place_of("page_break")
            )
        arrow = None
        if "arrow" in fields:
            from liferender.scene.prose import Prose

            arrow = self._panels.prose(keys, "arrow") or Prose.parse("")
        return content and Member(
            content, arrow, fields.get("detail_of"), fields.get("page_break", False), fields.place
        )

    def _content(self, keys: Keys, view_pool: int | None) -> Panel | Paragraph | Plot | Diagram | None:
        fields = keys.fields
        kinds = [kind for kind in _NOT_BOARDS if kind in fields.nodes and not fields.nodes[kind].is_null]
        if "scale" in fields and kinds != ["plot"]:
            fix = "For the size of cells, use `cell_size` in the style."
            self._problems.add("`scale` is for a plot", fix, fields.place_of("scale"))
        if not kinds:
            return self._panels.panel(keys, view_pool)
        if len(kinds) > 1:
            fix = "Make each its own item of `panels`."
            self._problems.add(
                f"a panel cannot be both {kinds[0]} and {kinds[1]}", fix, fields.place_of(kinds[1])
            )
        if fields.is_invalid(*kinds):
            return None
        read = {"text": self._panels.paragraph, "plot": self._panels.plot, "diagram": self._panels.diagram}
        return read[kinds[0]](keys.without(("caption", "labels", "marks", "view")))


def _shares_view(own_keys: Set[str]) -> bool:
    """Siblings do, if they inherit their pattern and view and have no scale of their own."""
    return not own_keys & {"pattern", "recording", "view", "width", "height"}


def _keys_of_group(fields: Fields, are_whole: bool, is_class_set: bool) -> set[str]:
    """Those of a varied scene or panel that stay with the group, rather than go to each copy."""
    if not are_whole:
        return set(BLOCK_KEYS)
    has_several_boards = "panels" in fields.nodes or fields.get("layout") == "strip"
    return set() if has_several_boards or is_class_set else {"columns", "letters"}


def _with_headings(group: Group, series: "Series") -> Group:
    """A table: a row for each value of the first key, and a column for each of the second."""
    from liferender.scene.prose import Prose

    def heading(label: str) -> Member:
        text = Prose.parse("{label}", place=group.place("vary"), labels={"label": label})
        return Member(Paragraph(text, group.style, None))

    down, across = ([choice.label for choice in choices] for choices in series.choices.values())
    members = [heading(label) for label in ["", *across]]
    for row, label in enumerate(down):
        members += [heading(label), *group.members[row * len(across) : (row + 1) * len(across)]]
    return group._replace(members=members, columns=len(across) + 1)
