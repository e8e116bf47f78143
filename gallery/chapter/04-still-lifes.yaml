# Patterns that never change
style: [textbook, {cell_size: 24}]
caption: "{name}"
expect: {period: 1}
panels: [{pattern: block}, {pattern: beehive}, {pattern: loaf}, {pattern: boat}]
output: [04-still-lifes.png, 04-still-lifes.pdf]
