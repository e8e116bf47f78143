# For video: dark, with text that can be read on a phone, and a safe margin.
extends: [dark, safe]
shape_size: 0.92 # so that cells can be counted where there is no grid
