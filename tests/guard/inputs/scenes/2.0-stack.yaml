# holds: width height frames
pattern: glider
layout: spacetime
generations: 5
width: 90
height: 120
output: a.gif
