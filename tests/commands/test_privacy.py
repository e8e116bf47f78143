"""A stranger's scene reads no private file, and a user's own scene reads all that it should."""

import gzip
import json
import os
import random
import zipfile
from pathlib import Path

import hosts
import numpy as np
import pytest
from font_source_sans_pro import font_files_ttf
from helpers import error_of, run, states, write
from PIL import Image

from liferender import InputError, Scene, load, loads
from liferender.sources import text_of

SECRET = "hunter2"
ENV = f"TOKEN={SECRET}\n"
GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"
RULE = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0,1,0,0,0,0,0,0,0,1\n"
SPELLING = json.dumps({letter: ord(letter) for letter in ENV.strip()})
GOLLY = Path("/usr/share/golly")


@pytest.fixture(autouse=True)
def in_a_project(in_empty_folder, monkeypatch):
    for name in ("private/env", "private/a-secret-name.txt", "project/.env", "project/.ssh/key"):
        write(name, ENV)
    for name in ("private/conf.yaml", "private/conf.rle", "private/conf.rule", "project/conf.yaml"):
        write(name, f"password: {SECRET}\n")
    write("private/mixed.yaml", f"width: 3\nheight: 4\nshape: circle\ntoken: {SECRET}\n")
    write("private/broken.yaml", f'token: "{SECRET}\n')
    write("private/script.py", f"x = 1\ntoken = '{SECRET}!'\n")
    write("private/env.gz", gzip.compress(ENV.encode()))
    write("private/grades.csv", "1,0\n0,1\n")
    write("private/run.json", "[[[1]], [[0]]]")
    write(".config/app.yaml", f"caption: {SECRET}\npattern: glider")
    np.save("private/run.npy", np.ones((2, 2, 2), int))
    Image.fromarray(~np.eye(6, dtype=bool)).save("private/photo.png")
    with zipfile.ZipFile("private/all.zip", "w") as bundle:
        bundle.writestr("ship.rle", GLIDER)
        bundle.writestr(f"{SECRET}.csv", "1,1\n")
        bundle.writestr("env", ENV)
    write("project/creds.txt", f"user ada\npassword {SECRET}\n")
    monkeypatch.chdir("project")
    Path("board.txt").symlink_to("../private/env")
    Path("visible.txt").symlink_to(".env")
    Path("linked").symlink_to("../private")


@pytest.mark.parametrize(
    "name",
    [
        *("../private/env", "../private/env.gz", "../private/conf.rle", "../private/script.py", "./.env"),
        *(
            ".ssh/key",
            "board.txt",
            "visible.txt",
            "linked/env",
            "../private/grades.csv",
            "../private/photo.png",
        ),
    ],
)
@pytest.mark.parametrize(
    "form", ["pattern: {{use: {name}, key: {key}}}", "recording: {name}", "pattern: {name}"]
)
def test_a_private_file_is_refused(name, form):
    said = error_of(form.format(name=name, key=SPELLING))
    assert "LIFERENDER_PATH" in said and SECRET not in said


@pytest.mark.parametrize(
    "text",
    [
        *(f"extends: ../private/{name}" for name in ("conf.yaml", "mixed.yaml", "broken.yaml", "env")),
        *(f"{{pattern: glider, style: ../private/{name}}}" for name in ("conf.yaml", "mixed.yaml", "env")),
        "extends: ../.config/app.yaml",
        "extends: conf.yaml",
        "extends: creds.txt",
        "pattern: creds.txt",
        "recording: creds.txt",
        "recording: cred*.txt",
        "recording: ../private/run.npy",
        "recording: ../private/run.json",
        "{pattern: glider, rule: creds.txt}",
        "{pattern: glider, rule: conf.yaml}",
        "{pattern: glider, rule: ../private/conf.yaml}",
        "{pattern: glider, rule: ../private/conf.rule}",
        "{pattern: glider, style: {font: ../private/env}}",
        "{pattern: glider, marks: [{cells: {find: ../private/env}}]}",
        f"pattern: {{use: ../private/all.zip/env, key: {SPELLING}}}",
        "pattern: ../private/all.zip/hunter.csv",
        "pattern: ../private/a-secret-nam.txt",
        "panels: ['../private/a-*']",
        "panels: ['.e*']",
        "vary: {pattern: 'linked/*.txt'}",
    ],
)
def test_no_message_quotes_a_file_that_is_something_else(text):
    said = error_of(text)
    assert SECRET not in said and "secret-name" not in said and "TOKEN" not in said.replace(SPELLING[:12], "")


