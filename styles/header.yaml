# White circles on dark grey, for chapter headers.
shape: circle
shape_size: 0.8
alive: white
dead: "#3c3c3c"
grid: false
