# Grow two cells under 1/12
pattern: OO
dimensions: 1
rule: 1/12
generations: 15
caption: Rule 1/12
style: [handout.yml, {cell_size: 4mm}]
reveal: 1
output: [07-rule-1-12.png, 07-rule-1-12.pdf]
