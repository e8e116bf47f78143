# Grow one cell under /1
pattern: O
dimensions: 1
rule: /1
generations: 15
caption: Rule /1
style: [handout.yml, {cell_size: 4mm}]
reveal: 1
output: [08-rule-1.png, 08-rule-1.pdf]
