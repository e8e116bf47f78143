# holds: width height
pattern: glider
view: 10x5
width: 205
height: 150
