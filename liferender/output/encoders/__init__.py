"""One module for each format: from pictures or cells to bytes."""
