# Write in each cell how many of its two neighbours are alive
pattern: .O.OO.OOO..OO
dimensions: 1
rule: 1/2
layout: single
view: {x: -1, width: 16}
style: handout.yml
output: [01-neighbors.png, 01-neighbors.pdf]
