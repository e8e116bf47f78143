"""The gun by matplotlib's FuncAnimation, as most tutorials draw it.

python matplotlib_peer.py OUT.gif
"""

import sys

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from peer import boards

figure = Figure((9.6, 6.4), 100, facecolor="black")
axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.5, 59.5), ylim=(39.5, -0.5))
axes.axis("off")
dots = axes.scatter([], [], s=85, c="white", lw=0)
film = FuncAnimation(figure, lambda board: dots.set_offsets(np.argwhere(board)[:, ::-1]), list(boards("gun")))
film.save(sys.argv[1], writer="pillow", fps=20)
