# Critters, a reversible block rule: gliders leave a random blob, and come round again
rule: critters
pattern: {use: {random: 50%, size: 30x30}, at: [45, 25]}
board: {size: 120x80, edges: wrap}
generations: 400
step: 4
fps: 20
style: [dark, {cell_size: 5, grid: false}]
output: critters.gif
