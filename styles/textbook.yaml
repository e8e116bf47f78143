# Black on white with a silver grid, as Life is drawn in print.
shape: square
alive: black
dead: white
grid: {color: "#c0c0c0"}
