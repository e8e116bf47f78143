"""From YAML or keyword arguments to a checked, immutable `SceneSpec`."""
