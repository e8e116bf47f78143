caption: "{name}"
columns: 2
style: {cell_size: 24}
panels: [{pattern: block}, {pattern: beehive}, {pattern: loaf}]
