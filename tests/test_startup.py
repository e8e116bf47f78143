"""A plain still imports no feature that it does not use."""

import subprocess
import sys
from importlib.util import find_spec

UNUSED = (
    "uharfbuzz ziamath markdown_it reportlab imageio imageio_ffmpeg tqdm PIL.JpegImagePlugin "
    "yaml cachetools charset_normalizer hashlib liferender.life.replay "
    "liferender.scene.prose liferender.scene.marks liferender.scene.worlds.recordings "
    "liferender.figure.layout.pages liferender.figure.layout.rows liferender.figure.blocks "
    "liferender.marks liferender.figure.marks "
    "liferender.scene.selectors liferender.paint.stencils liferender.plan.time.pacing "
    "liferender.plan.loops liferender.paint.smooth_raster liferender.life.engines.hashlife "
    "liferender.scene.expand.series liferender.output.files.make_rules liferender.life.analysis.objects"
)


def test_a_plain_still_imports_little():
    command = [sys.executable, "-X", "importtime", "-m", "liferender", "render", "glider", "-o", "a.png"]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "liferender.paint.raster" in imported and not imported & set(UNUSED.split())
    assert sum(name.startswith("liferender") for name in imported) <= 100


def test_the_unused_modules_exist():
    assert [name for name in UNUSED.split() if not find_spec(name)] == []
