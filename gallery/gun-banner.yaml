# A 1200 x 400 banner that loops without a seam
pattern:
  - {use: gosper-glider-gun, at: [0, 0]}
  - {use: gosper-glider-gun, at: [64, 22], rotate: 180}
view: {x: -10, y: -5, width: 120, height: 40}
width: 1200
height: 400
generations: period
fps: 12.5
tween: 2
style: aurora
output: [gun-banner.gif, gun-banner.webp]
