pattern: .O. OOO
generations: [0, 1, 4, 9]
layout: strip
view: each
style: {cell_size: 14}
