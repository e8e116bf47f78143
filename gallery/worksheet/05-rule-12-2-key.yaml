# Answer: what does this strip become under 12/2?
pattern: O.O..OO.O..O.O.O
dimensions: 1
rule: 12/2
generations: 4
caption: Rule 12/2
reveal: all
style: handout.yml
output: [05-rule-12-2-key.png, 05-rule-12-2-key.pdf]
