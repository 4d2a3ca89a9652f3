ignored-clustering:
  title: Ignored the clustering
  feedback: >-
    These are the results of ordinary least squares, which treats every row as independent. Rows from one group share
    that group's offset, so give each group a random intercept.
ml-for-reml:
  title: ML for REML
  feedback: >-
    You fitted by ML; the question asks for REML. ML makes no allowance for having estimated the fixed effects, so its
    variances are too small, most of all with few groups. statsmodels, lme4 and nlme use REML unless told otherwise.
scaled-variance:
  title: Took the group variance from statsmodels' params
  feedback: >-
    In statsmodels, the variance entry of `params` is $\tau^2 / \sigma^2$, not $\tau^2$. Take the variance between
    groups from `cov_re`, and the residual variance from `scale`.
same-for-all-data:
  title: The same numbers for all data
  feedback: >-
    Your function returned the same numbers whatever it was given. Work them out from its arguments, not from pasted
    values, a file or a variable made outside it.
arms-swapped:
  title: Difference taken the wrong way round
  feedback: >-
    Your effect has the wrong sign: it is control minus treated. A factor's coefficient is its level minus the reference
    level, so make `control` the reference.
intercept-for-effect:
  title: The intercept for the effect
  feedback: >-
    You read the intercept's row, which describes the mean of the reference level. The effect is in the row of the
    predictor.
variance-for-se:
  title: A variance for a standard error or SD
  feedback: >-
    This is the square of the standard error. The covariance matrix of the coefficients has variances on its diagonal,
    so take the square root.
