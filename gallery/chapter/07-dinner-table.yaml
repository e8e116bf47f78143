# The dinner table comes round every twelve generations
pattern: dinner-table
generations: period
fps: 4
caption: "{name}, period {period}: generation {generation}"
style: [textbook, {cell_size: 22}]
expect: {period: 12}
output: 07-dinner-table.gif
