# Answer: does this strip die out under 1/2?
pattern: O.O.O.O.O.O
dimensions: 1
rule: 1/2
generations: 6
caption: Rule 1/2
reveal: all
style: handout.yml
output: [04-rule-1-2-key.png, 04-rule-1-2-key.pdf]
