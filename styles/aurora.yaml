# Glowing dots on a night sky, born pale green and ageing to blue.
shape: circle
shape_size: 0.86
alive: "#8fb8ff"
dead: "#0a1024"
grid: false
age:
  colors: ["#e4fff2", "#5df2b5", "#45d3e8", "#8fb8ff"]
  length: 12
trail:
  colors: ["#1d6f8c", "#283e8c", "#2a2166", "#171540", transparent]
  length: 28
