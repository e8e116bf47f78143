# Exercise: fill in the next three generations
pattern: .O. OOO
generations: 3
layout: strip
reveal: 1
caption: Generation {generation}
style: ../book.yml
output: [05-exercise.png, 05-exercise.pdf]
