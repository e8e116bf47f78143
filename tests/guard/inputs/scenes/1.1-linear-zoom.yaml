# holds: width height seconds
pattern: gosper-glider-gun
width: 96
height: 64
fps: 4
keyframes:
  - {time: 0, generation: 0, view: 12x8}
  - {time: 1, generation: 8, view: 48x32, ease: linear}
  - {time: 2, generation: 900, view: 600x400, ease: linear}
