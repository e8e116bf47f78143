# One soup under twelve rules
pattern: {random: 45%, size: 64x64, seed: 3}
board: {edges: wrap}
vary:
  rule: [Life, HighLife, Day & Night, Seeds, Maze, Coral, 2x2, Morley, Walled Cities, Vote, Brian's Brain, Star Wars]
start: 60
title: One soup under twelve rules, after 60 generations
caption: "{rule}"
columns: 4
style: {cell_size: 3, border: silver}
