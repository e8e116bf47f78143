"""Makes a small moving copy of a video, since a page on the web cannot play the video itself.

python previews.py VIDEO COPY.webp
"""

import subprocess
import sys

import imageio_ffmpeg

SCALE = "fps=8,scale=320:320:force_original_aspect_ratio=decrease:flags=area+bitexact+accurate_rnd"
ENCODING = "-c:v libwebp_anim -quality 35 -loop 0 -fflags +bitexact"

if __name__ == "__main__":
    video, copy = sys.argv[1:]
    program = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-loglevel", "error"]
    subprocess.run([*program, "-i", video, "-vf", SCALE, *ENCODING.split(), copy], check=True)
