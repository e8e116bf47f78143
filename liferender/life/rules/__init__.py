"""Rule families, all behind the `Rule` interface in `base`."""
