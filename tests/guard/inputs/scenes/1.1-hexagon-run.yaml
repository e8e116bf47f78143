# holds: frames seconds
pattern: {random: 0.4, size: 9x8, seed: 2}
rule: B2/S34H
generations: 4
style: {lattice: hexagonal, cell_size: 9, trail: true}
