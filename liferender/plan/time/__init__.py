"""Which generations a panel shows, and when."""
