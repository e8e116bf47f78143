# holds: width height seconds
pattern: r-pentomino
generations: 40
duration: 2
view: track
width: 80
height: 60
style: {shading: density}
