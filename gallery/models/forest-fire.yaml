# A forest fire beside its plot
rule: {use: forest-fire, let: {growth: 1%, lightning: 0.005%}}
pattern: {random: {tree: 45%}, size: 130x100}
generations: 300
fps: 25
style: [dark, {cell_size: 3}]
panels:
  - {legend: true}
  - {plot: [tree, fire]}
output: forest-fire.gif
