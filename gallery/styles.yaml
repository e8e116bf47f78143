# One figure in every style
pattern: pi-heptomino
start: 26
margin: 2
columns: 4
style: {cell_size: 16}
panels:
  - {caption: default}
  - {caption: textbook, style: textbook}
  - {caption: lifewiki, style: lifewiki}
  - {caption: graphite, style: graphite}
  - {caption: header, style: header}
  - {caption: dark, style: dark}
  - {caption: ember, style: ember}
  - {caption: aurora, style: aurora}
  - {caption: colorblind, style: colorblind}
  - {caption: circles, style: circles}
  - {caption: inverted, style: inverted}
  - {caption: "[header, grid]", style: [header, grid]}
output: styles.png
