# holds: width seconds
width: 96
fps: 10
pattern: glider
view: 8x8
style: {safe: true}
shots:
  - {duration: 0.4, transition: cut}
  - {generations: 4, fps: 5, transition: fade}
  - {start: previous, generations: 2, style: film, transition: {fade: 0.1}}
output: [out.webp, out.rle]
