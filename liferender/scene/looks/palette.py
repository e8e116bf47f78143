"""Turns a style's colours, and its silences, into every colour that a rule's cells can take."""

from typing import TYPE_CHECKING, NamedTuple

from liferender.color import BLACK, WHITE, Color, ramp
from liferender.life.rules.base import Rule
from liferender.scene.looks.named_colors import NamedColors, colors
from liferender.scene.looks.style import AGE_LENGTH, TRAIL_LENGTH, Style

if TYPE_CHECKING:
    from liferender.scene.looks.colormaps import ColorScale

_DARK_GREY = Color(48, 48, 48)
# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's muted one.
_DISTINCT = colors("e69f00 0072b2 009e73 d55e00 56b4e9 cc79a7 f0e442 999999 882255 44aa99 999933 aa4499")
_BLUE, _SKY, _ORANGE, _VERMILION = colors("0072b2 56b4e9 e69f00 d55e00")
_MARK_ON_LIGHT, _MARK_ON_DARK = Color(213, 72, 16), Color(255, 176, 59)
_FAINTEST = 1.25  # contrast below which a state is lost on its background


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
    scale: "ColorScale | None" = None  # a `colormap`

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


def palette_for(style: Style, rule: Rule | None) -> Palette:
    own = {state: Color(*rgb) for state, rgb in rule.colors.items()} if rule else {}
    alive, dead = _alive_and_dead(style, own)
    backdrop = dead.over(WHITE if alive.luminance < 0.5 or not alive.alpha else BLACK)
    states = _states(style, rule, own, [dead, alive], backdrop)
    # Where the first state's colour is one of several, lines and text do not take after it.
    is_one_of_several = 1 in style.states and max(*style.states, len(states) - 1) > 1
    neutral = backdrop.legible_text() if own or is_one_of_several or not alive.alpha else alive
    grid = style.grid_color or dead.mixed(neutral, 0.22 if backdrop.luminance > 0.4 else 0.14)
    dies, born = _dying_and_born(style, dead)
    return Palette(
        states=states,
        trail=_trail(style, dead),
        age=_age(style, alive),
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
        states = [palette.dead if stand_in.has_nan else scale.colors[0], *scale.colors[1:]]
    else:
        states = [style.states.get(*each) for each in enumerate(scale.colors_of_states(rule.states))]
    return palette._replace(states=states, scale=scale)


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
    count = rule.states if rule else 2
    states = [*first_two, *_further_states(count - 2, bool(rule and rule.decays), backdrop)]
    for state, color in own.items():
        if state and not (count == 2 and style.alive):
            # A rule's colours were chosen for its own background, which the style may have replaced.
            is_lost = states[0] != own.get(0, _DARK_GREY) and color.contrast(backdrop) < _FAINTEST
            states[state] = backdrop.legible_text().mixed(color, 0.2) if is_lost else color
    return [style.states.get(state, color) for state, color in enumerate(states)]


def _further_states(count: int, decays: bool, backdrop: Color) -> list[Color]:
    if decays:
        strong = _BLUE.mixed(_SKY, 0.5)
        return ramp([strong, backdrop.mixed(strong, 0.3)], count)
    rounds = (divmod(state, len(_DISTINCT)) for state in range(count))
    return [
        _DISTINCT[index].mixed(WHITE if lap % 2 else BLACK, lap / (lap + 2.5) * 0.7) for lap, index in rounds
    ]


def _trail(style: Style, dead: Color) -> list[Color]:
    stops = style.trail_colors or [dead.mixed(_SKY, 0.65), dead.mixed(_SKY, 0.2), dead]
    return _fade(stops, style.trail_length or TRAIL_LENGTH) if style.trail else []


def _age(style: Style, alive: Color) -> list[Color]:
    stops = style.age_colors or [_ORANGE, _VERMILION, alive]
    return _fade(stops, style.age_length or AGE_LENGTH) if style.age else []


def _dying_and_born(style: Style, dead: Color) -> tuple[Color | None, Color | None]:
    if not style.fate:
        return None, None
    if style.fate_dies or style.fate_born:
        return style.fate_dies, style.fate_born
    return _VERMILION, dead.mixed(_SKY, 0.7)


def _fade(stops: Color | list[Color], length: int) -> list[Color]:
    return ramp(stops if isinstance(stops, list) else [stops], length)
