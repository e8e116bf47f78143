"""Prints the gallery's README: its nine best pictures, and then each beside the scene that makes it."""

from html import escape
from pathlib import Path
from typing import NamedTuple

import yaml

GALLERY = Path(__file__).parent
BEST = (
    ("gosper-header", "models/cyclic", "acorn-exposure"),
    ("snowflake", "models/sandpile", "gun-stack"),
    ("title", "circuits/09-track", "models/forest-fire"),
)
SECTIONS = {
    ".": "Showpieces",
    "models": "Rules of your own",
    "circuits": "Objects and circuits",
    "films": "Films",
    "pages": "Whole figures",
    "series": "Series from one scene",
    "chapter": "A chapter: an introduction to Life",
    "worksheet": "A maths circle handout",
}
FOLDED = {"worksheet": "handout"}  # A folder that gets one row, for this scene.
LONGEST = 20  # lines of a scene
SHOWN = ".gif", ".png", ".svg"
COMMITTED = *SHOWN, ".pdf", ".webp", ".html"
NOT_COMMITTED = "built"  # the folder for what only `make gallery` makes


class Piece(NamedTuple):
    scene: Path  # This and the other paths start in the gallery.
    text: str
    title: str
    outputs: list[Path]
    picture: Path | None

    def image(self, attributes: str = "") -> str:
        source = self.picture and escape(self.picture.as_posix())
        return f'<img src="{source}" alt="{escape(self.title)}"{attributes}>' if source else ""


def piece(path: Path) -> Piece:
    text, scene = path.read_text(encoding="utf-8"), path.relative_to(GALLERY)
    keys = yaml.load(text, yaml.BaseLoader)
    asked = keys.get(
        "output", "{scene}.gif" if "generations" in keys and "layout" not in keys else "{scene}.png"
    )
    outputs = [
        scene.parent / (each["path"] if isinstance(each, dict) else each).format(scene=scene.stem, page=1)
        for each in (asked if isinstance(asked, list) else [asked])
    ]
    outputs = [output for output in outputs if NOT_COMMITTED not in output.parts]
    pictures = [output for suffix in SHOWN for output in outputs if output.suffix == suffix]
    pictures += [output.with_suffix(".preview.webp") for output in outputs if output.suffix == ".mp4"]
    title = (
        text.partition("\n")[0].removeprefix("# ")
        if text.startswith("#")
        else keys.get("pattern", scene.stem)
    )
    committed = [output for output in outputs if output.suffix in COMMITTED]
    return Piece(scene, text, str(title), committed, next(iter(pictures), None))


def link(path: Path, content: str = "") -> str:
    return f'<a href="{escape(path.as_posix())}">{content or escape(path.name)}</a>'


def row(each: Piece, others: list[Piece]) -> str:
    links = " · ".join(map(link, [each.scene, *each.outputs]))
    if others:
        scenes = " · ".join(link(other.scene) for other in others)
        links += f"<details><summary>Its key, and the scene of each question</summary>{scenes}</details>"
    lines = each.text.strip().replace("\n\n", "\n").split("\n")
    source = escape("\n".join(lines if len(lines) <= LONGEST else [*lines[:LONGEST], "..."]), quote=False)
    cells = f'<td width="55%">{each.image()}<br>{links}</td>\n<td><pre lang="yaml">{source}</pre></td>'
    return f"<tr>\n{cells}\n</tr>"


def table(rows: list[str]) -> str:
    return "\n".join(["<table>", *rows, "</table>"])


def best(pieces: dict[str, Piece]) -> str:
    def cell(each: Piece) -> str:
        image = each.image(
            ' height="220"' if each.scene.stem.endswith(("stack", "exposure")) else ' width="280"'
        )
        return f'<td align="center">{link(each.scene, image)}</td>'

    return table(
        [f"<tr>{''.join(cell(pieces[name]) for name in names if name in pieces)}</tr>" for names in BEST]
    )


def page() -> str:
    pieces = {each.scene.with_suffix("").as_posix(): each for each in map(piece, GALLERY.rglob("*.yaml"))}
    parts = [
        "# Gallery",
        best(pieces),
        "Each picture leads to its scene. `make gallery` builds them all, with the videos, frame folders "
        "and long PDFs, and this page. A film is shown here as a small copy.",
    ]
    for folder, heading in SECTIONS.items():
        own = [pieces[name] for name in sorted(pieces) if Path(name).parent == Path(folder)]
        if folded := [each for each in own if each.scene.stem == FOLDED.get(folder)]:
            parts += [f"## {heading}", table([row(folded[0], [each for each in own if each not in folded])])]
        elif own:
            parts += [f"## {heading}", table([row(each, []) for each in own])]
    return ("\n\n".join(parts) + "\n").encode("ascii", "xmlcharrefreplace").decode()


if __name__ == "__main__":
    print(page(), end="")
