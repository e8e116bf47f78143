# An endless alternating strip under 1/12: what is its period?
pattern: O.O.O.O.O.O.O.O.
dimensions: 1
rule: 1/12
board: {edges: wrap}
generations: 4
caption: Rule 1/12, with the two ends joined
expect: {period: 2}
reveal: 1
style: handout.yml
output: [06-alternating.png, 06-alternating.pdf]
