time-not-squared:
  title: t for t²
  feedback: A random slope reaches the outcome multiplied by the time, and a constant comes out of a variance squared.
variance-thought-constant:
  title: Variance thought constant in time
  feedback: >
    You used the spread of the lines at time 0 for another time. Lines with different slopes draw together or apart, so
    their spread depends on when you look.
slope-left-out-of-covariance:
  title: Random slope left out of the covariance
  feedback: Two visits share more than their subject's intercept. They share the slope too, and it counts for more as time passes.
one-cross-term:
  title: Only one of the two cross terms
  feedback: >
    Multiplying out two sums of two terms gives four covariances. The intercept at each visit pairs with the slope at the
    other, and you have only one of those two pairs.
slope-correlation-as-covariance:
  title: Intercept-slope correlation used as the covariance
  feedback: >
    You used the correlation of intercept and slope where their covariance is needed. A correlation has been divided by
    both standard deviations.
random-slope-left-out:
  title: No random slope
  feedback: These results come from a model in which all the lines are parallel. Let each subject have a slope of their own.
slope-covariance-left-out:
  title: Intercept and slope forced to be uncorrelated
  feedback: These results come from a model that fixes the covariance of intercept and slope at 0. Let the fit estimate it.
noise-rules-out-differences:
  title: Large σ² read as no subject differences
  feedback: >
    The two variances answer different questions. $\sigma^2$ says how far a visit strays from its subject's own level. It
    can make those levels hard to see, but it says nothing about how far apart they are.
more-subjects-for-more-visits:
  title: More subjects thought to replace more visits
  feedback: >
    More subjects would pin down the same variances and covariance more precisely. Would that help you to choose between
    models that agree on all of them exactly?
