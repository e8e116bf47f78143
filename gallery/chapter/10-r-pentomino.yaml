# The R-pentomino
pattern: r-pentomino
style: textbook
output: 10-r-pentomino.png
