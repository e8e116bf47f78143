"""Fills {names} into captions and output paths. All other braces are just text."""

import re
from collections.abc import Collection, Iterable, Mapping

from liferender.errors import InputError, suggestion
from liferender.life.rules import Rule
from liferender.scene.syntax.nodes import normalised

PLACEHOLDERS = "generation", "population", "period", "name"
# Not every pattern has these. Words that are only like them, such as {rules}, are plain text.
OPTIONAL_PLACEHOLDERS = "rule", "seed", "speed"
_FORMAT = r"(?::(0?[1-9]\d?d?|,))?"
_VARIED = re.compile(rf"\{{\{{|\}}\}}|\{{([A-Za-z_][\w.-]*){_FORMAT}\}}")
_FIELD = re.compile(r"\{\{|\}\}|\{([A-Za-z_]+|(?i:count)\[[^][{}]+\])" + _FORMAT + r"\}")


def field_names(template: str) -> list[str]:
    return [_field(match[1]) for match in _FIELD.finditer(template) if match[1]]


def _field(written: str) -> str:
    """Only what is counted keeps its capitals, as states do."""
    name, bracket, rest = written.partition("[")
    return name.lower() + bracket + rest


def counted_name(field: str) -> str | None:
    """What {count[NAME]} counts."""
    return field[len("count[") : -1].strip() if field.startswith("count[") else None


def counted_state(word: str, rule: Rule) -> int | None:
    """The state that {count[WORD]} counts, by number or name; None if it counts objects."""
    if not word.isdecimal():
        return rule.named_state(word)
    return int(word[:30]) if rule.holds_numbers else rule.state_number(word)


def check_placeholders(names: Iterable[str], subject: str) -> None:
    """Refuse those that look like a slip for a real one."""
    for name in names:
        longer = [field for field in PLACEHOLDERS if len(name) > 2 and field.startswith(name)]
        fix = suggestion(longer[0] if longer else name, PLACEHOLDERS, " ").strip()
        if name not in PLACEHOLDERS and not counted_name(name) and fix:
            raise InputError(f"{subject} cannot fill in {{{name}}}", f"{fix} For plain braces, double them.")


def fill(template: str, values: Mapping[str, int | str]) -> str:
    """A number can have a format: {frame:04} pads with zeros, and {population:,} groups thousands."""

    def replace(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0][0]
        value = values.get(_field(match[1]), match[0])
        return value if isinstance(value, str) else format(value, match[2] or "")

    return _FIELD.sub(replace, template)


def varied_in(template: str, keys: Collection[str]) -> list[str]:
    """Those of the varied keys that the template names."""
    return [key for match in _VARIED.finditer(template) if match[1] and (key := _key_named(match[1], keys))]


def fill_early(template: str, labels: Mapping[str, str], is_template: bool = True) -> str:
    """Fills in varied keys, and whatever else is known before the run. A template stays one."""

    def replace(match: re.Match[str]) -> str:
        if not (key := match[1] and _key_named(match[1], labels)):
            return match[0]
        if match[2] and re.fullmatch(r"-?[0-9]{1,30}", labels[key]):
            return format(int(labels[key]), match[2])
        return labels[key].replace("{", "{{").replace("}", "}}") if is_template else labels[key]

    return _VARIED.sub(replace, template) if labels else template


def with_fallbacks(varied: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
    """`labels` serve where no varied key has their name."""
    taken = {key.rpartition(".")[2] for key in varied}
    return {**{name: label for name, label in labels.items() if name not in taken}, **varied}


def _key_named(written: str, keys: Collection[str]) -> str | None:
    """A key goes by its full name, or by its last if that has no other meaning."""
    name = written if any(f".{key}".endswith(f".{written}") for key in keys) else normalised(written)
    if name in keys:
        return name
    found = sorted({key for key in keys if key.endswith(f".{name}")})
    if "." in name or name in (*PLACEHOLDERS, "scene", "frame", "page") or not found:
        return None
    if len(found) > 1:
        fix = f"Write {' or '.join(f'{{{key}}}' for key in found)}."
        raise InputError(f"more than one varied key is called {{{written}}}", fix)
    return found[0]
