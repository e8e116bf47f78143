"""Prints the gallery's README: each picture beside the scene that makes it."""

from html import escape
from pathlib import Path

import yaml

GALLERY = Path(__file__).parent
SECTIONS = {
    ".": "Showpieces",
    "chapter": "A chapter: an introduction to Life",
    "circuits": "Objects and circuits",
    "films": "Films",
    "models": "Models, and rules of your own",
    "pages": "Whole figures",
    "series": "Series from one scene",
    "worksheet": "A maths circle handout",
}
LONGEST = 20  # lines of a scene
SHOWN = ".gif", ".png", ".svg"
COMMITTED = *SHOWN, ".pdf", ".webp", ".html"
NOT_COMMITTED = "built"  # the folder for what only `make gallery` makes


def entry(scene: Path) -> str:
    text, folder = scene.read_text(encoding="utf-8"), scene.parent.relative_to(GALLERY)
    keys = yaml.load(text, yaml.BaseLoader)
    asked = keys.get(
        "output", "{scene}.gif" if "generations" in keys and "layout" not in keys else "{scene}.png"
    )
    outputs = [
        folder / (each["path"] if isinstance(each, dict) else each).format(scene=scene.stem, page=1)
        for each in (asked if isinstance(asked, list) else [asked])
    ]
    outputs = [path for path in outputs if NOT_COMMITTED not in path.parts]
    title = escape(text.partition("\n")[0].removeprefix("# ") if text.startswith("#") else scene.stem)
    pictures = [path for suffix in SHOWN for path in outputs if path.suffix == suffix]
    image = f'<img src="{escape(pictures[0].as_posix())}" alt="{title}">' if pictures else ""
    files = [folder / scene.name, *(path for path in outputs if path.suffix in COMMITTED)]
    links = " · ".join(f'<a href="{escape(path.as_posix())}">{escape(path.name)}</a>' for path in files)
    lines = text.strip().replace("\n\n", "\n").split("\n")
    source = escape("\n".join(lines if len(lines) <= LONGEST else [*lines[:LONGEST], "..."]), quote=False)
    return f'<tr>\n<td width="55%">{image}<br>{links}</td>\n<td><pre lang="yaml">{source}</pre></td>\n</tr>'


def page() -> str:
    parts = [
        "# Gallery",
        "`make gallery` builds these pictures, the videos, frame folders and long PDFs, and this page.",
    ]
    for folder in sorted({scene.parent for scene in GALLERY.rglob("*.yaml")}):
        scenes = sorted(folder.glob("*.yaml"), key=lambda scene: scene.stem)
        name = folder.relative_to(GALLERY).as_posix()
        parts += [f"## {SECTIONS.get(name, name)}", "\n".join(["<table>", *map(entry, scenes), "</table>"])]
    return ("\n\n".join(parts) + "\n").encode("ascii", "xmlcharrefreplace").decode()


if __name__ == "__main__":
    print(page(), end="")
