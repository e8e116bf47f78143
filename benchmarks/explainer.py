"""The gallery's film of shots, beside what ffmpeg takes to encode it again."""

from pathlib import Path

import imageio_ffmpeg
from measure import side_by_side
from report import ROOT, render, row


def rows(out: Path) -> None:
    film, ffmpeg = out / "explainer.mp4", imageio_ffmpeg.get_ffmpeg_exe()
    ours, again = side_by_side(
        render(str(ROOT / "gallery/films/explainer.yaml"), film),
        [ffmpeg, "-y", "-i", film, "-preset", "veryfast", out / "again.mp4"],
        rounds=2,
    )
    row(
        "the 45-second explainer to 1080p MP4, beside ffmpeg encoding it again",
        ours.seconds,
        again.seconds,
        "s",
        2,
    )
    row("its memory, beside 300 MB", ours.megabytes, 300, "MB", 1)
