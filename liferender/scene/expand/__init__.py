"""Turns `extends`, inheritance, `vary`, `shots` and changes from outside into a tree of plain keys.

Nothing here knows what a pattern or a style is, and nothing after it knows where a key came from.
What has errors is left out of the tree, and reported to `problems`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import count
from typing import NamedTuple

from liferender import library, limits
from liferender.errors import InputError, Problems, located
from liferender.scene.expand.inheritance import NOT_BOARDS, Branch, KeyReader, Keys
from liferender.scene.expand.overrides import Override
from liferender.scene.keys.table import BLOCK_KEYS
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.sources import Sources

DEEPEST = 10


class Draft(NamedTuple):
    """What some of a file's outputs show."""

    keys: Keys
    shots: Sequence[Branch]
    outputs: Sequence[Fields]


class Expander:
    def __init__(
        self, node: Node, overrides: Sequence[Override], sources: Sources, problems: Problems
    ) -> None:
        self._overrides, self._sources, self._problems = overrides, sources, problems
        self._keys = KeyReader(node, overrides, sources, problems)
        self._panel_count, self._view_pools = 0, count()

    def drafts(self) -> list[Draft]:
        """One; or one for each value of the varied keys that an output's path names."""
        keys = self._keys.of_scene(self._keys.own)
        outputs = keys.own.get("output", [])
        if "vary" not in keys.fields:
            return [self._draft(keys, outputs)]
        from liferender.scene.expand.series import Series, pinned

        drafts, by_names = list[Draft](), defaultdict[tuple[str, ...], list[Fields]](list)
        with self._problems.catching(keys.fields.place_of("vary")):
            series = Series(pinned(keys, self._overrides), self._keys, self._sources, self._problems)
            for output in outputs:
                with located(output.place):
                    by_names[series.named_in([output["path"].text])].append(output)
            for names, shared in by_names.items() or [((), [])]:
                drafts += series.scenes(names, partial(self._draft, outputs=shared))
        return drafts

    def _draft(self, keys: Keys, outputs: Sequence[Fields]) -> Draft:
        if not keys.fields.mentions("shots"):
            return Draft(keys, [self._shot(keys)], outputs)
        from liferender.scene.expand.shots import shots_of

        return Draft(keys, shots_of(keys, self._keys, self._shot, self._problems), outputs)

    def _shot(self, keys: Keys) -> Branch:
        self._panel_count = 0
        return self._branch(keys)

    def _branch(self, keys: Keys, view_pool: int | None = None, depth: int = 0) -> Branch:
        fields = keys.fields
        if "vary" in fields:
            with self._problems.catching(fields.place_of("vary")):
                return self._copies(keys, depth)
        if fields.mentions("vary") or fields.is_invalid("panels"):
            return Branch(keys._replace(fields=Fields(fields.place)), [])
        if "panels" in fields:
            return Branch(keys, self._panels(keys, depth))
        return Branch(keys, view_pool=view_pool)

    def _copies(self, keys: Keys, depth: int) -> Branch:
        """The group that `vary` stands for."""
        from liferender.scene.expand.series import Series

        fields, series = keys.fields, Series(keys, self._keys, self._sources, self._problems)
        self._check_limits(series.count, keys, depth, "vary")
        if "detail_of" in fields:
            raise InputError("a detail cannot be varied", "Give each detail a panel of its own.")
        are_whole = bool(series.named_in(fields.get(key, "") for key in ("title", "footer")))
        is_class_set = are_whole and depth == 0 and "page" in fields
        of_group = _keys_of_group(fields, are_whole, is_class_set)
        # Copies share a view if they agree in all that siblings must inherit to share one.
        deciding = [
            key.name for key in series.varied if not _shares_view({key.path[0]}) or key.path[0] == "extends"
        ]
        view_pools: dict[tuple[str, ...], int] = defaultdict(self._view_pools.__next__)

        def expanded(copy: Keys) -> Branch:
            if is_class_set:
                return self._branch(copy)
            has_own_scale = "width" in copy.fields or "height" in copy.fields
            view_pool = None if has_own_scale else view_pools[tuple(copy.labels[name] for name in deciding)]
            return self._branch(copy, view_pool, depth + 1)

        return Branch(
            keys._replace(fields=fields.without(set(BLOCK_KEYS) - of_group)),
            series.panels(expanded, of_group),
            {name: [choice.label for choice in choices] for name, choices in series.choices.items()},
            is_class_set=is_class_set,
        )

    def _panels(self, outer: Keys, depth: int) -> list[Branch]:
        items = [own for item in outer.fields["panels"] for own in self._spelled_out(item)]
        self._check_limits(len(items), outer, depth, "panels")
        panels, siblings, view_pool = list[Branch](), list[Keys](), next(self._view_pools)
        for own in items:
            siblings.append(keys := self._keys.of_panel(own, self._inherited(own, outer, siblings)))
            panels.append(self._branch(keys, view_pool if _shares_view(keys.stated) else None, depth + 1))
            if depth and keys.fields.get("page_break"):
                self._problems.add(
                    "a panel is never cut, so no page can start inside it",
                    "Move it to one of the outermost panels.",
                    keys.fields.place_of("page_break"),
                )
        return panels

    def _check_limits(self, panels: int, keys: Keys, depth: int, key: str) -> None:
        """Going past one ends the reading."""
        self._panel_count += panels
        with self._problems.catching(keys.fields.place_of(key)):
            if depth >= DEEPEST:
                message = f"panels are nested past the limit of {DEEPEST} levels"
                raise InputError(message, "Flatten some `panels`.")
            return limits.check_panels(max(self._panel_count, panels * keys.copies))
        self._problems.raise_any()

    def _spelled_out(self, item: Node | Fields) -> Iterator[Fields]:
        """A bare string is a panel's `pattern`, or with wildcards the patterns of several."""
        if isinstance(item, Fields):
            yield item
            return
        from liferender.scene.worlds.wildcards import has_wildcard, matching_files

        nodes = [item]
        if has_wildcard(item.text) and library.looks_like_path(item.text) and "\n" not in item.text:
            nodes = []
            with self._problems.catching(item.place):
                files = matching_files(item.text, item.folder, self._sources)
                nodes = [item.saying(str(path)) for path in files]
        yield from (Fields(node.place).but(pattern=node) for node in nodes)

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
                key in whole.fields for key in ("panels", "vary", *NOT_BOARDS)
            ):
                raise InputError(f"panel {index} is not a single board, so it cannot be enlarged")
            if "view" not in own.nodes:
                raise InputError("a detail needs a `view`", "Give the rectangle to enlarge.")
            return whole._replace(stated=frozenset()).without(["caption"])
        return outer


def _shares_view(own_keys: Set[str]) -> bool:
    """Siblings do, if they inherit their pattern and view and have no scale of their own."""
    return not own_keys & {"pattern", "recording", "view", "width", "height"}


def _keys_of_group(fields: Fields, are_whole: bool, is_class_set: bool) -> set[str]:
    """Those of a varied scene or panel that stay with the group, rather than go to each copy."""
    if not are_whole:
        return set(BLOCK_KEYS)
    has_several_boards = "panels" in fields.nodes or fields.get("layout") == "strip"
    return set() if has_several_boards or is_class_set else {"columns", "letters"}
