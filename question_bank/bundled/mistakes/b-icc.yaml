icc-squared:
  title: ICC squared, as if it were r
  feedback: >
    You squared the ICC, as one squares $r$ to get a share of variance in regression. The ICC is a correlation and a
    share of variance at once, with no squaring.
between-variance-for-icc:
  title: Between-group variance judged alone
  feedback: >
    You went by the between-group variance alone. That depends on the units and on how variable the outcome is. The ICC
    compares it with the total.
icc-strength-misjudged:
  title: Strength of an ICC misjudged
  feedback: >
    ICCs are not judged as ordinary correlations are, because even a small one adds up over a large group. Check your
    ICC against the two cut-offs.
icc-as-steeper-lines:
  title: ICC read from the steepness of lines
  feedback: >
    A trend that all groups share belongs to the fixed effects. The ICC is about the variation around that trend, and
    does not change with its steepness.
icc-as-more-points:
  title: ICC read from the number of points
  feedback: >
    More observations estimate the ICC more precisely, but do not make it larger or smaller. Compare the spread of the
    group means with the spread inside a group.
icc-order-reversed:
  title: Spread within groups read as a high ICC
  feedback: >
    You ranked by the variation *within* groups. A high ICC means that the members of a group are alike, and that the
    groups are far apart.
icc-before-fixed-effects:
  title: ICC from a model without the fixed effects
  feedback: >
    This comes from a model that leaves out a predictor, so the variation that it explains is counted as random. The ICC
    is the correlation *after* the fixed effects of the model that you were asked to fit.
