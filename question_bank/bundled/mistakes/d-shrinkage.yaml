distance-for-fraction:
  title: Distance moved for the fraction shrunk
  feedback: >
    You went by how far each mean moves. A mean that starts far out can move a long way and still lose only a small
    *fraction* of its deviation.
fraction-for-distance:
  title: Fraction shrunk for the distance moved
  feedback: >
    This group loses the largest *fraction* of its deviation. The distance that it moves also depends on how far out it
    began.
extreme-groups-shrink-more:
  title: Extreme groups thought to shrink by a larger fraction
  feedback: >
    You went by how far each raw mean is from the overall mean. That does not enter the weight, which reflects only how
    precisely the group's mean is measured.
prior-for-conditional-variance:
  title: τ² for the conditional variance
  feedback: This is how uncertain an offset is before any of the group's data are seen. The data remove part of that uncertainty.
raw-mean-variance-for-conditional:
  title: σ²/n for the conditional variance
  feedback: >
    This is how uncertain the group's raw mean is. The prediction also draws on what is known about groups in
    general, so it is more certain than that.
side-of-zero-for-interval:
  title: Prediction read without its interval
  feedback: One of your choices has its *point* on that side of zero, but an interval that includes zero.
wide-interval-as-large-group:
  title: Narrow and wide intervals confused
  feedback: Width is the thing to look at. But do more data leave more doubt about a group's offset, or less?
interval-as-spread-of-members:
  title: Interval of an offset read as the spread of members
  feedback: The interval shows the uncertainty about one group's offset. Its members scatter around that by $\sigma$, which is not drawn.
ranking-taken-as-certain:
  title: Order of a caterpillar plot taken as certain
  feedback: The groups are sorted by their predictions, and neighbouring intervals overlap. Fresh data could well reorder them.
raw-outcome-for-residual:
  title: Raw y for y − Xβ̂
  feedback: >
    You used the outcomes themselves. Random effects describe how a group *departs* from the population, so first take
    away what the fixed effects predict.
only-intercept-subtracted:
  title: Only the intercept taken from y
  feedback: You took away the intercept alone. The population's mean also changes with time, so take away all of $X\hat\beta$.
v-not-inverted:
  title: V for its inverse
  feedback: You multiplied by $V$. The formula has $V^{-1}$, so that noisier data count for less.
d-left-out-of-blup:
  title: D left out of the BLUP
  feedback: You stopped at $Z^\top V^{-1}(y - X\hat\beta)$. There is one more matrix to multiply by.
random-effect-as-parameter:
  title: Predicting and estimating confused
  feedback: >
    Ask whether this quantity is a constant of the whole population, or was drawn afresh for each group. Constants are
    estimated, and random draws are predicted.
dummy-for-every-group:
  title: A dummy for every group, and an intercept
  feedback: With an intercept in the model, one group is the reference and needs no column of its own.
groups-cost-no-degrees-of-freedom:
  title: Group dummies left out of the degrees of freedom
  feedback: Every coefficient that is estimated costs a degree of freedom, and that includes the dummies for the groups.
fixed-groups-generalise:
  title: Fixed groups thought to describe new groups
  feedback: Dummies describe only the groups in the data. They say nothing about how groups vary in general.
random-groups-always-better:
  title: Random groups thought always right
  feedback: >
    A random intercept needs enough groups to estimate a variance, and offsets that are unrelated to the predictors. Check
    both against this study.
reml-likelihoods-compared:
  title: REML likelihoods compared across fixed effects
  feedback: >
    REML works with what is left of the data once the fixed effects are removed. Models with different fixed effects leave
    different things, so their REML likelihoods cannot be compared.
noise-left-in-group-means:
  title: Variance of the group means taken for τ²
  feedback: This is the whole variance of the group means. Part of it is the noise that each mean still holds.
