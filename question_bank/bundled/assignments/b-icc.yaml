id: b-icc
title: B. The intraclass correlation
description: >
  How much of the variance lies between groups. Work out the ICC from variances, from output and from your own fit, see
  it in a plot, and say what it does and does not mean.
items:
  - how-strong-is-the-clustering
  - compare-iccs
  - match-plots-to-iccs
  - icc-from-output
  - icc-from-your-data
  - icc-from-params
  - code-variance-components
