id: code-variance-components
title: Pull the variances and the ICC out of a fit
skills: [B2, B1]
given:
  between: {from: 30, to: 46}
  within:  {from: 7, to: 11, step: 0.5}
  slope:   {from: 1.5, to: 2.5, step: 0.1}
  m:       {from: 10, to: 14}
data:
  concrete:
    formula: strength ~ days + (1 | batch)
    groups: {batch: m}
    rows: {from: 6, to: 12}
    columns:
      days: {from: 3, to: 10, decimals: 0}
    fixed: [18, slope]
    random: {batch: between}
    residual_variance: within
    decimals: 1
fits:
  fit: strength ~ days + (1 | batch)
  empty: {formula: strength ~ 1 + (1 | batch), wrong: true}
require:
  # Below this, statsmodels' method="lbfgs", which its manual shows, steps onto the boundary and returns nonsense.
  - fit.icc > 0.5
tables:
  first_rows: {data: concrete, head: 4}
text: |
  A plant casts test cubes from each of {{ m }} batches of concrete, and crushes them at different ages. The data have a row for
  each cube: its `batch`, its age in `days`, and its `strength` in MPa. The batches have different numbers of cubes.

  {{ first_rows }}

  The engineer wants to know how much of the variation among cubes of the same age comes from the batches.
parts:
  - id: components
    kind: code
    points: 4
    ask: |
      Write a function `components(data)` that fits a straight line in `days` with a random intercept for `batch`, by REML. It
      returns a dict (in R, a named list) of three unrounded numbers:

      - `between`, the variance between batches;
      - `within`, the residual variance;
      - `icc`, the intraclass correlation.
    function: components
    arguments: {data: concrete}
    returns:
      between: {key: fit.tau2, tolerance: {variance: fit.sigma2}}
      within:  {key: fit.sigma2, tolerance: residual-variance}
      icc:     {key: fit.icc, tolerance: icc, weight: 2}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml}}
      icc-before-fixed-effects: {instead: {fit: empty}}
      scaled-variance:
        returns:
          between: fit.tau2 / fit.sigma2
          icc: fit.tau2 / fit.sigma2 / (fit.tau2 / fit.sigma2 + fit.sigma2)
        example: |
          import statsmodels.formula.api as smf
          def components(data):
              fit = smf.mixedlm("strength ~ days", data, groups="batch").fit()
              between = fit.params["batch Var"]
              return {"between": between, "within": fit.scale, "icc": between / (between + fit.scale)}
      sds-for-variances:
        - returns: {between: fit.tau, within: fit.sigma, icc: fit.tau / (fit.tau + fit.sigma)}
        - returns: {within: fit.sigma, icc: fit.tau2 / (fit.tau2 + fit.sigma)}
      variance-ratio: {returns: {icc: fit.tau2 / fit.sigma2}}
      within-share: {returns: {icc: 1 - fit.icc}}
    hints:
      - Fit the model and print its summary first, so that you know which numbers you are looking for.
      - statsmodels keeps the two variances in `cov_re` and `scale`. In lme4, `as.data.frame(VarCorr(fit))` has both, under `vcov`.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def components(data):
            # data is a pandas DataFrame with the columns batch, days and strength.
            return {"between": None, "within": None, "icc": None}
      r: |
        library(lme4)

        components <- function(data) {
          # data is a data frame with the columns batch, days and strength.
          list(between = NA, within = NA, icc = NA)
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def components(data):
            fit = smf.mixedlm("strength ~ days", data, groups="batch").fit()
            between, within = fit.cov_re.iloc[0, 0], fit.scale
            return {"between": between, "within": within, "icc": between / (between + within)}
      r: |
        library(lme4)

        components <- function(data) {
          fit <- lmer(strength ~ days + (1 | batch), data)
          variances <- as.data.frame(VarCorr(fit))$vcov
          list(between = variances[1], within = variances[2], icc = variances[1] / sum(variances))
        }
solution: |
  ```python
  import statsmodels.formula.api as smf

  def components(data):
      fit = smf.mixedlm("strength ~ days", data, groups="batch").fit()
      between, within = fit.cov_re.iloc[0, 0], fit.scale
      return {"between": between, "within": within, "icc": between / (between + within)}
  ```

  ```r
  library(lme4)

  components <- function(data) {
    fit <- lmer(strength ~ days + (1 | batch), data)
    variances <- as.data.frame(VarCorr(fit))$vcov
    list(between = variances[1], within = variances[2], icc = variances[1] / sum(variances))
  }
  ```

  On your data, $\hat\tau^2 = {{ fit.tau2 | 3 }}$ and $\hat\sigma^2 = {{ fit.sigma2 | 3 }}$, so the ICC is {{ fit.icc | 3 }}. Among cubes
  of the same age, about {{ 100 * fit.icc | 0 }}% of the variance lies between batches.

  Two numbers are easy to pick up by mistake. statsmodels' `params["batch Var"]` is
  $\hat\tau^2 / \hat\sigma^2 = {{ fit.tau2 / fit.sigma2 | 3 }}$, and R's `sigma(fit)` is the standard deviation, {{ fit.sigma | 3 }}.
