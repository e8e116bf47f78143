pattern: pi-heptomino
start: 20
style: [graphite, {cell_size: 12}]
