# Wolfram's rule 30, from one cell
pattern: O
rule: W30
generations: 127
style: {cell_size: 4}
output: rule-30.png
