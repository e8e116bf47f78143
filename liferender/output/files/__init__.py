"""Puts files in their places, and loses none of the user's."""
