# holds: cells cell_size 9x8 times
pattern: r-pentomino
start: 2
step: 3
generations: 6
view: {x: -4, y: -3, width: 9, height: 8}
style: {cell_size: 12}
output: [a.png, a.svg, a.pdf, a.gif, a.webp, a.mp4, a.webm, a.csv, "f{frame}.png"]
