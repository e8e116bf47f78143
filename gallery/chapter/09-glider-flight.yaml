# The glider over 50 generations
pattern: glider
generations: 50
fps: 8
caption: Generation {generation}
style: ../book.yml
output: 09-glider-flight.gif
