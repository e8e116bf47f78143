# The gun fires a glider every 30 generations, for ever
pattern: gosper-glider-gun
generations: 240
fps: 15
view: {x: -2, y: -2, width: 56, height: 36}
style: ../book.yml
output: 13-gosper-gun-firing.gif
