# Answer: three in a row, under 23/3
pattern: blinker
rule: 23/3
generations: 3
layout: strip
reveal: all
style: handout.yml
output: [09-blinker-key.png, 09-blinker-key.pdf]
