# Use a computer: what is left when pi settles?
pattern: pi-heptomino
generations: [0, 173]
layout: strip
view: each
caption: "Generation {generation}: {population} cells"
expect: {stable_at: 173}
style: [handout.yml, {cell_size: 2mm}]
reveal: 1
output: [16-pi.png, 16-pi.pdf]
