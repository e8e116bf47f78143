"""Colours that suit a style, for what it names none: the states of a rule, and amounts."""

from collections.abc import Sequence

import numpy as np

from liferender.color import BLACK, WHITE, Color
from liferender.geometry import Array
from liferender.life.rules import Ability, Rule
from liferender.scene.looks.named_colors import ACCENTS, colors
from liferender.scene.looks.style import Style

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's muted one.
_DISTINCT = colors("e69f00 0072b2 009e73 d55e00 56b4e9 cc79a7 f0e442 999999 882255 44aa99 999933 aa4499")
_DYING = colors("2b93ce")
# From faint to strong, for a style that has no colours but `dead` and `alive`.
_SCALE_ON_LIGHT = colors("dcefb6 6cc7b8 2f80b9 1c2563")
_SCALE_ON_DARK = colors("2c2f78 2a76ad 3cbba6 b5e48c f4f7c0")
_FAINTEST = 1.25  # contrast below which a state is lost on its background
_NEAREST = 36  # the `_distance` below which two states are confused
_WEAKEST = 0.22  # of a scale, for the first state that must show on the background


def state_colors(
    style: Style, rule: Rule, alive: Color, backdrop: Color, is_on_own_ground: bool
) -> list[Color]:
    """From state 1 on. A rule's own colours were chosen for its own ground, which the style may replace."""
    count, own = rule.states - 1, {state: Color(*rgb) for state, rgb in rule.colors.items() if state}
    if count == 1:
        usual = [alive]
    elif rule.decays:
        usual = [alive, *_dying(style, alive, backdrop, count - 1)]
    elif _is_ordered(rule) and not own and "alive" not in style.stated:
        shares = np.linspace(max(_WEAKEST, 1 / rule.top_state), 1, rule.top_state)
        usual = _all_different(suited_scale(style, backdrop, shares))
        usual += usual[-1:] * (count - rule.top_state)
    elif _is_grey(style):
        usual = _greys(style, backdrop, count)
    else:
        usual = [alive, *_distinct(count - 1, [alive, backdrop])]
    # With two states, `alive` wins; but a built-in style's does not win over what the scene's rule says.
    has_alive = "alive" in style.stated or (style.alive and not rule.is_written)
    if _is_grey(style) or (count == 1 and has_alive):
        own = {}
    elif not is_on_own_ground:
        own = _visible(own, backdrop)
    return [style.states.get(state) or own.get(state, color) for state, color in enumerate(usual, 1)]


def _is_ordered(rule: Rule) -> bool:
    """Whether its states are amounts, rather than kinds."""
    if not rule.can(Ability.STEPS):
        return rule.top_state > len(_DISTINCT) + 1
    return not rule.state_names and (rule.dimensions == 1 or rule.is_written)


def _all_different(scale: list[Color]) -> list[Color]:
    """So that states can be read back from the pixels, even if there are more than the scale has steps."""
    found: list[Color] = []
    for color in scale:
        near = (color._replace(blue=abs(color.blue - shift)) for shift in range(256))
        found.append(next((each for each in near if each not in found), color))
    return found


def _dying(style: Style, alive: Color, backdrop: Color, count: int) -> list[Color]:
    """They are the rule's own trail, and so take the place of a built-in style's."""
    stops = [] if "trail" in style.stated else _opaque(style.trail_colors)
    stops = [backdrop.mixed(alive, 0.6)] if _is_grey(style) else stops or _DYING
    return _along(backdrop, stops, np.linspace(1, 0.45, count))


def _greys(style: Style, backdrop: Color, count: int) -> list[Color]:
    """Among many, odd states are dark and even ones light, as the living and the dead of a History rule."""
    greys = suited_scale(style, backdrop, np.linspace(1, _WEAKEST, count))
    return greys if count <= 3 else [greys[-(n + 1) // 2 if n % 2 else n // 2] for n in range(count)]


def _distinct(count: int, taken: Sequence[Color]) -> list[Color]:
    """Those that are too like a colour that is taken come last."""
    usable = sorted(_DISTINCT, key=lambda color: any(_distance(color, each) < _NEAREST for each in taken))
    rounds = (divmod(state, len(usable)) for state in range(count))
    return [
        usable[index].mixed(WHITE if lap % 2 else BLACK, lap / (lap + 2.5) * 0.7) for lap, index in rounds
    ]


def _visible(own: dict[int, Color], backdrop: Color) -> dict[int, Color]:
    """Each colour that would be lost on the backdrop gives way to one that no other state has."""
    kept = {color: color for color in own.values() if color.contrast(backdrop) >= _FAINTEST}
    for color in (color for color in own.values() if color not in kept):
        choices = [backdrop.legible_text().mixed(color, 0.2), *_DISTINCT]
        taken = [backdrop, *kept.values()]
        kept[color] = max(
            choices, key=lambda each: min(2 * _NEAREST, *(_distance(each, old) for old in taken))
        )
    return {state: kept[color] for state, color in own.items()}


def suited_scale(style: Style, backdrop: Color, shares: Sequence[float] | Array) -> list[Color]:
    """The style's own colours for amounts, which run from its background at 0 to its strongest at 1."""
    alive = style.dead if style.invert else style.alive
    if not (alive and alive.alpha and alive.contrast(backdrop) >= _FAINTEST):
        alive = backdrop.legible_text()
    own = _opaque(style.trail_colors) + _opaque(style.age_colors)
    is_plain = not (own or _is_grey(style) or "alive" in style.stated)
    return _along(backdrop, _usual_scale(backdrop) if is_plain else [*own, alive], shares)


def exposure(style: Style, backdrop: Color, steps: int) -> list[Color]:
    """For `trail: all`. Even the oldest ground must show, and the newest must not vie with live cells."""
    if own := _opaque(style.trail_colors):
        return _along(backdrop, own, np.linspace(1, 0.3, steps))
    return _along(backdrop, _usual_scale(backdrop), np.linspace(0.64, 0.12, steps))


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


def _opaque(stops: list[Color] | None) -> list[Color]:
    return [color for color in stops or [] if color.alpha == 255]


def _is_grey(style: Style) -> bool:
    """Whether it is made for one ink, as its accents show."""
    accents = [style.palette.get(name) for name in ACCENTS]
    return all(isinstance(color, Color) and len(set(color[:3])) == 1 for color in accents)
