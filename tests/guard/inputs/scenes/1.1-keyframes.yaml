# holds: width seconds
pattern: gosper-glider-gun
width: 96
fps: 4
tween: true
keyframes:
  - {time: 0, generation: 0, view: 8x8}
  - {time: 1, generation: 2, ease: linear}
  - {time: 2, generation: 300, view: all, ease: smooth}
output: [out.gif, out.mp4]
