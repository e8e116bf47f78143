# The ship stays put while the grid glides under it
pattern: {use: copperhead, rotate: 90}
generations: period
fps: 5
tween: 5
margin: 2
width: 720
height: 400
style:
  shape: rounded
  shape_size: 0.86
  alive: "#173f6b"
  grid: {color: "#cfd6de"}
output: [gliding-spaceship.gif, gliding-spaceship.webm]
