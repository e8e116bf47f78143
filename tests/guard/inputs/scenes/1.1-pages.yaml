# holds: width height pages
page: {size: [70mm, 72mm], margin: 5mm}
title: A worksheet
footer: Page {page}
layout: rows
style: [textbook, {cell_size: 3mm}]
panels:
  - text: Fill in the next two generations of this glider, one cell at a time.
  - {pattern: glider, generations: 2, layout: strip, reveal: 1}
  - {diagram: rule, pattern: o!, rule: W30, page_break: true}
output: out.pdf
