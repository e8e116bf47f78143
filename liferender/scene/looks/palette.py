"""Turns a style's colours, and its silences, into every colour that a rule's cells can take."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from liferender.color import BLACK, WHITE, Color, ramp
from liferender.errors import located
from liferender.geometry import Array
from liferender.life.rules.base import Ability, Rule
from liferender.scene.looks.named_colors import ACCENTS, NamedColors, colors
from liferender.scene.looks.style import AGE_LENGTH, TRAIL_LENGTH, StateName, Style

if TYPE_CHECKING:
    from liferender.scene.looks.colormaps import ColorScale

_DARK_GREY = Color(48, 48, 48)
# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's muted one.
_DISTINCT = colors("e69f00 0072b2 009e73 d55e00 56b4e9 cc79a7 f0e442 999999 882255 44aa99 999933 aa4499")
_BLUE, _SKY, _ORANGE, _VERMILION = colors("0072b2 56b4e9 e69f00 d55e00")
_MARK_ON_LIGHT, _MARK_ON_DARK = Color(213, 72, 16), Color(255, 176, 59)
# From the background towards a live cell, in a style that has no colours but those two.
_SCALE_ON_LIGHT, _SCALE_ON_DARK = colors("dcefb6 6cc7b8 2f80b9 283a8a"), colors("2c2f78 2a76ad 3cbba6 c6e98f")
_FAINTEST = 1.25  # contrast below which a state is lost on its background
_NEAREST = 36  # the `_distance` below which two states are confused
_EXPOSURE_STEPS = 64


class Palette(NamedTuple):
    states: list[Color]
    trail: list[Color]  # by generations since death; the last one stays
    age: list[Color]
    dies: Color | None
    born: Color | None
    grid: Color
    major: Color
    ink: Color  # for text and lines on the background
    backdrop: Color  # what a transparent background is taken to lie on
    named: NamedColors  # the style's `palette`, and its accents and tints
    scale: "ColorScale | None" = None  # a `colormap`, or the one that a rule of any numbers gets

    @property
    def dead(self) -> Color:
        return self.states[0]

    @property
    def line_color(self) -> Color:
        """For marks that are lines, and name no colour."""
        usual = _MARK_ON_LIGHT if self.backdrop.luminance > 0.3 else _MARK_ON_DARK
        return self.named.stated("accent2") or usual

    @property
    def has_holes(self) -> bool:
        """Whether some cells are transparent, and cut through the picture."""
        return any(color and not color.alpha for color in (*self.states[1:], *self.age, self.dies, self.born))

    @property
    def memory(self) -> int:
        """The generations that a trail or an age looks back."""
        return max(len(self.trail), len(self.age))

    @property
    def keeps_trail(self) -> bool:
        """Whether a cell that once lived stays marked for ever."""
        return bool(self.trail) and self.trail[-1].over(self.dead) != self.dead


def on_own_lattice(style: Style, rule: Rule) -> Style:
    """A hexagonal rule is drawn on hexagons, unless the style says otherwise."""
    if style.lattice or not (rule.can(Ability.STEPS) and rule.neighborhood.is_hexagonal):
        return style
    is_whole_cell = style.shape == "square" and "shape" not in style.stated
    return style._replace(lattice="hexagonal", shape="hexagon" if is_whole_cell else style.shape)


def palette_for(style: Style, rule: Rule | None) -> Palette:
    style = style._replace(states=_by_number(style, rule))
    own = {state: Color(*rgb) for state, rgb in rule.colors.items()} if rule else {}
    if rule and rule.is_written and own:  # Its page is the style's, and not a rule file's dark grey.
        own.setdefault(0, style.dead or WHITE)
    alive, dead = _alive_and_dead(style, own)
    backdrop = dead.over(WHITE if alive.luminance < 0.5 or not alive.alpha else BLACK)
    states = _states(style, rule, own, [dead, alive], backdrop)
    # Where the first state's colour is one of several, lines and text do not take after it.
    is_one_of_several = 1 in style.states and (len(states) > 2 or any(n not in (0, 1) for n in style.states))
    neutral = backdrop.legible_text() if own or is_one_of_several or not alive.alpha else alive
    # A built-in style's trail and ages would be taken for states, or fill in a space-time diagram.
    has_history = not rule or (rule.states == 2 and rule.dimensions == 2)
    has_trail, has_age = (has_history or name in style.stated for name in ("trail", "age"))
    grid = style.grid_color or dead.mixed(neutral, 0.22 if backdrop.luminance > 0.4 else 0.2)
    dies, born = _dying_and_born(style, dead)
    return Palette(
        states=states,
        trail=_trail(style, dead, backdrop) if style.trail and has_trail else [],
        age=_age(style, alive) if style.age and has_age else [],
        dies=dies,
        born=born,
        grid=grid,
        major=style.grid_major_color or grid.mixed(neutral, 0.4),
        ink=style.text_color or (neutral if neutral.contrast(backdrop) >= 4.5 else backdrop.legible_text()),
        backdrop=backdrop,
        named=NamedColors(style.palette, backdrop, style.grayscale),
    )


def with_colormap(palette: Palette, style: Style, rule: Rule) -> Palette:
    """For a board. The page around it keeps the style's `dead`."""
    from liferender.life.replay import UnknownRule
    from liferender.scene.looks.colormaps import ColorScale

    stand_in = rule if isinstance(rule, UnknownRule) else None
    low, high = style.colormap_range or (stand_in and stand_in.span) or (0, rule.states - 1)
    scale = ColorScale.through(style.colormap_colors, low, high)
    if stand_in and stand_in.has_levels:
        scale = scale._replace(is_whole=False)
        states = [palette.dead if stand_in.has_nan else scale.colors[0], *scale.colors[1:]]
    else:
        stated = _by_number(style, rule)
        states = [stated.get(*each) for each in enumerate(scale.colors_of_states(rule.states))]
    return palette._replace(states=states, scale=scale)


