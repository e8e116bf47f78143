"""Which part of the plane a panel shows."""
