# Black squares on white, with a grid where there is room for one.
# It is read only when named, so it may say only what holds without it.
shape: square
