# Does this strip die out under 1/2?
pattern: O.O.O.O.O.O
dimensions: 1
rule: 1/2
generations: 6
caption: Rule 1/2
reveal: 1
style: handout.yml
output: [04-rule-1-2.png, 04-rule-1-2.pdf]
