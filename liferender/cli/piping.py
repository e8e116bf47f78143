"""`render -o -`: one output goes to standard output."""

import sys
from collections.abc import Sequence

from liferender.cli.console import feedback, is_terminal, send
from liferender.cli.flags import Flags, sources_for
from liferender.errors import InputError
from liferender.output.files import scratch_folder
from liferender.output.render import Render

_TEXT_FORMATS = "svg", "html", "rle", "csv"


def pipe(arguments: Sequence[str], flags: Flags, format_name: str | None, is_for_files: bool) -> None:
    """`is_for_files` says that --deps or --watch was given."""
    if list(flags.outputs).count("-") != 1:
        raise InputError("--format needs one `-o -`", "A file's format comes from its suffix.")
    if not format_name:
        raise InputError("standard output has no suffix to tell its format", "Add one, as in --format png.")
    if len(arguments) > 1 or is_for_files:
        raise InputError("`-o -` takes one scene, without --deps or --watch", "Write files instead.")
    if is_terminal(sys.stdout) and format_name not in _TEXT_FORMATS:
        raise InputError(
            f"a terminal cannot show {format_name}", "Send it to a file or a program, with > or |."
        )
    # Through a file, since video is not written in order, and an error must leave nothing half sent.
    with scratch_folder() as folder, feedback(flags.quiet):
        path = folder / f"output.{format_name}"
        outputs = [str(path) if output == "-" else output for output in flags.outputs]
        scene = flags._replace(outputs=outputs).load(arguments[0], sources_for(arguments[0]))
        Render(scene, outputs).write()
        send(path.read_bytes())
