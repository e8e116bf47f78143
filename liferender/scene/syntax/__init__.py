"""YAML as text with places, and the forms in which values are typed."""
