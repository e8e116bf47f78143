# holds: cells 8x6 width height
pattern: lwss
start: 4
view: {x: -3, y: -1, width: 8, height: 6}
width: 160
height: 120
style: {grid: false}
