"""What one board shows, whatever its size."""

from collections.abc import Sequence
from typing import NamedTuple

from liferender.framing.camera import Camera, lattice_of
from liferender.lattice import Lattice
from liferender.life.rules.base import Rule
from liferender.record.recording import Recording
from liferender.record.sampling import Channels, Lookback
from liferender.scene.spec import Panel


class BoardSpec(NamedTuple):
    panel: Panel
    recording: Recording
    generations: Sequence[int]  # one for each frame
    camera: Camera
    loops: bool = False
    is_blank: bool = False  # left empty for a pupil
    filled_rows: int | None = None  # of a space-time diagram, if the rest are left empty

    @property
    def rule(self) -> Rule:
        return self.recording.world.rule

    @property
    def revealed(self) -> int:
        """The frames that are not left empty."""
        return 0 if self.is_blank else len(self.generations[: self.filled_rows])

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.panel)

    @property
    def is_fitted(self) -> bool:
        """Whether its cells take any size that fills its room."""
        return self.panel.style.fits_canvas or bool(self.panel.keyframes) or self.panel.view == "track"

    @property
    def shows_density(self) -> bool:
        return self.panel.style.shading == "density" or (self.is_fitted and not self.panel.style.shading)

    @property
    def tweened_generations(self) -> Sequence[int]:
        """A loop's last frame leads on to one more."""
        return [*self.generations, self.generations[-1] + self.panel.step] if self.loops else self.generations

    def channels(self, shrink: int) -> Channels:
        """What its style and labels need to know of each cell, or block of cells."""
        panel, palette = self.panel, self.panel.palette
        lead_in = panel.style.trail_lead_in if palette.trail else 0
        return Channels(
            lookback=Lookback(palette.memory, palette.keeps_trail, panel.place("start"), lead_in)
            if palette.memory
            else None,
            upcoming=panel.style.fate or any(labels.are_cases for labels in panel.all_labels),
            neighbors=bool(panel.all_labels) and shrink == 1,
            counts=shrink > 1 and self.shows_density,
        )
