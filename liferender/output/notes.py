"""Notes on a scene that asks for time, where its outputs cannot show any."""

from liferender.feedback import note
from liferender.scene.spec import SceneSpec


def note_unseen_time(scene: SceneSpec) -> None:
    if scene.plots or not scene.panels:
        return
    if all(panel.layout == "strip" for panel in scene.panels):
        _note_pace_of_strip(scene)
    elif not scene.page and all(each.suffix == ".pdf" and not each.is_moving for each in scene.outputs):
        _note_last_generation(scene)


def _note_pace_of_strip(scene: SceneSpec) -> None:
    timing = scene.timing
    given = {"duration": timing.duration, "fps": timing.fps, "hold": timing.hold, "tween": timing.tween > 1}
    if key := next((key for key, value in given.items() if value), None):
        note(
            f"`{key}` moves nothing, as a strip shows all its generations at once; "
            "for an animation, leave out `layout: strip`"
        )


def _note_last_generation(scene: SceneSpec) -> None:
    """Trails, ages and marks can show the generations before the last, so those scenes are left alone."""
    for panel in scene.panels:
        asked, last = panel.generations, None
        if isinstance(asked, int) and asked:
            last = panel.start + asked
        elif isinstance(asked, list) and len(asked) > 1:
            last = asked[-1]
        if last and panel.layout == "single" and not (panel.palette.memory or panel.marks):
            note(
                f"this PDF is one page, with only generation {last}; `layout: strip` shows every generation, "
                "and `animated: true` on the output gives each a page"
            )
            return
