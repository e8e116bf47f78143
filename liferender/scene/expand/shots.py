"""Reads a film's `shots`. Each becomes a scene of its own, on the film's canvas."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from liferender import limits
from liferender.errors import InputError, Problems, in_shot, located
from liferender.feedback import muted, note
from liferender.scene.expand.inheritance import KeyReader, Keys
from liferender.scene.groups import GroupReader
from liferender.scene.keyframes import FILM_FPS, film_canvas
from liferender.scene.keys import INHERITED
from liferender.scene.panels import PanelReader
from liferender.scene.spec import Group, Member, SceneSpec, Shot
from liferender.scene.syntax.forms import Fields
from liferender.scene.timing import Hold, Timing
from liferender.scene.worlds.world import WORLD_KEYS
from liferender.sources import Sources

_STILL_SECONDS = Fraction(3)
_FADE_SECONDS = Fraction(1, 2)
_WORLD = *WORLD_KEYS, "recording", "variant"
_NEVER_ON_A_CARD = "pattern", "recording", "panels", "plot", "diagram"
_NOT_BESIDE_SHOTS = "panels", "text", "plot", "diagram", "page"
_NOT_INHERITED = "duration", "hold", "tween", "title", "footer", "layout", "columns", "letters"


class ShotReader:
    """`scene_of` makes a scene, with no outputs, of a group that has been read."""

    def __init__(
        self,
        film: Keys,
        keys: KeyReader,
        panels: PanelReader,
        sources: Sources,
        problems: Problems,
        scene_of: Callable[[Group], SceneSpec],
    ) -> None:
        self._film, self._keys, self._panels, self._sources = film, keys, panels, sources
        self._problems, self._scene_of = problems, scene_of
        self._fps = film.fields.get("fps", FILM_FPS)
        self._canvas = film_canvas(film.fields.get("width"), film.fields.get("height"))

    def shots(self) -> list[Shot]:
        """Those that have errors are left out, and reported to `problems`."""
        fields, shots = self._film.fields, list[Shot]()
        with located(fields.place_of("shots")):
            limits.check_panels(len(fields.get("shots", [])))
        _check_film(fields, self._problems)
        for index, own in enumerate(fields.get("shots", [])):
            earlier, self._problems.found = self._problems.found, []
            try:
                with in_shot(index), located(own.place):
                    shot = self._shot(own, shots, is_after_errors=bool(earlier))
                    self._problems.raise_any()
                    shots += [shot] if shot else []
            except InputError as error:
                # A wrong key that many shots inherit is reported for the first of them.
                known = {problem._replace(shot=None) for problem in earlier}
                earlier += [each for each in error.problems if each._replace(shot=None) not in known]
            self._problems.found = earlier
        return shots

    def whole(self, shots: Sequence[Shot]) -> Group:
        """The film, as a group that holds all that its shots show."""
        members, fields = [Member(shot.scene.root) for shot in shots], self._film.fields
        style = self._panels.style(self._film)
        return Group(members, True, "grid", None, None, *self._canvas, None, None, None, style, fields)

    def _shot(self, own: Fields, earlier: Sequence[Shot], is_after_errors: bool) -> Shot | None:
        asked = own.get("transition")
        fade = asked["fade"] if isinstance(asked, Fields) else _FADE_SECONDS * (asked == "fade")
        if own.get("start") != "previous":
            return Shot(self._scene(own, self._film), fade, None)
        if is_after_errors:  # The shot that it goes on from may be missing.
            return None
        with located(own.place_of("start")):
            outer = self._going_on(own, earlier)
        return Shot(self._starting_at(own, outer, 0), fade, partial(self._again, own, outer))

    def _going_on(self, own: Fields, earlier: Sequence[Shot]) -> Keys:
        """The film's keys, with the pattern and rule of the last shot that has any."""
        panels = next((shot.scene.panels for shot in reversed(earlier) if shot.scene.panels), [])
        if not panels:
            raise InputError("no shot with a pattern comes before this one", "Give `start` a number.")
        if len({panel.world for panel in panels}) > 1:
            fix = "Give this shot a `pattern`, and `start` a number."
            raise InputError("the shot before has several patterns, so it is not clear which goes on", fix)
        if "keyframes" in self._keys.of_shot(own, self._film).fields:
            fix = "Give the shot a `pattern`, and its first keyframe the `generation` to start from."
            raise InputError("`start: previous` does not go with `keyframes`", fix)
        if key := next((key for key in _WORLD if key in own), None):
            raise InputError(f"`start: previous` takes its `{key}` from the shot before", f"Remove `{key}`.")
        fields, world = self._film.fields.without(_WORLD), panels[-1].source.only(_WORLD)
        fields.update(world)
        fields.nodes.update(world.nodes)
        variants = (*filter(None, [world.get("variant")]), *self._film.variants)
        return self._film._replace(fields=fields, variants=variants)

    def _starting_at(self, own: Fields, outer: Keys, generation: int) -> SceneSpec:
        typed = own.only(own.nodes)
        typed["start"] = generation
        return self._scene(typed, outer)

    def _again(self, own: Fields, outer: Keys, generation: int) -> SceneSpec:
        with muted():
            scene = self._starting_at(own, outer, generation)
        self._problems.raise_any()
        return scene

    def _scene(self, own: Fields, outer: Keys) -> SceneSpec:
        keys = self._keys.of_shot(own, outer)
        if "shots" in keys.fields.nodes:
            raise InputError("a shot cannot extend a film", "Copy its shots here.", own.place_of("extends"))
        if is_card := outer is self._film and _is_card(keys):  # One that goes on has a pattern.
            keys = self._keys.of_shot(own, outer._replace(fields=outer.fields.only(["style"])))
        keys = keys._replace(fields=keys.fields.without(["width", "height"]))
        pace = keys.fields.only(["fps", "tween"])
        pace.setdefault("fps", self._fps)  # for keyframes
        groups = GroupReader(self._keys, self._panels.for_shot(pace), self._sources, self._problems)
        root = groups.card(keys) if is_card else groups.group(keys)
        scene = self._scene_of(root)
        root = root._replace(width=self._canvas[0], height=self._canvas[1])
        style = root.style._replace(dpi=self._panels.style(self._film).dpi, max_width=None)
        return scene._replace(root=root._replace(style=style), timing=self._timing(scene))

    def _timing(self, scene: SceneSpec) -> Timing:
        timing, panels = scene.timing._replace(film_fps=self._fps), scene.timed_panels
        if any(panel.keyframes for panel in panels):
            return timing._replace(usual_fps=self._fps)
        playing = [panel for panel in panels if panel.layout != "strip"]
        if scene.plots or any(panel.generations is not None for panel in playing):
            return timing
        # It is one frame, which lasts for all the time that is not a hold.
        held = sum(timing.hold or Hold())
        if timing.duration and timing.duration <= held:
            return timing  # Planning refuses that.
        seconds = timing.duration - held if timing.duration else _STILL_SECONDS
        return timing._replace(fps=None, duration=None, usual_fps=1 / seconds)


def _is_card(keys: Keys) -> bool:
    own = keys.fields.only(keys.stated)
    if not ("title" in own or "text" in own) or any(key in own.nodes for key in _NEVER_ON_A_CARD):
        return False
    if unused := sorted(own.keys() & INHERITED - {"style", "caption"}):
        place = own.place_of(unused[0])
        message = f"a shot with words and no `pattern` of its own is a card, so `{unused[0]}` does nothing"
        note(message, place)
    return True


def _check_film(fields: Fields, problems: Problems) -> None:
    for key in (key for key in _NOT_BESIDE_SHOTS if key in fields):
        fix = "Give the film a `width` and a `height`." if key == "page" else "Move it into a shot."
        problems.add(f"`{key}` does not go with `shots`", fix, fields.place_of(key))
    if any(not key.is_settled for key in fields.get("vary", [])):
        fix = 'Name each varied key in `output`, as in "film-{rule}.mp4", or move `vary` into a shot.'
        problems.add("films cannot stand side by side", fix, fields.place_of("vary"))
    for key in (key for key in _NOT_INHERITED if key in fields):
        note(f"shots do not inherit `{key}`; give it to each shot that should have it")
