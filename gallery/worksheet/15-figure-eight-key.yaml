# Answer: when does the figure eight return?
pattern: figure-eight
generations: 8
layout: strip
columns: 3
expect: {period: 8}
style: [handout.yml, {cell_size: 3mm}]
reveal: all
output: [15-figure-eight-key.png, 15-figure-eight-key.pdf]
