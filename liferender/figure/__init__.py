"""From a plan to pictures: frames of cells, their looks, marks and text, laid out once."""
