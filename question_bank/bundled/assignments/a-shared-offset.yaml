id: a-shared-offset
title: A. The shared offset
description: >
  Why the rows of one group are alike. Build data from a mean, an offset and noise, derive the covariance that follows,
  recognise it in a plot, and write the model for four programs.
items:
  - mean-offset-noise
  - read-a-spaghetti-plot
  - errors-of-one-sign
  - derive-the-covariance
  - shared-offset-covariance
  - compound-symmetry
  - code-covariance-matrix
  - read-the-syntax
  - write-a-random-intercept
  - code-random-intercept
  - cell-means-interaction
