"""Surveys the run, and settles all that a scene left automatic: generations, views, sizes, durations."""
