"""The table of keys. Validation, the JSON Schema and the manual's reference all come from it."""

from liferender.scene.keys.marks import CELLS, EXPECT_CENSUS, LABELS, MARK_KEYS, MARKS, SELECTOR_KEYS, TARGET
from liferender.scene.keys.pages import BLOCK_KEYS, CONTENT_KEYS, EXTENDS, MEMBER_KEYS, PAGE, PAGE_KEYS
from liferender.scene.keys.patterns import LETTERS, PATTERN, PLACEMENT, RECORDING, RULE, SOUP, WOLFRAM
from liferender.scene.keys.series import SERIES_KEYS, VariableRecord
from liferender.scene.keys.shots import SHOT_KEYS, Shots
from liferender.scene.keys.timing import CAPTION, FRAMING_KEYS, KEYFRAME_KEYS, PACE_KEYS
from liferender.scene.looks.style import INNER_KEYS, STYLE, STYLE_KEYS
from liferender.scene.syntax.forms import Either, Key, ListOf, Named, Record, Schema
from liferender.scene.syntax.scalars import BOOLEAN, SIZE, SOURCE, TEXT, choice, whole

OUTPUT_KEYS = {
    "path": Key(SOURCE, "The file to write.", is_required=True),
    "animated": Key(
        BOOLEAN, "`true` makes an SVG that plays, or a PDF with a page for each picture.", "as the format is"
    ),
    "interactive": Key(
        BOOLEAN,
        "`true` makes an `.html` file an exercise if `reveal` leaves boards blank, and otherwise a "
        "playground.",
        "false",
    ),
}
_OUTPUT_WITH_OPTIONS = Record("{path: gun.svg, animated: true}", OUTPUT_KEYS)
OUTPUT = Either("a path", SOURCE, None, _OUTPUT_WITH_OPTIONS)
OUTPUTS = Either(
    "a path or a list of paths", SOURCE, ListOf("a list of paths", OUTPUT, least=1), _OUTPUT_WITH_OPTIONS
)
_BOARD = {
    "size": Key(SIZE, "Columns x rows, from (0, 0).", "the pattern's own rectangle"),
    "edges": Key(choice("dead", "wrap"), "What lies beyond the edges.", "dead"),
}
_EXPECT = {
    "population": Key(whole(0), "Live cells in the last generation selected, in view or not."),
    "period": Key(whole(1), "The period of a still life, oscillator, spaceship, gun, puffer or rake."),
    "stable_at": Key(whole(0), "The generation at which the pattern settles."),
    "census": EXPECT_CENSUS,
}
PANEL_KEYS = {
    "pattern": Key(
        PATTERN,
        "The cells of generation 0: a name from the library, a file, RLE, a picture in characters, an "
        "apgcode, `{cells}`, `{random, size, seed}`, `{text, height}`, or a list of placements.",
        "empty, if `view` is a rectangle",
    ),
    "rule": Key(
        RULE,
        "A rule string, a rule's name, a rule file, or `{wolfram, states, range, totalistic}`.",
        "the pattern file's, else Life",
    ),
    "recording": Key(
        RECORDING,
        "In place of `pattern` and `rule`: boards that were computed elsewhere. A text file of several, a "
        "`.npy` or JSON array, files with `*` or `{generation}` in their name, a list of patterns, or "
        "`{use, key}`.",
    ),
    "dimensions": Key(whole(1, 2), "2 for a plane, or 1 for a single row of cells.", "2"),
    "board": Key(
        Either(
            "infinite or {size, edges}",
            SIZE.or_words("infinite or {size, edges}", "infinite"),
            None,
            Record("{size, edges}", _BOARD),
        ),
        "`infinite`, or `{size, edges}` with `dead` or `wrap` edges.",
        "infinite",
    ),
    **FRAMING_KEYS,
    "style": Key(
        STYLE,
        "Colours, shapes and sizes: a style's name, a style file, style keys, or a list of these in which "
        "later ones win.",
        "default",
    ),
    "labels": Key(
        LABELS,
        "What is written in the cells: `neighbors`, `cases`, `states`, or your own labels for the five "
        "cases. `names` names the objects.",
    ),
    "marks": Key(
        MARKS,
        "A list of marks to draw on the board. In a panel, the word `inherit` stands for the outer marks.",
    ),
    "caption": Key(
        CAPTION,
        "Text under a board, with placeholders such as `{generation}`; or `{SECONDS: TEXT, ...}`, "
        "for each text from that time on.",
    ),
    "legend": Key(
        BOOLEAN, "Adds a swatch and a name for each state that is seen, or the bar of a `colormap`.", "false"
    ),
    "layout": Key(
        choice("single", "strip", "spacetime", "rows"),
        "`single` shows one generation at a time, `strip` sets them side by side, and `spacetime` stacks "
        "those of a 1-D rule. `rows` gives each panel a row.",
        "single; spacetime in 1-D",
    ),
    "reveal": Key(
        whole(0).or_words("a whole number or all", "all"),
        "How many generations of a strip, a space-time diagram or a plot are filled in. The rest are blank.",
        "all",
    ),
    "expect": Key(
        Record("{population, period, stable_at}", _EXPECT),
        "Claims to check: `{population, period, stable_at, census}`. A false one is an error.",
    ),
}
INHERITED = frozenset(PANEL_KEYS) - {"layout"}
_SHOT = Named("shot", "a shot")
SHOT_PACE_KEYS = {
    name: key for name, key in PACE_KEYS.items() if name in ("fps", "duration", "hold", "tween")
}
WHOLE_PICTURE_KEYS = {
    "shots": Key(
        Shots("a list of shots", _SHOT, least=1),
        "Scenes one after another, as a film. They inherit keys as panels do.",
    ),
    "page": Key(PAGE, "`{size, margin}`: paper that the rows flow over, in place of `width` and `height`."),
    "alt": Key(TEXT, "The description for screen readers.", "the boards' sizes, generations and rules"),
    **PACE_KEYS,
    "output": Key(
        OUTPUTS,
        "A path, `{path, animated, interactive}`, or a list of them. The suffix picks the format.",
        "`{scene}.pdf` for pages; `{scene}.gif` for a single layout with `generations`, `duration`, "
        "`keyframes`, `shots` or a `recording`; else `{scene}.png`",
    ),
}
_PANEL = Named("panel", "a panel")
_FIGURE_KEYS = {
    "extends": EXTENDS,
    **PANEL_KEYS,
    "panels": Key(
        ListOf("a list of panels", _PANEL, least=1),
        "Scenes side by side, which inherit the keys above except `layout`. A panel can also be just a "
        "pattern, or a wildcard for several files.",
    ),
    **SERIES_KEYS,
    **BLOCK_KEYS,
    **CONTENT_KEYS,
}
_IN_STYLE = {name: f"It belongs in the style: `style: {{{name}: ...}}`." for name in STYLE_KEYS}
_OUTSIDE_PANELS = dict.fromkeys(WHOLE_PICTURE_KEYS, "It is about the whole picture: move it out of `panels`.")
_IN_PANELS = dict.fromkeys(MEMBER_KEYS, "It belongs on an item of `panels`.")
_PANEL.form = Either(
    "a pattern or a panel's keys",
    SOURCE,
    None,
    VariableRecord("a panel's keys", _FIGURE_KEYS | MEMBER_KEYS, _IN_STYLE | _OUTSIDE_PANELS),
)
_ON_FILM = dict.fromkeys(
    [*WHOLE_PICTURE_KEYS, "width", "height"], "It is about the whole film: move it out of `shots`."
)
_SHOT.form = VariableRecord(
    "a shot's keys, such as {pattern: glider, generations: 8}",
    {name: key for name, key in _FIGURE_KEYS.items() if name not in _ON_FILM} | SHOT_PACE_KEYS | SHOT_KEYS,
    _IN_STYLE | _IN_PANELS | _ON_FILM,
)
_IN_SHOTS = {"transition": "It belongs on an item of `shots`."}
SCENE_KEYS = _FIGURE_KEYS | WHOLE_PICTURE_KEYS
SCENE = VariableRecord("a scene, such as `pattern: glider`", SCENE_KEYS, _IN_STYLE | _IN_PANELS | _IN_SHOTS)
SECTIONS = {
    "A scene": SCENE_KEYS,
    "A panel, besides": MEMBER_KEYS,
    "A shot, besides": SHOT_KEYS,
    "A page": PAGE_KEYS,
    "A keyframe": KEYFRAME_KEYS,
    "A soup": SOUP.keys,
    "Letters": LETTERS.keys,
    "A placement": PLACEMENT.keys,
    "A rule in Wolfram's numbering": WOLFRAM.keys,
    "A board": _BOARD,
    "A style": STYLE_KEYS,
    "A grid": INNER_KEYS["grid"],
    "A mark": MARK_KEYS,
    "An output": OUTPUT_KEYS,
    "Cells that a mark finds": SELECTOR_KEYS,
    "Expectations": _EXPECT,
}


def json_schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "liferender scene",
        **SCENE.schema(),
        "definitions": {
            named.name: named.form.schema() for named in (PATTERN, STYLE, CELLS, TARGET, _PANEL, _SHOT)
        },
    }
