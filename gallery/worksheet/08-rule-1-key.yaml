# Answer: grow one cell under /1
pattern: O
dimensions: 1
rule: /1
generations: 15
caption: Rule /1
style: [handout.yml, {cell_size: 4mm}]
reveal: all
output: [08-rule-1-key.png, 08-rule-1-key.pdf]
