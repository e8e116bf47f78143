"""How a scene asks to be played. `plan/time/pacing.py` chooses what it leaves open."""

from fractions import Fraction
from typing import NamedTuple

from liferender.scene.keyframes import FILM_FPS
from liferender.scene.syntax.forms import Fields

_USUAL_FPS = Fraction(10)


class Hold(NamedTuple):
    """Extra seconds on the first frame and on the last."""

    first: Fraction = Fraction()
    last: Fraction = Fraction()


class Pace(NamedTuple):
    """A timing with nothing left open."""

    fps: Fraction
    hold: Hold
    tween: int  # pictures to a frame


class Timing(NamedTuple):
    """None stands for a key that the scene leaves out."""

    fps: Fraction | None
    duration: Fraction | None  # seconds, holds included
    hold: Hold | None
    tween: int
    loop: bool
    usual_fps: Fraction  # unless `fps`, `duration` or `generations: auto` decides
    film_fps: Fraction | None = None  # for a shot, the most pictures a second that its film can show

    @property
    def plain_pace(self) -> Pace:
        """With the default for each key that is left out."""
        return Pace(self.fps or self.usual_fps, self.hold or Hold(), self.tween)


def read_timing(fields: Fields, has_keyframes: bool) -> Timing:
    return Timing(
        fps=fields.get("fps"),
        duration=fields.get("duration"),
        hold=Hold(**fields["hold"]) if "hold" in fields else None,
        tween=int(fields.get("tween", 1)),
        loop=fields.get("loop", True),
        usual_fps=FILM_FPS if has_keyframes else _USUAL_FPS,
    )
