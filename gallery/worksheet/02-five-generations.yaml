# Play five generations under 1/2
pattern: .O.OO.OOO..OO
dimensions: 1
rule: 1/2
view: {x: -1, width: 16}
generations: 4
caption: Survive with one neighbour; be born with two.
reveal: 1
style: handout.yml
output: [02-five-generations.png, 02-five-generations.pdf]
