# Black squares on white, with a grid where there is room for one.
shape: square
