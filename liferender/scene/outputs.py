"""The files that a scene asks for."""

import os
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from liferender.errors import InputError, Place, quoted, suggestion
from liferender.output_formats import INTERACTIVE, SUFFIXES, Consumes, Format, format_for
from liferender.scene.syntax.forms import (
    Abridged,
    Fields,
    Key,
    OneOrMore,
    Scalar,
    declared_by,
    filled,
    key,
    keyed,
)
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, SOURCE
from liferender.scene.templates import field_names, fill, fill_early

_SIZED = ".gif", ".webp", ".mp4", ".webm"
_FIELDS = "scene", "frame", "generation", "page"


def _bytes(node: Node) -> int | None:
    """A kB is 1,000 bytes and a KiB 1,024, so a file fits whichever its host means."""
    size = re.fullmatch(
        r"(\d{1,15}(?:\.\d{1,9})?)\s*(?:([kmg])(i?))?(?:b|bytes)?", node.text.strip().lower().replace("_", "")
    )
    if not size:
        return None
    count = int(Fraction(size[1]) * (1024 if size[3] else 1000) ** " kmg".index(size[2] or " "))
    if count < 1000:
        raise InputError(f"no animation fits in {count} bytes", f"Give the unit, as in {size[1]}MB.")
    return count


@keyed
class Output(NamedTuple):
    folder: Path
    template: str  # its `path`
    scene: str
    place: Place | None
    animated: bool | None = key(
        BOOLEAN, "`true` makes an SVG that plays, or a PDF with a page for each picture.", "as the format is"
    )
    interactive: bool = key(
        BOOLEAN,
        "`true` makes an `.html` file an exercise if `reveal` leaves boards blank, and otherwise a "
        "playground.",
        unset=False,
    )
    max_size: int | None = key(
        Scalar("a size such as 2MB or 500kB", _bytes, {"type": ["string", "integer"]}),
        "The most that a GIF, WebP, MP4 or WebM may take, such as `2MB`. What the scene leaves open is "
        "chosen to fit.",
        "10MB for a GIF, if the scene leaves its size or its pace open",
    )

    @property
    def suffix(self) -> str:
        return "." + self.template.rpartition(".")[2].lower()

    @property
    def is_numbered(self) -> bool:
        """Whether it stands for one file a frame."""
        return bool(set(field_names(self.template)) - {"scene", "page"})

    @property
    def is_paged(self) -> bool:
        """Whether it stands for one file a page. `path` then takes the page's number as its frame."""
        return "page" in field_names(self.template)

    @property
    def format(self) -> Format:
        return INTERACTIVE if self.interactive else format_for(self.suffix, self.animated)

    @property
    def is_moving(self) -> bool:
        """Whether it holds all the frames, in one file or in many."""
        return self.format.is_animation or self.is_numbered

    def path(self, frame: int | str = 0, generation: int | str = 0) -> Path:
        return self.folder / fill(
            self.template, {"scene": self.scene, "frame": frame, "generation": generation, "page": frame}
        )


OUTPUT_KEYS = {"path": Key(SOURCE, "The file to write.", is_required=True), **declared_by(Output)}
OUTPUT = Abridged("a path, or {path: gun.svg, animated: true}", OUTPUT_KEYS)
OUTPUTS = OneOrMore("a path or a list of paths", OUTPUT, least=1)


def read_output(keys: Fields, scene: str, labels: Mapping[str, str]) -> Output:
    """`labels` are what else its path can name, such as varied keys."""
    node = keys["path"]
    written = os.path.expanduser(node.text)
    if written.endswith(("/", "\\")):
        written = written[:-1] + "/{frame:04}.png"
    template = fill_early(written, dict.fromkeys(labels, "_"))  # No value can make or mend an error.
    output = filled(Output, keys, folder=node.folder, template=template, scene=scene, place=node.place)
    _check_template(template, labels)
    if output.suffix not in SUFFIXES:
        otherwise = f"End the name with {', '.join(SUFFIXES)}, or with / for a folder of frames."
        fix = suggestion(output.suffix, SUFFIXES, otherwise) if "." in template else otherwise
        raise InputError(f"cannot tell the format of {quoted(node.text)}", fix)
    _check_format(output)
    return output._replace(
        template=fill_early(written, {key: _file_name(text, key) for key, text in labels.items()})
    )


def _file_name(label: str, key: str) -> str:
    """Valid on every system, and never a way out of the folder."""
    if not label.strip(". "):
        return "-" * max(1, len(label))
    if key == "variant":  # A pupil's name makes no hidden file, and none that Windows refuses.
        label = re.sub(r"^\.|\.$", "-", re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1-", label))
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", label)


def _check_template(template: str, labels: Mapping[str, str]) -> None:
    for name in field_names(template):
        if name not in _FIELDS:
            raise InputError(f"an output path cannot have {{{name}}}", suggestion(name, [*_FIELDS, *labels]))
    # A field that is written wrongly would give one file with braces in its name.
    plain = fill(template.replace("{{", "_").replace("}}", "_"), dict.fromkeys(_FIELDS, "_"))
    field = rf"(?i)\{{\s*(?:(?:{'|'.join(_FIELDS)})\b|[a-z_]*[:!]|0?\}})[^{{}}]*\}}?"
    if "{" in plain and (wrong := re.search(field, plain)):
        raise InputError(
            f"an output path cannot have {wrong[0]}",
            "Write {frame}, or {frame:04} to pad it with zeros. For plain braces, double them.",
        )
    if any(character in template for character in "\0\n"):
        raise InputError("an output path cannot have a line break or a null character")
    if re.search(rf"\.({'|'.join(suffix[1:] for suffix in SUFFIXES)}), ", template):
        raise InputError("this looks like several paths in one", "Put a list in brackets: [a.png, a.gif].")
    if re.search(r"%0\dd|%\d?d(?![^\W\d_])", template):
        raise InputError("frames are not numbered with %", 'Write "f{frame:04}.png", or a folder/.')


def _check_format(output: Output) -> None:
    is_animated = output.animated
    if output.max_size and output.suffix not in _SIZED:
        raise InputError(
            f"a {output.suffix} file cannot have a `max_size`",
            f"Use {', '.join(_SIZED)}; or a smaller `width`.",
        )
    if output.interactive and output.suffix != INTERACTIVE.suffix:
        raise InputError(f"a {output.suffix} file cannot be interactive", "End the name with .html.")
    if output.interactive and (is_animated or output.is_numbered or output.is_paged):
        raise InputError(
            "an interactive page is one file, and no animation",
            "Remove `animated`, {frame}, {generation} and {page}.",
        )
    if is_animated not in (None, output.format.is_animation):
        fix = (
            "Use .svg, .gif, .webp, .mp4, .webm, .html or .pdf." if is_animated else "Use .png, .svg or .pdf."
        )
        raise InputError(f"a {output.suffix} file cannot be {'animated' if is_animated else 'a still'}", fix)
    if output.is_paged and (output.is_moving or output.format.consumes is Consumes.CELLS):
        raise InputError(
            "only a still can have {page} in its name", "Use .png, .svg or .pdf, without {frame}."
        )
    if output.is_numbered and output.format.is_animation:
        raise InputError(
            f"a {output.suffix} file holds all the frames", "Remove {frame} and {generation}, or use .png."
        )
