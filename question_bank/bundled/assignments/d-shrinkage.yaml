id: d-shrinkage
title: D. BLUP and shrinkage
description: >
  How a mixed model predicts each group. Shrink a mean by hand and in code, read shrinkage and caterpillar plots, use the
  matrix formula, and choose between fixed and random groups and between REML and ML.
items:
  - shrink-one-group
  - blup-unequal-groups
  - read-a-shrinkage-plot
  - read-a-caterpillar-plot
  - code-predict-group-means
  - blup-by-matrices
  - code-blup-by-matrices
  - fixed-or-random-groups
  - reml-against-ml
