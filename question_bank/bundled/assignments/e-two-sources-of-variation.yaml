id: e-two-sources-of-variation
title: E. Residual and random-effect variation
description: >
  What lasts from visit to visit, and what is new each time. Split measurements into their parts, find the variances and
  covariances that a random slope implies, and use residuals to see where a model fails.
items:
  - split-the-visits
  - noisy-or-different
  - variance-over-time
  - covariance-of-two-visits
  - variance-from-slope-output
  - read-the-residuals
  - too-few-visits
  - code-variance-over-time
