# Wolfram's totalistic code 1635, in three colours, from one cell
pattern: O
rule: {wolfram: 1635, states: 3, totalistic: true}
generations: 220
style:
  cell_size: 2
  states: {0: "#fbf7ef", 1: "#e69f00", 2: "#1d3557"}
output: three-colours.png
