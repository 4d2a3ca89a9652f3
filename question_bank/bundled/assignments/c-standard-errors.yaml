id: c-standard-errors
title: C. Design effect and standard errors
description: >
  What clustering costs, and what goes wrong when it is ignored. Work out design effects and sample sizes, see which way
  ordinary least squares errs, read and test an effect with few groups, and confirm it all by fitting and simulating.
items:
  - icc-and-design-effect
  - correct-a-standard-error
  - groups-needed-for-a-trial
  - copies-of-one-value
  - mean-or-change
  - which-way-ols-errs
  - gauss-markov-conditions
  - read-the-fixed-effects
  - ols-against-the-mixed-model
  - few-groups-t-or-z
  - code-cluster-trial
  - code-compare-standard-errors
  - code-simulate-false-positives
