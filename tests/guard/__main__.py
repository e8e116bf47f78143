"""Freezes the cases that are missing, and freezes anew those named as arguments."""

import json
import sys
import tempfile
from pathlib import Path

import liferender
from guard import cases

entries = cases.frozen() if cases.FROZEN.exists() else {}
with tempfile.TemporaryDirectory() as scratch:
    folder = cases.copy_inputs(Path(scratch).resolve())
    for name, command in cases.commands().items():
        if name not in entries or name in sys.argv[1:]:
            entries[name] = cases.outcome(command, folder)
            print(f"{name}: {entries[name]}")
lines = (
    f"{json.dumps(name)}: {json.dumps(entries[name], ensure_ascii=False)}"
    for name in sorted(cases.commands())
)
cases.FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
print(f"as made by {Path(liferender.__file__).parent}")
