"""The keys that several parts of a scene share, and the table of all of them."""
