# Black cells of 14 pixels between grey lines of 2, in the manner of LifeWiki.
shape: square
cell_size: 16
alive: black
dead: white
grid: {color: "#c6c6c6", width: 2}
