"""Reads an expanded shot or panel, with all that is in it, into a group."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from liferender.errors import InputError, Problems
from liferender.scene.expand.inheritance import NOT_BOARDS, Branch, Keys
from liferender.scene.keys.table import BLOCK_KEYS, SCENE
from liferender.scene.looks.style import Style
from liferender.scene.panels import PanelReader, revealed_count
from liferender.scene.spec import Content, Group, Member, Panel, Paragraph, Plot
from liferender.scene.syntax.forms import Fields, filled
from liferender.scene.templates import varied_in

if TYPE_CHECKING:
    from liferender.scene.prose import Prose

_PLAIN_WORDS = {"start": "generation", "pattern.random": "density"}
_SELF_EVIDENT = "pattern", "rule", "recording", "extends", "text", "caption", "plot"
_ONLY_CHANCE = "variant", "pattern.seed", "rule.seed"
_SHORT_VALUE = re.compile(r"[\w#-][^\n$!]{0,29}")  # and not a mapping, a list or a pattern written out


class GroupReader:
    """What has errors is left out of the groups, and reported to `problems`."""

    def __init__(self, panels: PanelReader, problems: Problems) -> None:
        self._panels, self._problems = panels, problems

    def group(self, branch: Branch) -> Group:
        if branch.is_card:
            return self._card(branch.keys)
        if branch.varied:
            return self._series(branch)
        fields, layout = branch.keys.fields, self._layout(branch, is_copy=bool(branch.keys.labels))
        if branch.members is None:
            members = [Member(content)] if (content := self._content(branch)) else []
        else:
            members = list(filter(None, map(self._member, branch.members)))
        if layout != "rows":
            self._check_cell_sizes(members, fields)
        return self._of_members(branch.keys, members)._replace(
            has_panels=branch.members is not None,
            layout=layout,
            reveal=revealed_count(fields) if layout == "strip" else None,
        )

    def _of_members(self, keys: Keys, members: Sequence[Member]) -> Group:
        group = filled(Group, keys.fields, members=members, style=self._panels.style(keys))
        title, footer = (
            self._panels.prose(keys, key, group.labels()) if key in keys.fields else None
            for key in ("title", "footer")
        )
        return group._replace(title=title, footer=footer)

    def _card(self, keys: Keys) -> Group:
        """A large title, and text under it."""
        style, caption = self._panels.style(keys), self._panels.prose(keys, "caption")
        texts = {key: prose for key in ("title", "text") if (prose := self._panels.prose(keys, key))}
        paragraphs = [Paragraph(style, None, prose, on_card=key) for key, prose in texts.items()]
        *earlier, last = paragraphs or [self._panels.paragraph(keys)]
        members = [Member(each) for each in (*earlier, last._replace(caption=caption))]
        untitled = keys._replace(fields=keys.fields.without(["title"]))
        return self._of_members(untitled, members)._replace(columns=1)

    def _series(self, branch: Branch) -> Group:
        from liferender.scene.expand.series import for_each_copy

        keys = branch.keys
        is_table = (
            len(branch.varied) == 2 and "columns" not in keys.own | keys.fields and not branch.is_class_set
        )

        def read(copy: Branch) -> Member | None:
            if branch.is_class_set:
                return Member(self.group(copy), place=keys.fields.places())
            # In a table a strip must stay in one cell, and only a block can have its own size of cell.
            is_block = is_table and copy.keys.fields.get("layout") == "strip"
            is_block |= self._panels.style(copy.keys).cell_size != self._panels.style(keys).cell_size
            return self._member(copy, is_block, is_copy=True)

        copies = [(copy.keys.labels, partial(read, copy)) for copy in self._captioned(branch)]
        members = for_each_copy(copies, keys.fields.place_of("vary"), self._problems)
        group = self._of_members(keys, list(filter(None, members)))._replace(is_varied=True)
        if any(copy.keys.fields.get("layout") == "overlay" for copy in branch.members or ()):
            return self._overlay(group, branch)
        if is_table:
            return _with_headings(group, branch.varied)
        return group._replace(is_class_set=branch.is_class_set)

    def _captioned(self, series: Branch) -> Sequence[Branch]:
        """Its copies. If one key varies, and nothing else says how, each gets its value as a caption."""
        copies, (name, *others) = series.members or (), series.varied
        if others or name in _ONLY_CHANCE or "letters" in series.keys.fields:
            return copies
        if not _may_grow(series.keys, self._panels.style(series.keys)):
            return copies
        captioned = []
        for copy in copies:
            keys, value = copy.keys, copy.keys.labels[name]
            words = _heading(name, value, [name])
            is_from_python = name in keys.fields and keys.fields.nodes[name].array is not None
            if is_from_python or not (_is_unnamed(copy, name) and _SHORT_VALUE.fullmatch(value)):
                return copies
            try:
                self._panels.style(keys).typeface.check(words)
            except InputError:
                return copies
            field = "generation" if name == "start" else name  # which stays true in a strip or an animation
            typed = series.keys.fields.nodes["vary"].saying(f"{words.removesuffix(value)}{{{field}}}")
            fields = keys.fields.overlaid(SCENE.value_of(typed.under("caption")))
            captioned.append(
                copy._replace(keys=keys._replace(fields=fields, stated=keys.stated | {"caption"}))
            )
        return captioned

    def _overlay(self, group: Group, branch: Branch) -> Group:
        """Captions that differ name the copies in the legend. Otherwise their values do."""
        plots = [member.content for member in group.members if isinstance(member.content, Plot)]
        if len(plots) < len(group.members):
            fix = (
                "Name the varied key in the `caption`, which names each line, and not in a title or a footer."
            )
            self._problems.add(
                "the copies of an overlay must be plain plots", fix, group.place("layout", "vary")
            )
            return group
        captions, members = {plot.panel.caption and plot.panel.caption.spans for plot in plots}, []
        for plot in plots:
            words = ", ".join(_heading(key, plot.panel.varied[key], branch.varied) for key in branch.varied)
            if len(captions) > 1 and plot.panel.caption:
                members.append(
                    Member(plot._replace(label=plot.panel.caption, panel=plot.panel._replace(caption=None)))
                )
            else:
                members.append(Member(plot._replace(label=_as_typed(words, group))))
        return group._replace(members=members, layout="overlay")

    def _layout(self, branch: Branch, is_copy: bool) -> str:
        layout, place = branch.keys.fields.get("layout"), branch.keys.fields.place_of("layout")
        if layout == "overlay" and not (is_copy and branch.keys.fields.mentions("plot")):
            fix = (
                "Give this same panel both, as in {plot: population, vary: {variant: 1..3}, layout: overlay}."
            )
            self._problems.add("`layout: overlay` is for a `plot` with `vary`", fix, place)
        if branch.members is None:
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

    def _member(self, branch: Branch, is_block: bool = False, is_copy: bool = False) -> Member | None:
        keys, arrow = branch.keys, None
        is_block |= branch.members is not None or any(key in keys.fields for key in BLOCK_KEYS)
        if not is_block:
            self._layout(branch, is_copy)
        content = self.group(branch) if is_block else self._content(branch)
        if "inset" in keys.fields and not keys.fields.mentions("detail_of"):
            fix = "Add `detail_of`, with the number of the panel to set it in."
            self._problems.add("`inset` is for a detail", fix, keys.fields.place_of("inset"))
        if "arrow" in keys.fields:
            from liferender.scene.prose import Prose

            arrow = self._panels.prose(keys, "arrow") or Prose.parse("")
        return content and filled(Member, keys.fields, content=content, arrow=arrow)

    def _content(self, branch: Branch) -> Content | None:
        keys, fields = branch.keys, branch.keys.fields
        kinds = list(filter(fields.mentions, NOT_BOARDS))
        if "scale" in fields and kinds != ["plot"]:
            fix = "For the size of cells, use `cell_size` in the style."
            self._problems.add("`scale` is for a plot", fix, fields.place_of("scale"))
        if not kinds:
            return self._panels.panel(keys, branch.view_pool)
        if len(kinds) > 1:
            fix = "Make each its own item of `panels`."
            self._problems.add(
                f"a panel cannot be both {kinds[0]} and {kinds[1]}", fix, fields.place_of(kinds[1])
            )
        if fields.is_invalid(*kinds):
            return None
        keys = keys.without(("caption", "labels", "marks", "view"))
        for key in filter(keys.fields.get, ("labels", "marks")):
            fix = f"Put them on a board beside it: `panels: [{{{key}: ...}}, {{{kinds[0]}: ...}}]`."
            self._problems.add(f"`{key}` go on a board, and not on a `{kinds[0]}`", fix, fields.place_of(key))
        read = {"text": self._panels.paragraph, "plot": self._panels.plot, "diagram": self._panels.diagram}
        return read[kinds[0]](keys)


def _may_grow(series: Keys, style: Style) -> bool:
    """Whether captions cannot make it too large for what the scene states. Only its own rows can wrap."""
    _, *around = series.outwards()
    is_held = any(keys.fields.mentions("width", "height", "page", "shots") for keys in around)
    is_held |= series.fields.mentions("columns") and series.fields.mentions("width", "page")
    return not (is_held or series.fields.mentions("height") or style.max_width or style.max_height)


def _is_unnamed(copy: Branch, varied: str) -> bool:
    """Whether it is a board or a plot with no words. With `reveal`, its name may be what a pupil is asked."""
    fields = copy.keys.fields
    is_plain = copy.members is None and fields.get("layout") != "overlay"
    has_words = fields.nodes.keys() & {"caption", "title", "footer", "text", "reveal"}
    texts = (text for node in fields.nodes.values() for text in node.texts())
    return is_plain and not has_words and not any(varied_in(text, [varied]) for text in texts)


def _with_headings(group: Group, varied: Mapping[str, Sequence[str]]) -> Group:
    """A table: a row for each value of the first key, and a column for each of the second."""

    def heading(words: str) -> Member:
        return Member(Paragraph(group.style, None, _as_typed(words, group)))

    down, across = ([_heading(key, value, varied) for value in values] for key, values in varied.items())
    members = [heading(words) for words in ["", *across]]
    for row, words in enumerate(down):
        members += [heading(words), *group.members[row * len(across) : (row + 1) * len(across)]]
    return group._replace(members=members, columns=len(across) + 1)


def _heading(key: str, value: str, varied: Collection[str]) -> str:
    """A value, with what it is the value of."""
    name = key.rpartition(".")[2]
    if key in _SELF_EVIDENT and not value.isdecimal():
        return value
    if key.startswith("rule.let."):
        return f"{name} = {value}"
    is_ambiguous = name.isdecimal() or sum(each.rpartition(".")[2] == name for each in varied) > 1
    return f"{_PLAIN_WORDS.get(key, key if is_ambiguous else name).replace('_', ' ')} {value}"


def _as_typed(words: str, group: Group) -> "Prose":
    from liferender.scene.prose import Prose

    return Prose.parse("{label}", place=group.place("vary"), labels={"label": words})
