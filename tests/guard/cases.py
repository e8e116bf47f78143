"""The guard's cases, and how one is run: through `python -m liferender` and the public names alone."""

import io
import json
import os
import runpy
import shlex
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from font_source_sans_pro import SourceSansProBold

from guard.outcomes import Holds, describe

HERE = Path(__file__).parent
INPUTS, FROZEN = HERE / "inputs", HERE / "frozen.json"
_HOLDS = "# holds:"
_COMMAND_FOR_EACH_FILE = {
    "scenes": "liferender render {}",
    "patterns": "LIFERENDER_PATH=. liferender render {} -o out.rle -o out.csv",
}


def commands():
    """Each case's command line, by its name."""
    lines = (HERE / "commands.txt").read_text("utf-8").splitlines()
    listed = dict(line.split(": ", 1) for line in lines if not line.startswith("#"))
    return listed | {
        f"{folder}/{path.name}": command.format(f"{folder}/{path.name}") + _comment_on_holds(path)
        for folder, command in _COMMAND_FOR_EACH_FILE.items()
        for path in sorted((INPUTS / folder).iterdir())
    }


def _comment_on_holds(path):
    first = path.read_bytes().partition(b"\n")[0].decode("ascii", "replace")
    return f" {first}" if first.startswith(_HOLDS) else ""


def frozen():
    return json.loads(FROZEN.read_text("utf-8"))


def copy_inputs(folder):
    shutil.copytree(INPUTS, folder, dirs_exist_ok=True)
    shutil.copy(SourceSansProBold, folder / "font.ttf")
    return folder


def outcome(command, folder):
    """Run a command in a copy of the inputs, say what came of it, and take away what it wrote."""
    command, _, holds = command.partition(_HOLDS)
    before = _stamps(folder)
    with chdir(folder):
        status, printed = _run(shlex.split(command))
    changed = sorted(name for name, stamp in _stamps(folder).items() if stamp != before.get(name))
    files = {name: describe(folder / name, Holds.of(holds)) for name in changed}
    for name in changed:
        (folder / name).unlink()
    return {"status": status, "printed": _lasting_part(command, printed), "files": files}


def _stamps(folder):
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path[len(str(folder)) + 1 :].replace(os.sep, "/"): os.stat(path).st_mtime_ns for path in paths}


def _run(words):
    """In this process, since starting one for each case would take most of the time."""
    variables = dict([words.pop(0).split("=", 1)]) if "=" in words[0] else {}
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    status = 0
    with mock.patch.dict(os.environ, variables), mock.patch.object(sys, "argv", words):  # noqa: SIM117
        with redirect_stdout(out), redirect_stderr(err):
            try:
                if words[0] == "python":
                    runpy.run_path(words[1], run_name="__main__")
                else:
                    runpy.run_module("liferender", run_name="__main__")
            except SystemExit as stop:
                status = stop.code or 0
    return status, out.buffer.getvalue().decode()


def _lasting_part(command, printed):
    """What a program may rely on in standard output. A mapping here may gain keys."""
    words, lines = command.split(), printed.splitlines()
    if "--json" in words:
        return json.loads(printed)
    if words[1] == "info":
        facts = dict(map(str.strip, line.split(":", 1)) for line in lines if ":" in line)
        return {key: value for key, value in facts.items() if key != "discoverer"}
    if "--format" in words:
        return [line for line in lines if not line.startswith("#C ")]
    if words[1] == "list":
        return dict.fromkeys((line.split()[0] for line in lines if line), "listed")
    return printed.split()[:1] if {"--version", "--help", "-h"} & set(words) else lines