@pytest.mark.parametrize("rule", ["../private/env", "./creds.txt", "creds.txt", "rules/Fade.rule"])
def test_a_pattern_files_rule_is_a_name(rule):
    write("rules/Fade.rule", RULE)
    result = run("info", write("a.rle", f"x = 1, y = 1, rule = {rule}\no!"))
    assert result.exit_code == 2 and "there is no rule" in result.output and SECRET not in result.output


@pytest.mark.parametrize(
    "arguments", [["creds.txt"], ["conf.yaml"], ["glider", "--style", "linked/conf.yaml"]]
)
def test_nor_is_a_file_quoted_that_was_named_by_a_slip(arguments):
    result = run("render", *arguments)
    assert result.exit_code == 2 and SECRET not in result.output


def test_a_file_that_is_recognised_is_quoted():
    write("../house.yml", "shape: sqare\ncel_size: 3")
    write("board.csv", "0,1,0\n1,q!,0\n0,0,0\n")
    assert all(
        line in error_of("{pattern: O, style: ../house.yml}") for line in ("shape: sqare", "cel_size: 3")
    )
    assert "q!" in error_of("pattern: board.csv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rle", f"#N Glider\n\n{GLIDER}"),
        ("a.rle.gz", gzip.compress(GLIDER.encode("utf-16"))),
        ("a.txt", "bo$2bo$3o!"),
        ("a.cells", "!Name: Glider\n.O.\n..O\nOOO\n"),
        ("a.lif", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        ("a.mcl", "#MCell 4.20\n#L .A$..A$3A\n"),
        ("a.mc", "[M2] (golly 4.3)\n.*$..*$***$\n4 0 0 0 1\n"),
    ],
)
def test_a_pattern_in_a_life_format_may_lie_anywhere(name, content):
    write(f"../.golly/{name}", content)
    assert loads(f"pattern: ../.golly/{name}\nexpect: {{population: 5}}").to_bytes("png")


def test_so_may_a_rule_a_font_a_style_a_scene_and_a_zip_files_patterns():
    write("../.golly/Fade.rule", RULE)
    write("../.fonts/a.ttf", Path(font_files_ttf["SourceSansProBold"]).read_bytes())
    write("../house.yml", "font: .fonts/a.ttf")
    write("../base.yaml", "{rule: .golly/Fade.rule, style: house.yml, caption: a}")
    scene = loads("{extends: ../base.yaml, pattern: ../private/all.zip}")
    assert {"Fade.rule", "a.ttf", "house.yml"} < {path.name for path in scene.inputs} and scene.to_bytes(
        "png"
    )


@pytest.mark.skipif(not GOLLY.is_dir(), reason="needs Golly")
def test_gollys_folder_and_the_systems_fonts():
    font = min(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), default="default")
    write(
        "a.yaml", f"{{panels: ['{GOLLY}/Patterns/Life/Methuselahs/a*'], caption: a, style: {{font: {font}}}}}"
    )
    assert run("render", "a.yaml").exit_code == 0


