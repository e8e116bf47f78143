letters: (a)
pattern: r-pentomino
panels:
  - {width: 120, labels: states}
  - {pattern: pi-heptomino, start: 173, view: core, width: 500, arrow: later, labels: names}
  - {detail_of: 1, view: 12x12, labels: false, marks: [{text: "{count[block]}", at: top-left, font_size: 12}]}
  - {title: Files, columns: 2, panels: [block, "../patterns/1.1-*.cells"], style: {cell_size: 6}}
