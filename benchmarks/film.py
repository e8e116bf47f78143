"""A film of Life in Life, beside what ffmpeg takes to encode it again."""

from pathlib import Path

import imageio_ffmpeg
from engine import GALAXY
from measure import Command, once
from report import render, row


def rows(out: Path) -> None:
    film = out / "life-in-life.mp4"
    ours = once(render("life-in-life.yaml", film, f"pattern={GALAXY}"))
    again = once(
        [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-i", film, "-preset", "veryfast", out / "again.mp4"]
    )
    row("Life in Life to 1080p MP4, beside ffmpeg encoding it again", ours.seconds, again.seconds, "s", 2.5)
    row("its memory, beside 500 MB", ours.megabytes, 500, "MB", 1)
    short, long = (once(_small_zoom(out, seconds)) for seconds in (30, 300))
    row("memory for a small zoom of it in 300 s, beside 30 s", long.megabytes, short.megabytes, "MB", 1.5)


def _small_zoom(out: Path, seconds: int) -> Command:
    start = "{time: 0, generation: 0, view: {x: -6050, y: -6070, width: 96, height: 54}}"
    keyframes = f"keyframes=[{start}, {{time: {seconds}, generation: 141312, view: all}}]"
    return render(
        "life-in-life.yaml", out / "small.mp4", f"pattern={GALAXY}", "width=320", "height=180", keyframes
    )
