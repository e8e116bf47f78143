# Cyclic spirals: each of 14 states is eaten by the next
rule: cyclic
start: 700
generations: 13
style: {cell_size: 3}
output: cyclic.gif
