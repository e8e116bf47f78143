"""What a pattern does: its period, its spaceships, and when it settles."""
