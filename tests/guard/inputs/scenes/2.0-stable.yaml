pattern: pi-heptomino
start: stable
output: ash.rle
