variance-ratio:
  title: Ratio of the variances for the ICC
  feedback: >
    You divided the between-group variance by the within-group variance. The ICC is a share of the *total*, so the
    denominator is the sum of the two, and the result can never pass 1.
within-share:
  title: Within-group share for the ICC
  feedback: >
    This is the share of the variance that lies *within* groups. The ICC is the share that lies between them, which is
    the part that two members of a group have in common.
sds-for-variances:
  title: Standard deviations for variances
  feedback: >
    You used standard deviations where variances are needed. Variances of independent parts add up, and standard
    deviations do not, so square them first.
icc-as-share-of-people:
  title: ICC read as a share of people
  feedback: The ICC counts variance, not people. Every member of a group carries the whole of that group's offset.
icc-as-share-of-effect:
  title: ICC read as a share of the effect
  feedback: >
    The ICC describes the variation that is left once the fixed effects are accounted for. It says nothing about how
    much of an effect is real.
groups-for-size:
  title: Number of groups for the group size
  feedback: >
    You used the number of groups. The design effect depends on the *size* of a group, because each observation is
    correlated with the others in its own group and with no one else.
size-for-size-less-one:
  title: n for n − 1 in the design effect
  feedback: >
    You counted each observation as correlated with itself. Only the *others* in its group count. As a check,
    groups of one must give a design effect of exactly 1.
size-times-icc:
  title: nρ for the design effect
  feedback: >
    You multiplied the group size by the ICC. As a check, an ICC of 0 must give a design effect of 1, not 0:
    independent observations still have their own variance.
size-for-design-effect:
  title: Group size for the design effect
  feedback: >
    This is $N/m$, the size of a group. The design effect is that large only when the ICC is 1, so that a whole group
    tells you no more than one of its members.
size-times-design-effect:
  title: N times the design effect
  feedback: Clustering costs information, so the effective sample size is smaller than $N$. Divide by the design effect.
groups-for-effective-size:
  title: Number of groups for the effective size
  feedback: The effective sample size falls to the number of groups only when the ICC is 1.
icc-for-weight:
  title: ICC for the shrinkage weight
  feedback: >
    This uses the ICC, which is the weight that a *single* observation would get. A mean of $n$ observations has noise
    variance $\sigma^2/n$, so it deserves more.
weight-reversed:
  title: 1 − λ for the weight
  feedback: >
    This uses $1 - \lambda$, the fraction that is shrunk away. The weight $\lambda$ is the fraction that is kept, and it
    grows with the size of the group.
no-shrinkage:
  title: No shrinkage
  feedback: >
    You took the group's own mean at face value. Part of its distance from the overall mean is noise, so the prediction
    keeps only the fraction $\lambda$ of that distance.
shrunk-towards-zero:
  title: Group mean shrunk towards zero
  feedback: >
    You multiplied the group's mean itself by the weight, which pulls it towards 0. What shrinks is its *deviation* from
    the overall mean.
offset-for-group-mean:
  title: Predicted offset for the predicted mean
  feedback: This is the predicted offset $\hat b$. The predicted mean of the group adds the overall mean to it.
raw-grand-mean:
  title: Raw grand mean for the model's mean
  feedback: >
    You used the mean of all the observations, which weights each group by its size. The members of a group are
    correlated, so a large group counts for less than that: the model weights each group's mean by its precision.
unweighted-mean:
  title: Plain average of the group means
  feedback: >
    You gave every group the same weight. The mean of a small group is less precise, so it should count for less.
large-groups-shrink-more:
  title: Large groups thought to shrink more
  feedback: >
    You have larger groups shrinking more. Shrinkage discounts the noise in a group's mean. Which holds more of that, the
    mean of a few observations or the mean of many?
variance-kept-for-left:
  title: τ²λ for the conditional variance
  feedback: >
    This is $\tau^2\lambda$, the part of the variance that the data explain. The uncertainty that is left is the rest.
cross-term-dropped:
  title: Covariance of intercept and slope left out
  feedback: >
    You left out the covariance of intercept and slope. The variance of a sum is the sum of the variances only when its
    terms are uncorrelated.
two-dropped:
  title: The 2 left off the covariance term
  feedback: >
    The covariance enters twice:
    $\operatorname{Var}(A + B) = \operatorname{Var}(A) + 2\operatorname{Cov}(A, B) + \operatorname{Var}(B)$.
centre-sign:
  title: Wrong sign of the centre
  feedback: >
    The sign of $c$ is reversed. The new predictor is $x - c$, but the new intercept is the height of the line at
    $x = c$, which is $b_0 + c\,b_1$.
centre-not-squared:
  title: c for c²
  feedback: 'A constant comes out of a variance squared: $\operatorname{Var}(c\,b_1) = c^2\operatorname{Var}(b_1)$.'
unchanged-by-centring:
  title: Intercept variance thought unchanged by centring
  feedback: >
    Centring leaves every group's line where it was, but the intercept is now read at another point on it. Lines with
    different slopes are spread differently there.
groups-became-more-variable:
  title: Centring thought to change the groups
  feedback: >
    Nothing about the groups has changed: the lines, the fitted values and the likelihood are the same. Only the point
    at which their spread is reported has moved.
intercept-in-first-row:
  title: Intercept given to the first row only
  feedback: >
    The intercept belongs to every observation, not just the first. Each row of $X$ builds one observation's linear
    predictor, so each row needs its own 1.
intercept-left-out:
  title: Intercept left out
  feedback: >
    The intercept is missing. It multiplies a column of ones, so that it is added to the linear predictor of every row.
differences-grow:
  title: Differences thought to grow with the intercept
  feedback: The same amount is added to both linear predictors, so it cancels from their difference.
multiplied-by-shift:
  title: Odds or count multiplied by δ
  feedback: >
    The shift is added to the *logarithm* of the odds. Adding on the log scale multiplies by the exponential of the
    shift, not by the shift itself.
shift-added-to-probability:
  title: Log-odds added to a probability
  feedback: >
    The shift is on the log-odds scale, so it cannot be added to a probability. Add it to the linear predictor, and
    only then convert.
probability-times-odds-ratio:
  title: Odds ratio applied to a probability
  feedback: >
    It is the *odds* that are multiplied by $e^\delta$. The probability moves by a smaller factor, which keeps it
    between 0 and 1.
odds-for-probability:
  title: Odds for the probability
  feedback: These are the odds. The probability is odds / (1 + odds).
variances-squared-again:
  title: A variance squared again
  feedback: You squared a value that is a variance already. Only a standard deviation needs squaring.
ratio-for-one-unit:
  title: Ratio for one unit used for several
  feedback: You started from the ratio for one unit of the predictor. Each further unit multiplies by that factor again.
