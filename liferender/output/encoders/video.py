"""Streams MP4 and WebM through the ffmpeg that comes with imageio."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from fractions import Fraction
from math import ceil, lcm, log2
from pathlib import Path
from typing import IO, cast

import numpy as np

from liferender import limits
from liferender.color import Color
from liferender.errors import OutputError, Place
from liferender.feedback import note
from liferender.geometry import Array
from liferender.output.encoders.animation import Animation, Writer
from liferender.paint.inks import Inks, Raster, mapped
from liferender.paint.picture import Picture

_BT709 = np.array([[46.559, 156.629, 15.812], [-25.664, -86.336, 112.0], [112.0, -101.73, -10.27]]) / 255
_TAGS = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709"
# The bytes depend on the number of threads, so it is fixed rather than taken from the machine.
_REPEATABLE = "-threads 4 -fflags +bitexact -flags:v +bitexact -map_metadata -1"
_FASTEST_FOR_HOLDS = 60
_PIXELS_IN_CACHE = 2**16
_CHOSEN_FFMPEG = "IMAGEIO_FFMPEG_EXE"
# What H.264's level 5.1 allows, in blocks of 16 x 16 pixels.
_MOST_BLOCKS_A_SIDE, _MOST_BLOCKS_A_FRAME, _MOST_BLOCKS_A_SECOND = 543, 36_864, 983_040


def _ffmpeg_error(cause: str) -> OutputError:
    """The fault is the program's, so the message does not name the output."""
    fix = "a system ffmpeg (from your package manager, or ffmpeg.org)"
    if chosen := os.environ.get(_CHOSEN_FFMPEG):
        return OutputError(
            f"{_CHOSEN_FFMPEG} is {chosen!r}, which {cause}\n  Unset it, or give it the path of {fix}."
        )
    return OutputError(
        f"video needs ffmpeg, which {cause}\n  Install {fix}, and give {_CHOSEN_FFMPEG} its path."
    )


def _ffmpeg() -> str:
    import imageio_ffmpeg

    try:
        program: str = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise _ffmpeg_error("did not come with imageio-ffmpeg on this system, and is not on PATH") from None
    if not shutil.which(program):
        raise _ffmpeg_error("is not a program" if os.path.exists(program) else "does not exist")
    return program


def _frame_rate(animation: Animation) -> Fraction:
    """The animation's own rate, or the multiple of it at which holds last whole frames."""
    needed = lcm(*((duration * animation.rate).denominator for duration in set(animation.durations)))
    return animation.rate * min(needed, max(1, int(_FASTEST_FOR_HOLDS / animation.rate)))


