# A table of densities against seeds
pattern: {random: 50%, size: 48x48}
board: {edges: wrap}
vary: {pattern.random: [10%, 30%, 50%, 70%], pattern.seed: 1..5}
start: 30
title: Life after 30 generations, by density (rows) and seed (columns)
caption: "{population} cells"
style: {cell_size: 3, border: silver}
