"""The package as it is installed, and the gallery's Makefile."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from helpers import needs, pictures, write
from naive import ROOT


def test_a_wheel_made_from_the_sdist_works_outside_the_checkout():
    build = [sys.executable, "-m", "hatchling", "build", "-d", Path("dist").absolute(), "-t"]
    subprocess.run([*build, "sdist"], cwd=ROOT, check=True)
    shutil.unpack_archive(next(Path("dist").glob("*.tar.gz")), "source")
    subprocess.run([*build, "wheel"], cwd=next(Path("source").iterdir()), check=True)
    zipfile.ZipFile(next(Path("dist").glob("*.whl"))).extractall("site")
    command = "render glider langtons-loop --style header --generations 8 -o {scene}.mp4 --deps a.d"
    subprocess.run(
        [sys.executable, "-m", "liferender", *command.split()],
        env=os.environ | {"PYTHONPATH": "site"},
        check=True,
    )
    assert len(pictures("glider.mp4")) == 9 and Path("site/liferender/scene.schema.json").exists()
    assert Path("site/liferender/output/web/player.js").exists()
    assert "site/liferender/styles/header.yaml" in Path("a.d").read_text()


@needs("git", "pandoc")
def test_the_player_and_the_adapters_work_when_installed_from_a_git_url():
    for name in ("liferender", "styles", "patterns"):
        shutil.copytree(ROOT / name, f"repository/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, "repository")
    for command in (
        "init -q",
        "add .",
        "-c user.name=test -c user.email=test -c commit.gpgsign=false commit -qm copy",
    ):
        subprocess.run(["git", "-C", "repository", *command.split()], check=True)
    install = "-m pip install --quiet --no-deps --no-index --no-build-isolation --target installed"
    subprocess.run(
        [sys.executable, *install.split(), f"git+{Path('repository').absolute().as_uri()}"], check=True
    )
    # Only this copy of the script has the mark, so finding it shows that the checkout was not used.
    with Path("installed/liferender/output/web/player.js").open("a") as script:
        script.write("// as installed")
    write("docs/index.md", "# Page\n\n```liferender player\npattern: glider\n```\n")
    write("book/index.rst", "Page\n====\n\n.. liferender::\n   :player:\n\n   pattern: glider\n")
    write("page.md", "```{.liferender .player}\npattern: glider\n```\n")
    write("mkdocs.yml", "site_name: book\nplugins: [liferender]")
    programs = [Path("installed/bin").absolute(), Path(sys.executable).parent, os.environ["PATH"]]
    environment = os.environ | {"PYTHONPATH": "installed", "PATH": os.pathsep.join(map(str, programs))}
    for command, page in {
        "liferender render glider -o glider.html": "glider.html",
        "mkdocs build --quiet": "site/index.html",
        "sphinx-build -q -C -D extensions=liferender.sphinxext book html": "html/index.html",
        "pandoc --filter pandoc-liferender page.md -o page.html": "page.html",
    }.items():
        subprocess.run(command.split(), env=environment, check=True)
        assert "// as installed" in Path(page).read_text(), command


@needs("make")
def test_make_gallery_rebuilds_exactly_what_changed_or_is_missing():
    Path("gallery/chapter").mkdir(parents=True)
    for name in (
        "Makefile",
        "gallery/index.py",
        "gallery/book.yml",
        "gallery/gosper-header.yaml",
        "gallery/chapter/10-r-pentomino.yaml",
    ):
        shutil.copy(ROOT / name, name)
    shutil.copytree(ROOT / "styles", "styles")

    def rebuilt():
        command = ["make", "-j2", "gallery", f"BIN={Path(sys.executable).parent}", "READY="]
        said = subprocess.check_output(
            command, env=os.environ | {"LIFERENDER_PATH": "styles", "MAKEFLAGS": ""}, text=True
        )
        time.sleep(0.05)
        return sorted(Path(line.split()[2]).stem for line in said.splitlines() if " render " in line)

    assert rebuilt() == ["10-r-pentomino", "gosper-header"]
    assert rebuilt() == []
    Path("styles/ember.yaml").touch()
    assert rebuilt() == ["gosper-header"]
    for missing, scene in (
        ("gosper-header-frames/0007.png", "gosper-header"),
        ("chapter/10-r-pentomino.png", "10-r-pentomino"),
    ):
        Path("gallery", missing).unlink()
        assert rebuilt() == [scene] and Path("gallery", missing).exists()
    assert rebuilt() == []
