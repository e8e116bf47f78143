panels:
  - {pattern: {random: 0.05, size: 128x128}}
  - {pattern: {random: 0.3, size: 128x128}}
  - {pattern: {random: 0.8, size: 128x128}}
  - {pattern: gosper-glider-gun, start: 600, view: all}
style: {cell_size: 1/4, shading: density}
