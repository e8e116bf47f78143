"""Fills {names} into captions and output paths. All other braces are just text."""

import re
from collections.abc import Mapping

_FIELD = re.compile(r"\{\{|\}\}|\{([A-Za-z_]+)(?::(0?[1-9]\d?d?|,))?\}")


def field_names(template: str) -> list[str]:
    return [match[1].lower() for match in _FIELD.finditer(template) if match[1]]


def fill(template: str, values: Mapping[str, int | str]) -> str:
    """A number can have a format: {frame:04} pads with zeros, and {population:,} groups thousands."""

    def replace(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0][0]
        value = values.get(match[1].lower(), match[0])
        return value if isinstance(value, str) else format(value, match[2] or "")

    return _FIELD.sub(replace, template)
