# The glider over 50 generations
pattern: glider
generations: 50
fps: 8
caption: Generation {generation}
style: [textbook, {cell_size: 20}]
output: 09-glider-flight.gif
