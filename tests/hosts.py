"""Small sites for Sphinx, MkDocs and pandoc, and readers of what they build."""

import base64
import html
import os
import re
import subprocess
import sys
from pathlib import Path

import naive
import pytest
from helpers import dark_cells, needs, pictures, write

ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
HISTORY = naive.history({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, 4)
ALT = 'A *glider* & `co` <b> "q"'
BASE = "pattern: ship.rle\nstyle: look.yaml\nview: 6x6\n"
STILL = f"{BASE}start: 3\nalt: '{ALT}'\noutput: ../../escaped.png\n"
MOVING = f"{BASE}generations: 4\n"
BAD = "pattern: glider\nstyle: {shape: sqare}\n"


def fence(text, info="liferender", margin=""):
    return "".join(f"{margin}{line}\n" for line in ["", f"```{info}", *text.splitlines(), "```", ""])


def directive(text, *options):
    return "\n.. liferender::\n" + "".join(f"   {line}\n" for line in [*options, "", *text.splitlines()])


def build(command):
    done = subprocess.run(command.split(), env=ENVIRONMENT, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


class Sphinx:
    folder, page, cache = "docs/part", "site/part/page.html", "site/.doctrees/liferender"
    command = "sphinx-build -q -W docs site"

    def write(self, *blocks):
        write(
            "docs/conf.py",
            "extensions = ['liferender.sphinxext', 'myst_parser']\nproject = 'book'\ntemplates_path = ['.']",
        )
        write("docs/layout.html", "<!doctype html><meta charset=utf-8>{% block body %}{% endblock %}")
        write("docs/index.rst", "Book\n====\n\n.. toctree::\n   :glob:\n\n   part/*\n")
        return self.write_page(blocks)

    def write_page(self, blocks):
        body = (directive(text, *(f":{name}:" for name in options)) for text, *options in blocks)
        return write("docs/part/page.rst", "Page\n====\n" + "".join(body))


class Myst(Sphinx):
    def write_page(self, blocks):
        body = (
            fence("".join(f":{name}:\n" for name in options) + text, "{liferender}")
            if options
            else fence(text)
            for text, *options in blocks
        )
        return write("docs/part/page.md", "---\nauthor: a\n---\n# Page\n" + "".join(body))


class MkDocs:
    folder, page, cache = "docs/part", "site/part/page/index.html", ".cache/liferender"
    command = "mkdocs build --strict --quiet"

    def write(self, *blocks):
        write("theme/main.html", "<!doctype html><meta charset=utf-8>{{ page.content }}")
        write(
            "mkdocs.yml",
            "site_name: book\ntheme: {name: null, custom_dir: theme}\n"
            "plugins: [liferender, search]\nmarkdown_extensions: [admonition]",
        )
        body = (
            "!!! note\n" + fence(text, " ".join(["liferender", *options]), "    ")
            if options == ["player"]
            else fence(text, " ".join(["liferender", *options]))
            for text, *options in blocks
        )
        quoted = "\n````markdown\n" + fence("only: an example") + "````\n"
        return write("docs/part/page.md", "---\nauthor: a\n---\n# Page\n" + quoted + "".join(body))


class Pandoc:
    folder, page, cache = ".", "site/page.html", "liferender-figures"
    command = "pandoc -f commonmark_x+sourcepos --filter pandoc-liferender page.md -o site/page.html"

    def write(self, *blocks):
        Path("site").mkdir(exist_ok=True)
        body = (fence(text, "{." + " .".join(["liferender", *options]) + "}") for text, *options in blocks)
        return write("page.md", "# Page\n" + "".join(body))


HOSTS = [Sphinx, Myst, MkDocs, pytest.param(Pandoc, marks=needs("pandoc"))]


def with_inputs(host):
    write(f"{host.folder}/ship.rle", "bo$2bo$3o!")
    write(f"{host.folder}/look.yaml", "cell_size: 12")
    return host


def images(page):
    """Each picture's description, and its frames as cells."""
    found = []
    for tag in re.findall(r"<img\s[^>]*>", Path(page).read_text()):
        source, alt = (html.unescape(re.search(f'{name}="([^"]*)"', tag)[1]) for name in ("src", "alt"))
        if embedded := re.fullmatch(r"data:image/(\w+).*?,(.*)", source):
            path = write(f"embedded.{embedded[1]}", base64.b64decode(embedded[2]))
        else:
            path = Path(page).parent / source
        found.append((alt, [dark_cells(picture, 12) for picture in pictures(path)]))
    return found


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in Path(folder).iterdir()}
