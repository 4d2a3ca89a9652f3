groups-for-size-and-no-less-one:
  title: 1 + mρ for the design effect
  feedback: >
    You used the number of groups. What counts is how many *other* observations each one is correlated with, and those
    are all in its own group.
design-effect-for-its-root:
  title: Design effect for its square root
  feedback: The design effect multiplies a *variance*. A standard error is on the scale of the outcome, not of its square.
root-for-design-effect:
  title: Square root of the design effect for a sample size
  feedback: >
    The square root belongs to standard errors. A variance is inversely proportional to the sample size, so sample sizes
    scale with the design effect itself.
design-effect-wrong-way:
  title: Design effect applied the wrong way
  feedback: You divided where you should multiply. Randomising whole groups costs precision, and never buys it.
design-effect-left-out:
  title: Design effect left out
  feedback: This would do for independent observations. The members of a group partly repeat each other's information.
groups-rounded-down:
  title: Number of groups rounded down
  feedback: You rounded down, which leaves the trial just short of the precision that it needs.
both-arms-for-one:
  title: Both arms counted for one
  feedback: This is the number for the whole trial. The question asks about one arm.
se-ratio-read-as-icc:
  title: Large ratio of standard errors read as a large ICC
  feedback: >
    The ratio of the standard errors measures the design effect, and that depends on the size of the groups as well as
    on the ICC. Work it out for both studies.
larger-groups-always-suffice:
  title: Larger groups thought to make up for too few
  feedback: >
    More members average away the noise, but not the group's offset. See what becomes of the number of groups needed
    as $n$ grows without limit.
noise-not-averaged:
  title: Noise not averaged over a group's rows
  feedback: This treats a group's mean as if it were a single row. Its offset does not average away, but its noise does.
one-mean-for-difference:
  title: The 2 dropped from the variance of a difference
  feedback: A difference has two uncertain terms. When they are independent their variances add, although the terms subtract.
offset-left-in-contrast:
  title: τ² left in a within-group contrast
  feedback: >
    You kept the between-group variance. Write out the difference of two rows of one group, and see what becomes of the
    offset that they share.
sd-for-se:
  title: Standard deviation for a standard error
  feedback: >
    A standard deviation describes how single observations vary. A standard error describes how an *estimate* would
    vary from one study to the next.
ols-always-too-small:
  title: OLS standard errors thought always too small
  feedback: >
    Ignoring clustering does not always err in one direction. Ask whether, in this comparison, a group's offset is
    counted many times, is counted once, or cancels.
ols-estimate-thought-biased:
  title: OLS estimate thought biased by clustering
  feedback: >
    The offsets average zero and are unrelated to the predictors, so they push the estimate up as often as down.
    Correlated errors do not bias a least squares coefficient.
mixed-model-always-more-precise:
  title: Mixed model thought always to improve the estimate
  feedback: >
    With equal groups and no covariates, both methods weight every row alike. Compare the two estimates, and then the two
    standard errors.
larger-sigma-cancels:
  title: Larger residual SD thought to cancel the larger N
  feedback: >
    OLS does put the variance between groups into its residual variance. But it then divides all of that by the number of
    *rows*, though the offsets average out only over the number of *groups*.
smaller-p-trusted:
  title: Method chosen by its p-value
  feedback: A standard error is not better for being smaller. Choose the model that matches how the data were collected.
t-above-one-significant:
  title: An estimate larger than its SE called significant
  feedback: >
    Chance alone puts an estimate more than one standard error from zero about a third of the time. Compare $|t|$ with
    the cut-off.
no-evidence-as-no-effect:
  title: No evidence read as no effect
  feedback: A test can fail to detect an effect, but it cannot show that there is none. Think of what the interval includes.
effect-read-within-groups:
  title: Effect of a cluster trial read as within groups
  feedback: Whole groups were randomised, so no group holds both arms. The comparison is between different groups.
effect-for-arm-mean:
  title: Coefficient read as the mean of an arm
  feedback: The coefficient of a factor is a *difference* from the reference level, whose mean is the intercept.
t-upside-down:
  title: Standard error divided by the estimate
  feedback: The ratio is upside down. It should count how many standard errors the estimate lies from zero.
z-for-t:
  title: Normal distribution used with few groups
  feedback: >
    You used the normal distribution, whose cut-off of 1.96 is right when the standard error is known. Here it is
    estimated from a few groups, which calls for the heavier tails of $t$.
rows-for-degrees-of-freedom:
  title: N − p degrees of freedom
  feedback: >
    You counted degrees of freedom from the rows, as OLS does. A predictor that is constant within each group is judged
    against the variation between groups, so count those.
one-mean-in-degrees-of-freedom:
  title: m − 1 degrees of freedom for two arms
  feedback: One degree of freedom is lost for each mean that is estimated from the groups. How many means are there?
one-tail-for-two:
  title: One tail for two
  feedback: This uses one tail of the distribution. A two-sided test or interval shares its error between both.
normality-as-gauss-markov:
  title: Normality counted as a Gauss-Markov condition
  feedback: The theorem speaks only of means, variances and covariances. Normality is what makes $t$ tests exact.
clustering-as-unequal-variance:
  title: Clustering read as unequal variances
  feedback: Under a random intercept every row has the same variance, $\tau^2 + \sigma^2$. Look off the diagonal.
reml-thought-unlike-ols:
  title: REML thought to differ from OLS at τ² = 0
  feedback: You divided by the number of rows. That is what ML does, and REML allows for the coefficients that were estimated.
reml-for-ml:
  title: REML for ML
  feedback: This allows for the estimated fixed effects, as REML does. ML treats them as if they had been known.
non-rejections-counted:
  title: Non-rejections counted
  feedback: This is the share of trials that do *not* reject. A false positive has a p-value below the level of the test.
percentage-for-proportion:
  title: Percentage for a proportion
  feedback: You returned a percentage. The question asks for a proportion, between 0 and 1.
