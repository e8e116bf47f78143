"""Cellular automata themselves: rules, engines and analysis. Needs only numpy."""
