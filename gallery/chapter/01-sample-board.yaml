# A board: each cell is alive (black) or dead (white)
pattern: sample.cells
view: 7x6
style: ../book.yml
output: [01-sample-board.png, 01-sample-board.pdf]
