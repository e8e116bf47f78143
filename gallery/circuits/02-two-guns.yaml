# Two guns, each on its own tint, whose gliders destroy each other
pattern:
  - {use: gosper-glider-gun, color: accent1, halo: tint1}
  - {use: gosper-glider-gun, at: [53, 1], flip: x, color: accent2, halo: tint2}
generations: period
view: all
margin: 3
fps: 15
style: ../book.yml
