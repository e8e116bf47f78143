# Exercise: fill in the next three generations
pattern: .O. OOO
generations: 3
layout: strip
reveal: 1
caption: Generation {generation}
style: [textbook, {cell_size: 22}]
output: [05-exercise.png, 05-exercise.pdf]
