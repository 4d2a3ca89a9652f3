id: f-centring
title: F. Centring
description: >
  An intercept describes the point where the predictors are 0. Move that point and follow what changes, choose it well, and
  read the intercepts of logistic and Poisson mixed models.
items:
  - move-the-origin
  - centring-variance
  - where-lines-are-closest
  - diagonal-is-not-invariant
  - code-refit-after-centring
  - choose-a-reference-point
  - code-group-mean-centring
  - centred-logit-intercept
  - read-a-logistic-fit
  - read-a-poisson-fit
  - code-logistic-groups
