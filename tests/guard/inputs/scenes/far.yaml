# holds: cells cell_size 60x40
pattern: gosper-glider-gun
start: 1e6
view: {x: -2, y: -2, width: 60, height: 40}
style: {cell_size: 4}
output: [out.png, out.csv]
