"""What is said when ffmpeg is missing or unfit, and when a video is past what players accept."""

import json
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from helpers import files_here, needs, pictures, run, write

UNFIT = {
    "nothing": (None, "does not exist"),
    "no permission": ((0o644, "#!/bin/sh\n"), "is not a program"),
    "no program": ((0o755, "words\n"), "could not be started"),
    "writes nothing": ((0o755, "#!/bin/sh\ncat > /dev/null\n"), "without writing any video"),
    "reads nothing": ((0o755, "#!/bin/sh\n"), "without writing any video"),
    "no x264": ((0o755, "#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2; exit 8\n"), "without libx264"),
}


@pytest.mark.parametrize(("file", "cause"), UNFIT.values(), ids=UNFIT)
def test_an_unfit_ffmpeg_is_named_and_the_old_video_stays(file, cause, monkeypatch):
    if file:
        write("encoder", file[1]).chmod(file[0])
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(Path("encoder").absolute()))
    write("old.mp4", "old")
    before = files_here()
    result = run("render", "glider", "-o", "old.mp4")
    assert result.exit_code == 1 and "old.mp4" not in result.stderr
    assert all(words in result.stderr for words in ("IMAGEIO_FFMPEG_EXE", cause, "a system ffmpeg"))
    assert (files_here(), Path("old.mp4").read_text()) == (before, "old")


def test_with_no_ffmpeg_at_all_a_system_one_is_the_fix(monkeypatch):
    def find_none():
        raise RuntimeError

    monkeypatch.delenv("IMAGEIO_FFMPEG_EXE", raising=False)
    monkeypatch.setattr(imageio_ffmpeg, "get_ffmpeg_exe", find_none)
    result = run("render", "glider", "-o", "a.webm")
    assert result.exit_code == 1 and files_here() == []
    assert "video needs ffmpeg" in result.stderr and "Install a system ffmpeg" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux sizes its pipes")
def test_video_needs_no_large_pipe(monkeypatch):
    import fcntl

    def past_the_quota(file, command, *rest, real=fcntl.fcntl):
        if command == fcntl.F_SETPIPE_SZ:
            raise PermissionError(1, "Operation not permitted")
        return real(file, command, *rest)

    monkeypatch.setattr(fcntl, "fcntl", past_the_quota)
    assert run("render", "glider", "--generations", "4", "-o", "a.mp4").exit_code == 0
    assert len(pictures("a.mp4")) == 5


def write_scene(width, height, fps):
    write("s.yaml", f"{{pattern: block, generations: 1, width: {width}, height: {height}, fps: {fps}}}")


@pytest.mark.parametrize(
    ("width", "height", "fps", "fix"),
    [
        (3840, 2160, 30, None),
        (3840, 2160, 31, "30 frames a second"),
        (4096, 2304, 10, None),
        (4098, 2304, 10, "4,096 x 2,304"),
    ],
)
def test_check_notes_an_mp4_past_level_5_1(width, height, fps, fix):
    write_scene(width, height, fps)
    write("s.yaml", Path("s.yaml").read_text().replace("{", "{output: [a.mp4, a.webm], "))
    said = run("check", "s.yaml").stderr
    assert said.count("level 5.1") == bool(fix) and (fix or "") in said


@needs("ffprobe")
@pytest.mark.parametrize(
    ("width", "height", "fps"), [(8688, 64, 10), (8690, 64, 10), (1280, 720, 273), (1280, 720, 274)]
)
def test_the_note_agrees_with_the_level_that_x264_records(width, height, fps):
    write_scene(width, height, fps)
    said = run("render", "s.yaml", "-o", "a.mp4").stderr
    report = subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_streams", "a.mp4"])
    assert said.count("level 5.1") == (json.loads(report)["streams"][0]["level"] > 51)


def test_a_transparent_mark_is_a_hole_in_webm_and_filled_in_mp4():
    write(
        "s.yaml",
        "{pattern: block, view: 2x2, generations: 1, marks: [{cells: [[0, 0]], color: transparent}]}",
    )
    assert run("render", "s.yaml", "-o", "a.webm", "-o", "a.mp4").exit_code == 0
    # Only libvpx reads the alpha plane.
    frames = imageio_ffmpeg.read_frames(
        "a.webm", "rgba", bits_per_pixel=32, input_params=["-c:v", "libvpx-vp9"]
    )
    width, height = next(frames)["size"]
    first, _ = (np.frombuffer(frame, np.uint8).reshape(height, width, 4) for frame in frames)
    assert first[height // 4, width // 4, 3] < 5 and first[-height // 4, -width // 4, 3] > 250
