"""Which generations a panel shows, and which part of the plane."""
