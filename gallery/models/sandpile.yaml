# A sandpile of 100,000 grains, at rest
rule: sandpile
pattern: [[100000]]
start: stable
legend: true
caption: 100,000 grains, at rest after {generation:,} generations
style: {cell_size: 3}
output: sandpile.png
