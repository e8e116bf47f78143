"""What the kinds in `liferender/marks/` draw with. `board.py` is all that a board needs of them."""
