# Answer: draw the four phases of the glider. Where is it next?
pattern: glider
generations: 4
layout: strip
style: [handout.yml, {cell_size: 4mm}]
caption: Generation {generation}
reveal: all
output: [14-glider-key.png, 14-glider-key.pdf]
