layout: rows
panels:
  - text: A glider
  - {pattern: glider, generations: 2, layout: strip, reveal: 1}
  - text: A line
  - {pattern: OOO, rule: W90, generations: 3, layout: spacetime, reveal: 1}
output: {path: quiz.html, interactive: true}
