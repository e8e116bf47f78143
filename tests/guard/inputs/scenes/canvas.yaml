# holds: width height
pattern: weekender
width: 300
height: 90
style: dark
