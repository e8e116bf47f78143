# Patterns that never change
style: ../book.yml
caption: "{name}"
view: uniform
expect: {period: 1}
panels: [{pattern: block}, {pattern: beehive}, {pattern: loaf}, {pattern: boat}]
output: [04-still-lifes.png, 04-still-lifes.pdf]
