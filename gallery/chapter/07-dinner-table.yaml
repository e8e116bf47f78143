# The dinner table comes round every twelve generations
pattern: dinner-table
generations: period
fps: 4
caption: "{name}, period {period}: generation {generation}"
style: ../book.yml
expect: {period: 12}
output: 07-dinner-table.gif
