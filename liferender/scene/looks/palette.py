"""Turns a style's colours, and its silences, into every colour that a rule's cells can take."""

from typing import TYPE_CHECKING, NamedTuple

from liferender.color import BLACK, WHITE, Color, ramp
from liferender.errors import located
from liferender.life.rules import Ability, Rule
from liferender.scene.looks.named_colors import NamedColors, colors
from liferender.scene.looks.style import AGE_LENGTH, TRAIL_LENGTH, StateName, Style

if TYPE_CHECKING:
    from liferender.scene.looks.colormaps import ColorScale

_DARK_GREY = Color(48, 48, 48)
_SKY, _ORANGE, _VERMILION = colors("56b4e9 e69f00 d55e00")
_MARK_ON_LIGHT, _MARK_ON_DARK = Color(213, 72, 16), Color(255, 176, 59)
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
    has_rules_ground: bool = False  # `dead` is the rule's colour for state 0, and none that the style chose.

    def on(self, page: "Palette") -> "Palette":
        """For a plot or a diagram, which has no need of a rule's ground."""
        if not self.has_rules_ground or self.dead == page.dead:
            return self
        return self._replace(ink=page.ink, backdrop=page.backdrop, named=page.named)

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
    states = [dead, alive]
    if rule and (rule.states > 2 or own):
        from liferender.scene.looks.state_colors import state_colors

        is_on_own_ground = dead == own.get(0, _DARK_GREY)
        states = [dead, *state_colors(style, rule, alive, backdrop, is_on_own_ground)]
    # Where the first state's colour is one of several, lines and text do not take after it.
    is_one_of_several = 1 in style.states and (len(states) > 2 or bool(set(style.states) - {0, 1}))
    neutral = backdrop.legible_text() if own or is_one_of_several or not alive.alpha else alive
    # A built-in style's trail and ages would be taken for states, or fill in a space-time diagram.
    has_history = not rule or (rule.top_state == 1 and rule.dimensions == 2)
    has_trail, has_age = (has_history or name in style.stated for name in ("trail", "age"))
    # Video blurs its lines, and they must still show on a tint.
    grid = style.grid_color or dead.mixed(
        neutral, 0.32 if style.safe else 0.22 if backdrop.luminance > 0.4 else 0.2
    )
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
        has_rules_ground=bool(own) and style.dead is None and dead == own.get(0, _DARK_GREY),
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


def _trail(style: Style, dead: Color, backdrop: Color) -> list[Color]:
    if style.trail_length != "all":
        stops = style.trail_colors or [dead.mixed(_SKY, 0.65), dead.mixed(_SKY, 0.2), dead]
        return ramp(stops, style.trail_length or TRAIL_LENGTH)
    if style.trail_colors and "trail_colors" in style.stated:
        return ramp(style.trail_colors, _EXPOSURE_STEPS)
    from liferender.scene.looks.state_colors import exposure

    return exposure(style, backdrop, _EXPOSURE_STEPS)


def _age(style: Style, alive: Color) -> list[Color]:
    return ramp(style.age_colors or [_ORANGE, _VERMILION, alive], style.age_length or AGE_LENGTH)


def _dying_and_born(style: Style, dead: Color) -> tuple[Color | None, Color | None]:
    if not style.fate:
        return None, None
    if style.fate_dies or style.fate_born:
        return style.fate_dies, style.fate_born
    return _VERMILION, dead.mixed(_SKY, 0.7)