def suited_scale(style: Style, backdrop: Color, shares: Sequence[float] | Array) -> list[Color]:
    """The style's own colours for amounts, which run from its background at 0 to its strongest at 1."""
    alive = _alive_and_dead(style._replace(states={}), {})[0]
    alive = alive if alive.contrast(backdrop) >= _FAINTEST and alive.alpha else backdrop.legible_text()
    own = _opaque(style.trail_colors) + _opaque(style.age_colors)
    if not (own or _is_grey(style) or "alive" in style.stated):
        darker, lighter = sorted((alive.luminance, backdrop.luminance))
        own = [color for color in _usual_scale(backdrop) if darker < color.luminance < lighter]
    return _along(backdrop, [*own, alive], shares)


def _usual_scale(backdrop: Color) -> list[Color]:
    return _SCALE_ON_LIGHT if backdrop.luminance > 0.18 else _SCALE_ON_DARK


def _along(backdrop: Color, stops: Sequence[Color], shares: Sequence[float] | Array) -> list[Color]:
    """Through the stops, from the faintest to the strongest, in even steps of lightness."""

    def strength(color: Color) -> float:
        return abs(_lightness(color) - _lightness(backdrop))

    ordered = sorted([backdrop, *stops], key=strength)
    knots = [strength(color) for color in ordered]
    channels = (np.interp(np.multiply(shares, knots[-1]), knots, each) for each in np.transpose(ordered))
    return [Color(*color) for color in np.rint(list(channels)).astype(int).T.tolist()]


def _lightness(color: Color) -> float:
    return float((color.luminance + 0.01) ** (1 / 3))


def _distance(a: Color, b: Color) -> float:
    """Roughly as the eye has it, from 0 to 255."""
    return float(np.sqrt(np.average(np.subtract(a[:3], b[:3]) ** 2, weights=(2, 4, 3))))


def _opaque(stops: Color | list[Color] | None) -> list[Color]:
    return [
        color for color in (stops if isinstance(stops, list) else [stops]) if color and color.alpha == 255
    ]


def _is_grey(style: Style) -> bool:
    """Whether it is made for one ink, as its accents show."""
    accents = [style.palette.get(name) for name in ACCENTS]
    return all(isinstance(color, Color) and len(set(color[:3])) == 1 for color in accents)


def _by_number(style: Style, rule: Rule | None) -> dict[int | StateName, Color]:
    """Its `states`. Names mean nothing under a rule that has none, as numbers past its last state do."""
    states: dict[int | StateName, Color] = {}
    for state, color in style.states.items():
        if isinstance(state, int):
            states[state] = color
        elif rule and (rule.state_names or rule.named_state(state) is not None):
            with located(state.place):
                states[rule.state_number(state)] = color
    return states


def _alive_and_dead(style: Style, own: dict[int, Color]) -> tuple[Color, Color]:
    follows_rule = own and style.dead is None and not style.invert
    dead = own.get(0, _DARK_GREY) if follows_rule else style.dead or WHITE
    alive = style.alive or dead.legible_text()
    if style.invert:
        alive, dead = dead, alive
    return style.states.get(1, alive), style.states.get(0, dead)