def test_what_the_user_names_may_lie_anywhere(monkeypatch):
    write("a.yaml", "pattern: glider")
    assert states(pattern=Path("../private/grades.csv")).tolist() == [[1, 0], [0, 1]]
    assert Scene(recording="../private/run.npy").replace(recording="../private/g*.csv").to_bytes("png")
    assert load("../.config/app.yaml").to_bytes("png")
    assert run("render", "../private/grades.csv").exit_code == 0
    assert run("render", "a.yaml", "--set", "pattern={use: ../private/photo.png}").exit_code == 0
    monkeypatch.setenv("LIFERENDER_PATH", os.pathsep.join(["../private", "."]))
    assert loads("pattern: ../private/grades.csv").to_bytes("png")
    assert "hidden" in error_of("pattern: ./.env")


def can_read(scene, board):
    write(board, "1,0\n")
    write(scene, f"pattern: {Path(board).absolute()}")
    return run("check", scene).exit_code == 0


def test_the_project_is_the_work_tree_or_the_working_directory_or_the_scenes_folder():
    assert can_read("figures/a.yaml", "data/b.csv")
    assert can_read("../other/figures/a.yaml", "../other/figures/data/b.csv")
    assert not can_read("../other/figures/a.yaml", "../other/b.csv")
    assert not can_read("../other/figures/a.yaml", "b.csv")
    write("../other/.git", "gitdir: elsewhere")
    assert can_read("../other/figures/a.yaml", "../other/b.csv")
    assert can_read("../other/.github/a.yaml", "../other/.github/b.csv")
    assert not can_read("../other/.github/a.yaml", "../other/.github/.private/b.csv")
    assert not can_read("../other/a.yaml", "../other/.github/b.csv")


@pytest.mark.parametrize("has_git", [False, True])
def test_the_home_folder_is_no_project(has_git, monkeypatch):
    monkeypatch.setenv("HOME", os.getcwd())
    write(".git/HEAD" if has_git else "notes", "")
    assert can_read("a.yaml", "b.csv") and can_read("Downloads/a.yaml", "Downloads/b.csv")
    assert not can_read("a.yaml", "taxes/b.csv") and not can_read("Downloads/a.yaml", "b.csv")


def test_text_counts_as_a_scene_in_its_folder():
    assert loads("pattern: grades.csv", "../private").to_bytes("png")
    with pytest.raises(InputError, match="outside"):
        loads("pattern: ../private/grades.csv")


def test_hidden_files_stay_hidden_under_a_root(monkeypatch):
    monkeypatch.setenv("LIFERENDER_ROOT", "..")
    assert "hidden" in error_of("pattern: ./.env") and "project" in error_of("pattern: ../private/env")


@pytest.mark.parametrize("name", [".typed.csv", ".data/a.csv", ".data/a.json", "link.csv"])
def test_under_a_root_an_argument_opens_no_hidden_file(name, monkeypatch):
    """A build or a service may pass on names that a stranger chose."""
    for each in (".typed.csv", ".data/a.csv", ".data/a.json"):
        write(each, "[[1, 1]]" if each.endswith(".json") else "1,1\n")
    Path("link.csv").symlink_to(".typed.csv")
    commands = [["render", name], ["info", name], ["render", "glider", "--set", f"pattern={name}"]]
    assert [run(*command).exit_code for command in commands] == [0, 0, 0]
    monkeypatch.setenv("LIFERENDER_ROOT", ".")
    assert all("it is hidden" in run(*command).stderr for command in commands)
    for keys in ({"pattern": name}, {"recording": name.replace(".csv", ".c*")}):
        with pytest.raises(InputError, match="it is hidden"):
            Scene(**keys)


def test_a_root_and_a_scenes_own_folder_may_have_dotted_names(monkeypatch):
    monkeypatch.setenv("LIFERENDER_ROOT", os.pathsep.join([".", "../.uploads"]))
    write(".github/b.csv", "1,1\n")
    for name, text in {
        "../.uploads/a.csv": "1,1\n",
        ".github/a.yaml": "pattern: b.csv",
        ".github/a.json": '{"pattern": "b.csv"}',
        ".ship.rle": GLIDER,
    }.items():
        assert run("check", write(name, text)).exit_code == 0, name


