"""Makes what is generated: the manual's pictures, its reference page, and the JSON Schema."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import liferender
from liferender.cli.new import SCHEMA
from liferender.scene.keys import table
from liferender.scene.syntax.forms import Key

DOCS = Path(__file__).parent
# Where each table of the reference is explained.
EXAMPLES_OF = {
    "A scene": "scenes.md",
    "A panel, besides": "pages.md#panels",
    "A shot, besides": "film.md#from-one-shot-to-the-next",
    "A page": "pages.md#pages",
    "A keyframe": "film.md#keyframes",
    "A generation by its event": "circuits.md#generations-by-their-events",
    "A soup": "patterns.md#soups-of-several-states",
    "Letters": "patterns.md#letters",
    "A placement": "patterns.md#placements",
    "A written rule": "own-rules.md",
    "An ant": "own-rules.md#ants-and-block-rules",
    "A rule in Wolfram's numbering": "rules.md#one-dimension",
    "A board": "patterns.md#boards",
    "A style": "styles.md",
    "A grid": "styles.md#grid",
    "A mark": "figures.md#marks",
    "An output": "output.md",
    "Cells that a mark finds": "objects.md#picking-cells",
    "Expectations": "scenes.md#checking-your-claims",
}


def examples() -> Iterator[tuple[str, str]]:
    """Each picture's file name, and the YAML block just before it that makes it."""
    for page in sorted(DOCS.glob("*.md")):
        blocks = re.findall(
            r"```yaml\n([^`]*)```\n\n!\[.*\]\(pictures/(.+)\)", page.read_text(encoding="utf-8")
        )
        yield from ((name, scene) for scene, name in blocks)


def render_example(scene: str, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.yaml").write_text(scene, encoding="utf-8")
        liferender.load(Path(folder, "example.yaml")).save(target)


def run_programs() -> None:
    """Run each Python block that is followed by a picture, which it saves under that name."""
    for page in sorted(DOCS.glob("*.md")):
        text = page.read_text(encoding="utf-8")
        for program in re.findall(r"```python\n([^`]*)```\n\n!\[.*\]\(pictures/", text):
            subprocess.run([sys.executable, "-c", program], cwd=DOCS / "pictures", check=True)


def _table(title: str, entries: Mapping[str, Key]) -> str:
    has_defaults = any(key.default for key in entries.values())
    head = "| key | meaning | default |\n|---|---|---|" if has_defaults else "| key | meaning |\n|---|---|"
    rows = []
    for name, key in entries.items():
        default = f" {'required' if key.is_required else key.default} |" if has_defaults else ""
        rows.append(f"| `{name}` | {key.help} |{default}")
    return "\n".join([f"## {title}", "", f"[Examples]({EXAMPLES_OF[title]})", "", head, *rows])


def reference() -> str:
    parts = [
        "# Reference: every key",
        "<!-- `make docs` writes this page from the keys' declarations. -->",
        "An unknown or repeated key is an error. `null` puts a key back to its default.",
        *(_table(title, entries) for title, entries in table.sections().items()),
    ]
    return "\n\n".join(parts) + "\n"


def schema() -> str:
    return json.dumps(table.json_schema(), indent=1) + "\n"


if __name__ == "__main__":
    (DOCS / "reference.md").write_text(reference(), encoding="utf-8")
    SCHEMA.write_text(schema(), encoding="utf-8")
    for name, scene in examples():
        render_example(scene, DOCS / "pictures" / name)
    run_programs()
