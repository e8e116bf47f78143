# holds: cells 8x5
view: 8x5
