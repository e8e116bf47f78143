# Blue cells with amber trails, distinct under every common colour blindness.
# Live cells differ from their trails in lightness as well as in hue.
shape: rounded
shape_size: 0.86
alive: "#004488"
dead: "#ffffff"
grid: false
trail:
  colors: ["#edb84a", "#f8e2b0", "#fdf4e0", transparent]
  length: 20
