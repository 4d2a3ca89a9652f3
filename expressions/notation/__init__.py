"""Formulas as students write them: ASCII, R, Python, Unicode and LaTeX."""
