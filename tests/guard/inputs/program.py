"""A program as a user wrote it for the first release. What it prints is held."""

import logging
from pathlib import Path

import numpy as np

import liferender

assert isinstance(liferender.__version__, str)
logging.getLogger("liferender").addHandler(logging.NullHandler())

scene = liferender.Scene(pattern="glider", generations=8, style=["header", {"cell_size": 12}])
print([path.name for path in scene.save("glider.gif", Path("glider.svg"))])
print([image.mode for image in scene.images()])
print(sorted(scene._repr_mimebundle_().keys() & {"image/gif"}))  # It may offer further formats.
next(liferender.Scene(pattern=np.eye(3, dtype=bool), style={"dead": "transparent"}).images()).save("eye.png")
liferender.Scene(pattern=[{"use": np.ones((1, 3)), "at": (2, 2)}], output="placed.rle").save()
liferender.Scene(pattern=Path("patterns/commas.csv"), start=np.int64(1), view="3x3").save("table.csv")
print([path.name for path in liferender.load("scenes/default-gif.yaml").save()])

boards = liferender.simulate([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2)
print(boards.dtype, boards.tolist())
print(liferender.simulate(initial_board=[0, 0, 1, 0, 0], generations=2, rule=30).tolist())
print(liferender.simulate(np.eye(3), 1, "B2/S:T3,3").tolist())

try:
    liferender.Scene(pattern="glidder")
except liferender.InputError as error:
    print(isinstance(error, ValueError), isinstance(error, liferender.LiferenderError))
try:
    scene.save("program.py/inside-a-file.png")
except liferender.OutputError as error:
    print(isinstance(error, liferender.LiferenderError))
