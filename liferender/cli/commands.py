"""The commands and their options. Imports are not interrupted, as numpy would report a broken install."""

import glob
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from liferender import __version__, library
from liferender.cli.console import INTERRUPTED, attempt, feedback, say, tell
from liferender.feedback import uninterrupted
from liferender.output_formats import SUFFIXES


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            status = super().invoke(ctx)
        except KeyboardInterrupt:
            say("liferender: interrupted")
            status = INTERRUPTED
        sys.exit(status)


def _names_and_files(kind: str) -> Callable[[click.Context, click.Parameter, str], list[Any]]:
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
        # A shell's own file completion would replace the names, so files are listed here too.
        files = [path + "/" * os.path.isdir(path) for path in sorted(glob.glob(glob.escape(typed) + "*"))]
        names = [*library.catalog(kind), *(library.catalog("models") if kind != "styles" else ())]
        return [*(name for name in names if name.startswith(typed)), *files]

    return complete


_scenes = click.argument(
    "scenes", metavar="SCENE...", nargs=-1, required=True, shell_complete=_names_and_files("patterns")
)


def _scene_options(command: Callable[..., int]) -> Callable[..., int]:
    for option in (
        click.option("--quiet", "-q", is_flag=True, help="Print nothing but errors."),
        click.option(
            "--rule", metavar="R", shell_complete=_names_and_files("rules"), help="Replace the rule."
        ),
        click.option("--generations", metavar="N", help="A number, a list, period, stable or auto."),
        click.option(
            "--style",
            "styles",
            metavar="S",
            multiple=True,
            shell_complete=_names_and_files("styles"),
            help="Add a style on top.",
        ),
        click.option(
            "--set",
            "settings",
            metavar="KEY=VALUE",
            multiple=True,
            help="Override a key, as in style.cell_size=8.",
        ),
        click.option(
            "--output",
            "-o",
            "outputs",
            metavar="PATH",
            type=click.Path(readable=False),
            multiple=True,
            help="Replace the outputs. The suffix picks the format; - is standard output.",
        ),
    ):
        command = option(command)
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="liferender %(version)s")
def cli() -> None:
    """Pictures and animations of cellular automata.

    \b
    liferender render glider -o glider.gif
    liferender new first && liferender render first.yaml
    """


@cli.command()
@_scenes
@_scene_options
@click.option(
    "--deps", metavar="FILE", type=click.Path(readable=False), help="Write make rules for every file read."
)
@click.option("--watch", is_flag=True, help="Render again whenever a file that was read changes.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice([suffix[1:] for suffix in SUFFIXES], case_sensitive=False),
    help="The format for `-o -`, which is standard output.",
)
def render(
    scenes: tuple[str, ...], deps: str | None, watch: bool, format_name: str | None, **options: Any
) -> int:
    """Render scene files, models, or patterns: a name, a file, RLE, an apgcode, or - for standard input."""
    with uninterrupted():
        from liferender.cli.batch import Batch
        from liferender.cli.flags import Flags

    flags = Flags(**options)
    if format_name or "-" in flags.outputs:
        from liferender.cli.piping import pipe

        return attempt(lambda: pipe(scenes, flags, format_name, bool(deps or watch)))
    batch = Batch(scenes, flags, deps)
    return batch.watch() if watch else batch.render()


@cli.command()
@_scenes
@_scene_options
def check(scenes: tuple[str, ...], **options: Any) -> int:
    """Look for errors in scenes, and write nothing."""
    with uninterrupted():
        from liferender.cli.batch import Batch
        from liferender.cli.flags import Flags

    return Batch(scenes, Flags(**options), None).check()


@cli.command()
@click.argument("scene", shell_complete=_names_and_files("patterns"))
@_scene_options
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Else a free one is taken."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def preview(scene: str, port: int, no_browser: bool, **options: Any) -> int:
    """Show a scene in the browser, and follow every save. Point at cells, and go to any generation."""
    with uninterrupted():
        from liferender.cli.flags import Flags
        from liferender.cli.preview import serve

    return attempt(lambda: serve(scene, Flags(**options), port, opens_browser=not no_browser))


@cli.command()
@click.argument("pattern", shell_complete=_names_and_files("patterns"))
@click.option("--rule", metavar="R", help="Replace the rule.")
@click.option("--at", metavar="GENERATION", help="Measure that generation, in place of the first.")
@click.option("--objects", is_flag=True, help="List each object, and the events.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def info(pattern: str, rule: str | None, at: str | None, objects: bool, as_json: bool) -> int:
    """Say what a pattern or a scene does, and what lies where."""
    with uninterrupted():
        from liferender.cli.info import describe

    with feedback():
        return attempt(lambda: tell(describe(pattern, rule, as_json, at, objects)))


@cli.command()
@click.argument("name")
def new(name: str) -> int:
    """Write NAME.yaml, a commented scene to start from."""
    with uninterrupted():
        from liferender.cli.new import create_scene

    return attempt(lambda: tell(create_scene(name)))


@cli.command("list")
@click.argument("kind", type=click.Choice(["patterns", "styles", "rules"], case_sensitive=False))
def list_names(kind: str) -> int:
    """Show the names that scenes can use."""
    with uninterrupted():
        from liferender.cli.listing import listing

    return attempt(lambda: tell(listing(kind)))
