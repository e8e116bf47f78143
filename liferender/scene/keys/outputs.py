"""The keys of outputs."""

from liferender.scene.forms import Either, Key, ListOf, Record
from liferender.scene.scalars import BOOLEAN, SOURCE

OUTPUT_KEYS = {
    "path": Key(SOURCE, "The file to write.", is_required=True),
    "animated": Key(
        BOOLEAN, "`true` makes an SVG that plays, or a PDF with a page for each picture.", "as the format is"
    ),
    "interactive": Key(
        BOOLEAN,
        "`true` makes an `.html` file an exercise if `reveal` leaves boards blank, and else a playground.",
        "false",
    ),
}
_SPELLED_OUT = Record("{path: gun.svg, animated: true}", OUTPUT_KEYS)
OUTPUT = Either("a path", SOURCE, None, _SPELLED_OUT)
OUTPUTS = Either(
    "a path or a list of paths", SOURCE, ListOf("a list of paths", OUTPUT, least=1), _SPELLED_OUT
)
