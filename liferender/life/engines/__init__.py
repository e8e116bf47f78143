"""Ways to store and step the plane, all behind the `Universe` interface in `base`."""
