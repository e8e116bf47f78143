# Draw the four phases of the glider. Where is it next?
pattern: glider
generations: 4
layout: strip
style: [handout.yml, {cell_size: 4mm}]
caption: Generation {generation}
reveal: 1
output: [14-glider.png, 14-glider.pdf]