def _states(
    style: Style, rule: Rule | None, own: dict[int, Color], first_two: list[Color], backdrop: Color
) -> list[Color]:
    (dead, alive), count = first_two, rule.states if rule else 2
    if not rule or count == 2:
        states = first_two
    elif rule.decays:
        states = [dead, alive, *_dying(style, alive, backdrop, count - 2)]
    elif _is_ordered(rule) and not own and "alive" not in style.stated:
        states = [dead, *suited_scale(style, backdrop, np.linspace(max(0.22, 1 / (count - 1)), 1, count - 1))]
    elif _is_grey(style):
        greys = suited_scale(style, backdrop, np.linspace(1, 0.22, count - 1))
        # Among many, odd states are dark and even ones light, as the living and the dead of a History rule.
        states = [
            dead,
            *(greys if count <= 4 else (greys[~(n // 2) if n % 2 else n // 2] for n in range(count - 1))),
        ]
    else:
        states = [dead, alive, *_distinct(count - 2, [alive, backdrop])]
    is_overruled = (
        count == 2 and style.alive and not (rule and rule.is_written and "alive" not in style.stated)
    )
    if not (is_overruled or _is_grey(style)):
        # A rule's colours were chosen for its own background, which the style may have replaced.
        own = own if dead == own.get(0, _DARK_GREY) else _visible(own, backdrop)
        states = [own.get(state, color) if state else color for state, color in enumerate(states)]
    return [style.states.get(state, color) for state, color in enumerate(states)]


def _is_ordered(rule: Rule) -> bool:
    """Whether its states are amounts, rather than kinds."""
    if not rule.can(Ability.STEPS):
        return rule.states > len(_DISTINCT) + 2
    return not rule.state_names and (rule.dimensions == 1 or rule.is_written)


def _dying(style: Style, alive: Color, backdrop: Color, count: int) -> list[Color]:
    """They are the rule's own trail, and so take the place of a built-in style's."""
    stops = [] if "trail" in style.stated else _opaque(style.trail_colors)
    stops = [backdrop.mixed(alive, 0.6)] if _is_grey(style) else stops or [_BLUE.mixed(_SKY, 0.5)]
    return _along(backdrop, stops, np.linspace(1, 0.45, count))


def _distinct(count: int, taken: Sequence[Color]) -> list[Color]:
    """Those that are too like a colour that is taken come last."""
    usable = sorted(_DISTINCT, key=lambda color: any(_distance(color, each) < _NEAREST for each in taken))
    rounds = (divmod(state, len(usable)) for state in range(count))
    return [
        usable[index].mixed(WHITE if lap % 2 else BLACK, lap / (lap + 2.5) * 0.7) for lap, index in rounds
    ]


def _visible(own: dict[int, Color], backdrop: Color) -> dict[int, Color]:
    """Each colour that would be lost on the backdrop gives way to one that no other state has."""
    kept = {color: color for state, color in own.items() if state and color.contrast(backdrop) >= _FAINTEST}
    for color in (color for state, color in own.items() if state and color not in kept):
        choices = [backdrop.legible_text().mixed(color, 0.2), *_DISTINCT]
        taken = [backdrop, *kept.values()]
        kept[color] = max(
            choices, key=lambda each: min(2 * _NEAREST, *(_distance(each, old) for old in taken))
        )
    return {state: kept[color] for state, color in own.items() if state}


def _trail(style: Style, dead: Color, backdrop: Color) -> list[Color]:
    if style.trail_length != "all":
        stops = style.trail_colors or [dead.mixed(_SKY, 0.65), dead.mixed(_SKY, 0.2), dead]
        return _fade(stops, style.trail_length or TRAIL_LENGTH)
    if style.trail_colors and "trail_colors" in style.stated:
        return _fade(style.trail_colors, _EXPOSURE_STEPS)
    # In a long exposure even the oldest ground must show, and the newest must not vie with live cells.
    if own := _opaque(style.trail_colors):
        return _along(backdrop, own, np.linspace(1, 0.3, _EXPOSURE_STEPS))
    return _along(backdrop, _usual_scale(backdrop), np.linspace(0.72, 0.12, _EXPOSURE_STEPS))


def _age(style: Style, alive: Color) -> list[Color]:
    return _fade(style.age_colors or [_ORANGE, _VERMILION, alive], style.age_length or AGE_LENGTH)


def _dying_and_born(style: Style, dead: Color) -> tuple[Color | None, Color | None]:
    if not style.fate:
        return None, None
    if style.fate_dies or style.fate_born:
        return style.fate_dies, style.fate_born
    return _VERMILION, dead.mixed(_SKY, 0.7)


def _fade(stops: Color | list[Color], length: int) -> list[Color]:
    return ramp(stops if isinstance(stops, list) else [stops], length)
