# Gosper's breeder, from one cell to far above
pattern: breeder
width: 1920
style: {alive: "#e8fbff", dead: "#06121f", shape: rounded, shape_size: 0.92}
tween: true
margin: 200
keyframes:
  - {time: 0, generation: 0, view: {x: 389, y: 15, width: 1, height: 1}}
  - {time: 3, generation: 0, view: {x: 373, y: 6, width: 33, height: 19}}
  - {time: 12, generation: 200, view: {x: 0, y: -60, width: 900, height: 460}}
  - {time: 26, generation: 9000, view: all}
output: breeder-zoom.mp4
