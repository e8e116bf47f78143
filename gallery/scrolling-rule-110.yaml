# Rule 110 scrolls by, and its gliders drift through the background
pattern: {random: 0.5, size: 160, seed: 7}
rule: W110
board: {edges: wrap}
view: 160x64
start: 60
generations: 100
fps: 20
style: [dark, {cell_size: 4, alive: "#ffd479"}]
output: scrolling-rule-110.gif
