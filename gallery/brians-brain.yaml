# Brian's Brain never rests
pattern: {random: 0.3, size: 160x90, seed: 3}
rule: brians-brain
board: {edges: wrap}
start: 60
generations: 90
fps: 15
style: [dark, {cell_size: 5}]
output: brians-brain.gif
