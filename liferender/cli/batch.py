"""`render` and `check`: several scenes in one call, going on past a bad one."""

import os
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from liferender.cli.console import attempt, feedback, is_terminal, say, tell
from liferender.cli.flags import Flags, is_scene, sources_for
from liferender.errors import InputError, Place, Problems
from liferender.feedback import muted
from liferender.output.files import TakenFiles, noting_kept_files
from liferender.output.files.staging import write_whole
from liferender.output.render import Render, Written
from liferender.sources import Sources, shown

_POLL_SECONDS = 0.2


class Batch:
    def __init__(self, arguments: Sequence[str], flags: Flags, deps: str | None) -> None:
        self._flags, self._deps = flags, Path(deps) if deps else None
        self._sources = {argument: Sources() for argument in arguments}
        self._written: dict[str, list[Path]] = {}
        self._claims, self._inputs = TakenFiles(), cache(self._look_ahead)

    def check(self) -> int:
        if status := attempt(partial(self._begin, ())):
            return status
        return max(attempt(partial(self._check, each), self._subject(each)) for each in self._sources)

    def render(self) -> int:
        return max(self._round(list(self._sources)).values())

    def watch(self) -> int:
        """Ends only when interrupted."""
        stale = list(self._sources)
        while True:
            statuses = self._round(stale)
            for argument in stale:
                if statuses.get(argument):
                    self._sources[argument].watch_folders()
            if not self._flags.quiet:
                say("watching for changes; Ctrl-C stops")
            while not (stale := [each for each, sources in self._sources.items() if sources.have_changed()]):
                time.sleep(_POLL_SECONDS)
            time.sleep(_POLL_SECONDS / 2)  # An editor may save in several steps.

    def _round(self, arguments: Sequence[str]) -> dict[str, int]:
        """Each scene's exit status, and under "" that of what they share."""
        if status := attempt(partial(self._begin, arguments)):
            return {"": status}
        with feedback(self._flags.quiet), noting_kept_files():
            statuses = {each: attempt(partial(self._render, each), self._subject(each)) for each in arguments}
        return statuses | {"": max(statuses.get("", 0), attempt(self._write_deps))}

    def _subject(self, argument: str) -> str:
        return argument if len(self._sources) > 1 else ""

    def _begin(self, arguments: Sequence[str]) -> None:
        """Claim what the scenes that are not rendered now have written, and the files that are named."""
        if len(self._sources) > 1 and any("{scene}" not in output for output in self._flags.outputs):
            raise InputError(
                "several scenes would write the same file", "Put {scene} in the path: -o 'out/{scene}.png'"
            )
        self._claims = TakenFiles()
        self._inputs.cache_clear()
        for argument in self._written.keys() - arguments:
            self._claim(argument, self._written[argument])
        if self._deps:
            self._check_deps(self._deps)
            self._claims.add_output(self._deps, "the file for --deps")

    def _claim(self, argument: str, paths: Iterable[Path]) -> None:
        for path in paths:
            self._claims.add_output(path, f"an output of {argument}")

    def _prepare(self, argument: str) -> Render:
        sources = self._sources[argument] = sources_for(argument)
        scene = self._flags.load(argument, sources)
        render, problems = Render(scene, self._flags.outputs), Problems()
        for path, output in render.targets.paths.items():
            with problems.catching():
                self._claims.check(path, output.place)
                # A scene's own `output` may be meant for a later argument to read.
                if path.exists() and (self._flags.outputs or not scene.place.has("output")):
                    self._inputs().check(path, output.place)
        problems.raise_any()
        return render

    def _look_ahead(self) -> TakenFiles:
        """What all the scenes read. That loads each once more, so it waits until a file is at stake."""
        paths = [Path(argument) for argument in self._sources]
        for argument in filter(_can_be_read_twice, self._sources) if len(paths) > 1 else ():
            sources = sources_for(argument)
            with muted(), suppress(Exception):  # Each scene's own turn will report it.
                self._flags.load(argument, sources)
            paths += sources.protected
        return TakenFiles(filter(os.path.isfile, paths))

    def _check(self, argument: str) -> None:
        with feedback(self._flags.quiet):
            render = self._prepare(argument)
            render.try_out()
        self._claim(argument, render.targets.paths)
        if not self._flags.quiet:
            say(f"{argument}: no errors")

    def _render(self, argument: str) -> None:
        written = self._prepare(argument).write(lambda path: path in self._inputs())
        self._written[argument] = [path for each in written for path in each.paths]
        self._claim(argument, self._written[argument])
        for each in [] if self._flags.quiet else written:
            if not (is_terminal(sys.stdout) and is_terminal(sys.stderr)):  # There the summary names them.
                tell("\n".join(map(shown, each.paths)))
            say(_summary(each))

    def _check_deps(self, deps: Path) -> None:
        from liferender.output.files.make_rules import holds_only_our_rules

        read = [path for sources in self._sources.values() for path in sources.protected]
        TakenFiles([*read, *map(Path, filter(os.path.isfile, self._sources))]).check(deps, Place("--deps"))
        if os.path.isfile(deps) and not holds_only_our_rules(deps):
            fix = "Name a file of their own, as in --deps figures.d, and `include` it in your Makefile."
            raise InputError(f"this would replace {shown(deps)} with rules for make", fix, Place("--deps"))

    def _write_deps(self) -> None:
        if self._deps and self._written:
            from liferender.output.files.make_rules import make_rules

            self._check_deps(self._deps)  # Only now are all inputs known.
            builds = ((paths, self._sources[argument]) for argument, paths in self._written.items())
            write_whole(self._deps, make_rules(builds))


def _can_be_read_twice(argument: str) -> bool:
    """Whether it is a scene, and not a pipe."""
    return (argument == "-" or os.path.isfile(argument)) and is_scene(argument)


def _summary(written: Written) -> str:
    output, paths, number, unit, size, millimetres = written
    facts = [f"{number:,} {unit}{'s' * (number != 1)}"]
    if millimetres:
        facts.append("{:.0f} x {:.0f} mm".format(*millimetres))
    elif size:
        facts.append("{} x {} pixels".format(*size))
    facts.append(f"{sum(path.stat().st_size for path in paths):,} bytes")
    return f"{shown(output.path('*', '*'))}: {', '.join(facts)}"
