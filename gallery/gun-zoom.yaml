# From one gun to the far end of its stream
pattern: gosper-glider-gun
style: ember
tween: true
keyframes:
  - {time: 0, generation: 0, view: {x: -2, y: -4, width: 40, height: 18}}
  - {time: 4, generation: 60}
  - {time: 18, generation: 1800, view: all}
margin: 24
output: gun-zoom.mp4
