pattern: brians-brain-oscillator
generations: 3
panels:
  - {view: {x: -20, y: -20, width: 40, height: 40}, caption: "{count[dying]}"}
  - {detail_of: 0, view: 4x4, inset: top-left}
  - {plot: states, scale: loglog, legend: true}
  - {plot: alive, vary: {start: [0, 1]}, layout: overlay}
style: {cell_size: 6}
output: out.png
