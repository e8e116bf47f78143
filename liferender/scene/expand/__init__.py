"""Turns `extends`, `vary`, `shots` and changes from outside into plain keys."""
