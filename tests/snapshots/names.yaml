pattern: pi-heptomino
start: 173
labels: names
caption: "{count[block]} blocks and {count[blinker]} blinkers"
style: {cell_size: 7, grid: false}
