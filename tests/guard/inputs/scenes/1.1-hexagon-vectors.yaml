pattern: {random: 0.4, size: 7x6, seed: 2}
rule: B2/S34H
start: 1
style: {lattice: hexagonal, cell_size: 14, trail: true}
output: [out.svg, out.pdf]
