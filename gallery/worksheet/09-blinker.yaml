# Three in a row, under 23/3
pattern: blinker
rule: 23/3
generations: 3
layout: strip
reveal: 1
style: handout.yml
output: [09-blinker.png, 09-blinker.pdf]
