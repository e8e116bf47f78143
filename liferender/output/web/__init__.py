"""The web pages: a player, a playground and an exercise. `page.py` puts each together as one file."""
