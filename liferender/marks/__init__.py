"""The kinds of mark, a file for each. `KINDS` in `scene/marks.py` lists them, and nothing else knows them.

A file has the `KEYS` that its kind takes, a `read` that makes marks of an `Entry`, and a class that draws:
an `Overlay` gives items that lie over the cells, and a `CellMark` changes how cells look.
"""
