# White-hot cells that leave cooling embers.
shape: rounded
shape_size: 0.88
alive: "#fff3d1"
dead: "#120c16"
grid: false
trail:
  colors: ["#f08a24", "#c2391f", "#7d1d3f", "#4a1545", "#2a1233", "#1b0f22", transparent]
  length: 42
