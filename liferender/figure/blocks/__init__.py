"""The blocks other than boards: text, legends, plots and diagrams of rules."""
