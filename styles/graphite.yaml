# Black stones and pencil-grey traces on graph paper; made for printing in grey.
shape: circle
shape_size: 0.86
alive: black
dead: white
grid: {color: "#dcdcdc", major: 5, major_color: "#a8a8a8"}
trail:
  colors: ["#b4b4b4", "#dedede", transparent]
  length: 10
