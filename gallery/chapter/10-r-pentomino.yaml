# The R-pentomino
pattern: r-pentomino
style: ../book.yml
output: 10-r-pentomino.png
