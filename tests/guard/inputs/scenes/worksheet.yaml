pattern: .O.OO.OOO..OO
dimensions: 1
rule: 1/2
generations: 4
reveal: all
labels: neighbors
style: {cell_size: 26}
