pattern: glider
generations: 5
layout: strip
columns: 3
reveal: 2
caption: "{population}"
style: {cell_size: 12}
