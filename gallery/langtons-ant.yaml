# Langton's ant: its first steps, and the highway that it builds after 10,000
pattern: langtons-ant
panels:
  - {title: Slowly, generations: 110, view: all, margin: 1, style: {cell_size: 37}}
  - {title: A hundred times as fast, generations: 11000, step: 100, margin: 3, style: {cell_size: 8, grid: false}}
style: {icons: true}
caption: Step {generation}
fps: 6
hold: {first: 1, last: 3}
output: langtons-ant.gif
