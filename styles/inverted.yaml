# A layer: swaps the live and dead colours.
invert: true
