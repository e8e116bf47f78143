# A glider as a stack that grows, a layer for each generation
pattern: glider
layout: spacetime
generations: 24
fps: 6
hold: {last: 2}
style: {colormap: viridis, cell_size: 18}
output: glider-stack.gif
