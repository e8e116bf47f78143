# White-hot cells that leave cooling embers.
shape: rounded
shape_size: 0.88
alive: "#fff3d1"
dead: "#120c16"
grid: false
trail:
  colors: ["#c2451a", "#9c2a2c", "#711a40", "#4a1545", "#2a1233", "#1b0f22", transparent]
  length: 42
palette:
  accent1: "#5cc8ff"
  accent2: "#ffb02e"
  accent3: "#7be495"
  accent4: "#ff6fae"
  accent5: "#2fe0d0"
  accent6: "#b69cff"
  tint1: "#2a8cff48"
  tint2: "#ff8a1a44"
  tint3: "#30c86040"
  tint4: "#ff3d8e40"
  tint5: "#10d8d044"
  tint6: "#8a5cff50"
