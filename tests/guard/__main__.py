"""Freezes the cases and reference pictures that are missing, and freezes anew those named as arguments."""

import json
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from browser import chromium

import liferender
from guard import cases, pictures

entries = cases.frozen() if cases.FROZEN.exists() else {}
with tempfile.TemporaryDirectory() as scratch:
    folder = cases.copy_inputs(Path(scratch).resolve())
    for name, command in cases.commands().items():
        if name not in entries or name in sys.argv[1:]:
            entries[name] = cases.outcome(command, folder)
            print(f"{name}: {entries[name]}")
lines = (f"{json.dumps(name)}: {json.dumps(entries[name], ensure_ascii=False)}" for name in sorted(entries))
cases.FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
for name, (scene, output) in pictures.outputs().items():
    if not (pictures.REFERENCES / name).exists() or name in sys.argv[1:]:
        with chromium() if pictures.needs_browser(output) else nullcontext() as browser:
            pictures.draw(scene, output, browser).save(pictures.REFERENCES / name, optimize=True)
        print(pictures.REFERENCES / name)
print(f"as made by {Path(liferender.__file__).parent}")