@pytest.mark.parametrize("kind", hosts.HOSTS)
def test_a_block_reads_its_site_and_nothing_else(kind):
    host, private = kind(), Path("../private/env").absolute()
    board = write("docs/data/board.csv", "1,1\n").absolute()
    write("../house.yml", "cell_size: 12")
    host.write([f"pattern: {board}\nstyle: {Path('../house.yml').absolute()}\n"])
    assert hosts.build(host.command)[0] == 0 and len(hosts.images(host.page)) == 1
    host.write([f"pattern: {{use: {private}, key: {SPELLING}}}\n"])
    status, said = hosts.build(host.command)
    assert status and "LIFERENDER_PATH" in said and SECRET not in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "caption: Größe €5 – “x”\n", "Bjørn\nZoë\n", "·O·\n··O\n", "\xa0O\xa0\n"]
)
def test_accents_are_read_in_every_encoding(text, encoding):
    assert text_of(text.encode(encoding), "a") == text


READ = [
    "../private/env",
    "../private/conf.yaml",
    "../private/all.zip/env",
    "../private/*",
    "linked/e*",
    "./.env",
]
READ += ["board.txt", "visible.txt", ".ssh/*", "../.config/app.yaml", "ship.rle", "../ship.rle", "ours.csv"]
READERS = [
    *("pattern: NAME", "recording: NAME", "extends: NAME", "panels: [NAME]", "vary: {pattern: NAME}"),
    *("pattern: {use: NAME, key: KEY}\nrule: /2/256", "recording: {use: NAME, key: KEY}"),
    *(
        "pattern: glider\nrule: NAME",
        "pattern: glider\nstyle: NAME",
        "pattern: glider\nvary: {variant: NAME}",
    ),
]
MINE = ["a.png", "a.csv", "a.rle", "a.svg", "a.gif", "s.png", "f/0000.png", "f/0007.png", "g0.rle"]
FOLDERS = ["", "", "art/", "inner/", "../", "../photos/", "outer/"]
OUTPUTS = [*MINE[:5], "f/", "g{generation}.rle", "{scene}.png", "in.png", "out.png", "new.png"]


@pytest.mark.parametrize("seed", range(8))
def test_random_scenes_lose_nothing_and_tell_nothing(seed):
    chance, top = random.Random(seed), Path("..").resolve()
    for folder in ("", "art/", "../", "../photos/"):
        for name in chance.sample(MINE, 6):
            write(folder + name, f"my own {folder}{name}")
    for name in ("ship.rle", "../ship.rle"):
        write(name, GLIDER)
    write("ours.csv", "1,1\n")
    links = {"inner": "art", "outer": "../photos", "in.png": "art/a.png", "out.png": "../photos/a.png"}
    for name, target in links.items():
        Path(name).symlink_to(target)

    def contents():
        return {
            path: path.read_bytes() for path in top.rglob("*") if path.is_file() and not path.is_symlink()
        }

    before, said, statuses = contents(), "", set()
    for _ in range(25):
        reader = chance.choice(READERS).replace("NAME", repr(chance.choice(READ))).replace("KEY", SPELLING)
        outputs = [chance.choice(FOLDERS) + chance.choice(OUTPUTS) for _ in range(chance.randint(1, 2))]
        text = chance.choice([reader, f"pattern: glider\ngenerations: {chance.randrange(3)}"])
        write("s.yaml", f"{text}\noutput: {json.dumps(outputs)}")
        result = run("render", "s.yaml", *chance.choice([[], [], ["-o", chance.choice(FOLDERS) + "f/"]]))
        said, statuses = said + result.output, statuses | {result.exit_code}
        is_private = any(name in text for name in READ[:-3])
        assert result.exit_code == 2 or not is_private, text
    after = contents()
    assert statuses == {0, 2} and set(before.values()) <= set(after.values())
    assert all(after[path] == data for path, data in before.items() if not path.is_relative_to(Path.cwd()))
    written = b"".join(data for path, data in after.items() if data != before.get(path))
    assert SECRET not in said and SECRET.encode() not in written
