# Every cell falls under one of five cases
pattern: sample.cells
view: 7x6
layout: strip
style: ../book.yml
panels:
  - labels: cases
    caption: A survives, B is too lonely, C is too crowded, D stays dead, E is born
  - start: 1
    caption: The next generation
output: [03-one-step.png, 03-one-step.svg, 03-one-step.pdf]
