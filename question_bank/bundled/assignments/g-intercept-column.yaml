id: g-intercept-column
title: G. The intercept column
description: >
  What the column of ones does. Write design matrices by hand and in code, and follow a shift in the intercept through to
  counts, odds and probabilities.
items:
  - intercept-only-model
  - intercept-column
  - design-matrices-by-hand
  - code-design-matrices
  - shift-a-log-count
  - probabilities-move-unequally