class _VideoWriter(Writer):
    longest_side = 16384
    encoding: str
    crf: tuple[int, int]  # the encoder's usual quality, and what it takes to halve a file
    can_be_transparent = False

    @classmethod
    def stored_size(cls, animation: Animation) -> tuple[int, int]:
        return animation.width + animation.width % 2, animation.height + animation.height % 2

    @classmethod
    def check(cls, animation: Animation, rate_place: Place | None) -> None:
        super().check(animation, rate_place)
        if (frames := sum(animation.durations) * _frame_rate(animation)) > 10 * limits.FRAMES:
            limits.check_frames(int(frames))

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        program, rate = _ffmpeg(), _frame_rate(animation)
        self._path, self._animation = path, animation
        self._repeats = iter(animation.ticks(rate))
        self._has_alpha = self.can_be_transparent and not animation.is_opaque
        self._planes: Array = np.empty((4, 0), np.uint8)
        size = "{}x{}".format(*self.stored_size(animation))
        layout = "yuva420p" if self._has_alpha else "yuv420p"
        source = f"-f rawvideo -pix_fmt {layout} -s {size} -framerate {rate} {_TAGS} -i -"
        crf = self.crf[0] + ceil(self.crf[1] * -log2(animation.bits) - 1e-9)
        arguments = f"-y -loglevel error {source} -crf {crf} {self.encoding} {_TAGS} {_REPEATABLE}".split()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [program, *arguments, f"file:{path}"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
            )
        except OSError as error:
            self._log.close()
            raise _ffmpeg_error(f"could not be started: {error.strerror}") from None
        self._pipe = cast(IO[bytes], self._process.stdin)
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # A large pipe is quicker, but each user has a quota of them.
                fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 2**20)

    def take(self, picture: Picture, raster: Raster | None) -> None:
        assert raster
        pixels, padding = raster.pixels, [(0, side % 2) for side in raster.pixels.shape]
        if any(after for _, after in padding):
            pixels = np.pad(pixels, padding, constant_values=raster.inks.number(self._animation.background))
        if new_colors := raster.inks.colors[self._planes.shape[1] :]:
            self._planes = np.hstack([self._planes, self._converted(new_colors)])
        luma, blue, red, alpha = self._planes
        planes = [mapped(pixels, luma), _chroma(pixels, blue, red)]
        planes += [mapped(pixels, alpha)] if self._has_alpha else []
        try:
            for plane in planes * next(self._repeats):
                data = plane.reshape(-1).data
                while data:
                    data = data[self._pipe.write(data) :]
        except OSError:
            self.finish()
            raise

    def _converted(self, colors: list[Color]) -> Array:
        """Y, U, V and alpha for each ink."""
        backdrop = self._animation.backdrop
        rgb = np.array(
            [(color if self._has_alpha and color.alpha else color.over(backdrop))[:3] for color in colors]
        )
        yuv = np.rint((rgb[:, None] * _BT709).sum(axis=2) + np.array([16, 128, 128]))
        return np.vstack([yuv.T, [color.alpha for color in colors]]).astype(np.uint8)

    def finish(self) -> None:
        self._pipe.close()
        if status := self._process.wait():
            self._log.seek(0)
            said = self._log.read().decode(errors="replace").strip()
            if missing := re.search(r"Unknown encoder '(.+)'", said):
                raise _ffmpeg_error(f"was built without {missing[1]}, the encoder for {self.format_name}")
            raise OSError(
                ": ".join([f"the video encoder stopped with status {status}", *said.splitlines()[-1:]])
            )
        if not (self._path.exists() and self._path.stat().st_size):
            raise _ffmpeg_error("ended without writing any video")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._pipe.close()
        self._log.close()


def _chroma(pixels: Array, blue: Array, red: Array) -> Array:
    """The U plane and then the V plane: the means of each 2 x 2 pixels."""
    planes = np.empty((2, pixels.shape[0] // 2, pixels.shape[1] // 2), np.uint8)
    table = blue | red.astype(np.uint32) << 16  # With room between them, both are summed at once.
    if (table == table[0]).all():
        planes[0], planes[1] = blue[0], red[0]
        return planes
    rows = max(1, _PIXELS_IN_CACHE // (2 * pixels.shape[1]))
    for top in range(0, planes.shape[1], rows):
        band = table.take(pixels[2 * top : 2 * (top + rows)], mode="clip")
        pairs = band[::2] + band[1::2]
        means = (pairs[:, ::2] + pairs[:, 1::2] + 0x2_0002) >> 2
        planes[0, top : top + rows], planes[1, top : top + rows] = means, means >> 16
    return planes


class Mp4Writer(_VideoWriter):
    format_name, crf = "MP4", (21, 7)
    # Each picture that x264 holds takes much memory, so its threads share one, and it looks less far ahead.
    _X264 = "cpu-independent=1:sliced-threads=1:sync-lookahead=0:rc-lookahead=3"
    encoding = f"-c:v libx264 -preset veryfast -bf 0 -x264-params {_X264} -movflags +faststart -f mp4"

    @classmethod
    def check(cls, animation: Animation, rate_place: Place | None) -> None:
        super().check(animation, rate_place)
        (width, height), rate = cls.stored_size(animation), _frame_rate(animation)
        columns, rows = -(-width // 16), -(-height // 16)
        if max(columns, rows) > _MOST_BLOCKS_A_SIDE or columns * rows > _MOST_BLOCKS_A_FRAME:
            fix = "keep within 4,096 x 2,304 pixels"
        elif columns * rows * rate > _MOST_BLOCKS_A_SECOND:
            fix = (
                f"make it smaller, or keep within {_MOST_BLOCKS_A_SECOND // (columns * rows)} frames a second"
            )
        else:
            return
        note(
            f"an MP4 of {width:,} x {height:,} pixels at {float(rate):g} frames a second is past H.264's "
            f"level 5.1, so some phones and browsers will not play it; {fix}"
        )


class WebmWriter(_VideoWriter):
    format_name, can_be_transparent, crf = "WebM", True, (24, 13)
    encoding = "-c:v libvpx-vp9 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -auto-alt-ref 0 -f webm"
