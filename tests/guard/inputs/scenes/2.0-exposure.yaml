# holds: cells cell_size 8x8
pattern: glider
start: 12
view: 8x8
style: {cell_size: 10, trail: {length: all, colors: red}, states: {alive: navy}}
