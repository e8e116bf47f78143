"""Rules that a scene writes out, as cases or as one formula.

`formula.py` and `cases.py` read text into terms, and `evaluation.py` works a term out for a whole board.
`foresight.py` tells what could happen without running. `rule.py` puts them together.
"""
