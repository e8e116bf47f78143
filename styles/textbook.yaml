# Black on white with a silver grid, as Life is drawn in print.
shape: square
alive: black
dead: white
grid: {color: "#c0c0c0"}
palette:
  tint1: "#3c9cf044"
  tint2: "#ff780040"
  tint3: "#00ff002d"
  tint4: "#ff00ff2d"
  tint5: "#ffff003f"
  tint6: "#4040ff38"
