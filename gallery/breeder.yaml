# Gosper's breeder from far above, at sixteen cells to a pixel
pattern: breeder
start: 6000
view: all
margin: 60
style: [dark, {cell_size: 1/4}]
output: breeder.png
