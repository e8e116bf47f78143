# holds: cells cell_size 20x9
pattern: pentadecathlon
view: {x: -5, y: -3, width: 20, height: 9}
style: {cell_size: 12, grid: {color: "#d5e5f5", width: 2, major: 5, major_color: "hsl(210, 55%, 64%)"}}
