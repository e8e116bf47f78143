# Langton's loops, building a colony
pattern: langtons-loop
generations: 900
step: 5
fps: 20
hold: {last: 2}
style: {cell_size: 6, grid: false}
output: [langtons-loops.gif, langtons-loops.png]
