id: code-cluster-trial
title: Analyse a cluster-randomised trial in code
skills: [B2, C5]
given:
  icc:      {from: 0.78, to: 0.8, step: 0.01}
  sigma2:   {from: 3, to: 6, step: 0.25}
  baseline: {from: 40, to: 60}
  benefit:  {from: 2, to: 6, step: 0.5}
data:
  trial:
    formula: y ~ arm + (1 | centre)
    groups: {centre: 8}
    rows: 12
    columns:
      arm: {levels: [control, treated], per: centre}
    fixed: [baseline, benefit]
    random: {centre: sigma2 * icc / (1 - icc)}
    residual_variance: sigma2
fits:
  fit: y ~ arm + (1 | centre)
require:
  # Below this, statsmodels' method="lbfgs", which its manual shows, steps onto the boundary and returns nonsense.
  - fit.icc > 0.5
text: |
  A trial randomised 8 rehabilitation centres, each with 12 patients, to usual care or to a new exercise programme.
  Your data have a row for each patient: the mobility score `y`, the `arm` (`control` or `treated`, the same for a whole
  centre) and the `centre`.
parts:
  - id: analyse
    kind: code
    ask: |
      Write a function `analyse(data)` that fits a model with a fixed effect of `arm` and a random intercept for each
      centre, by REML. It returns a dict (in R, a named list) of:

      - `icc`, the intraclass correlation;
      - `effect`, the treated mean minus the control mean;
      - `se`, the standard error of that effect.

      Do not round them. Your function is run on your own data and on two hidden trials with the same columns.
    points: 5
    function: analyse
    arguments: {data: trial}
    returns:
      icc:    {key: fit.icc, tolerance: icc, weight: 2}
      effect: {key: fit.fixed.armtreated, tolerance: {coefficient: fit.se.armtreated}}
      se:     {key: fit.se.armtreated, also: [fit.se_hessian.armtreated], tolerance: se, weight: 2}
    mistakes:
      ignored-clustering:
        instead: {fit: fit.ols}
        returns: {icc: 0}
      ml-for-reml:
        - instead: {fit: fit.ml}
        # nlme's summary of an ML fit multiplies its standard errors by √(N / (N − p)).
        - instead: {fit: fit.ml}
          returns: {se: fit.se.armtreated * sqrt(96 / 94)}
      scaled-variance:
        returns: {icc: fit.tau2 / fit.sigma2 / (fit.tau2 / fit.sigma2 + fit.sigma2)}
      sds-for-variances:
        returns: {icc: fit.tau / (fit.tau + fit.sigma)}
      variance-ratio:
        returns: {icc: fit.tau2 / fit.sigma2}
      within-share:
        returns: {icc: 1 - fit.icc}
      arms-swapped:
        returns: {effect: -fit.fixed.armtreated}
      intercept-for-effect:
        returns: {effect: fit.intercept, se: 'fit.se["(Intercept)"]'}
      variance-for-se:
        returns: {se: fit.se.armtreated^2}
    hints:
      - In Python, look at `statsmodels.formula.api.mixedlm`; in R, at `lmer` in lme4.
      - The ICC is $\tau^2 / (\tau^2 + \sigma^2)$. statsmodels keeps $\tau^2$ in `cov_re` and $\sigma^2$ in `scale`;
        lme4 gives them by `VarCorr` and `sigma`.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def analyse(data):
            # data is a pandas DataFrame with the columns y, arm and centre.
            return {"icc": None, "effect": None, "se": None}
      r: |
        library(lme4)

        analyse <- function(data) {
          # data is a data frame with the columns y, arm and centre.
          list(icc = NA, effect = NA, se = NA)
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def analyse(data):
            fit = smf.mixedlm("y ~ arm", data, groups="centre").fit()
            between = fit.cov_re.iloc[0, 0]
            return {
                "icc": between / (between + fit.scale),
                "effect": fit.params["arm[T.treated]"],
                "se": fit.bse["arm[T.treated]"],
            }
      r: |
        library(lme4)

        analyse <- function(data) {
          fit <- lmer(y ~ arm + (1 | centre), data)
          between <- VarCorr(fit)$centre[1, 1]
          list(
            icc = between / (between + sigma(fit)^2),
            effect = fixef(fit)[["armtreated"]],
            se = sqrt(vcov(fit)[2, 2])
          )
        }
solution: |
  On your data the REML fit has $\hat\tau^2$ = {{ round(fit.tau2, 3) }} and $\hat\sigma^2$ = {{ round(fit.sigma2, 3) }},
  so the ICC is {{ round(fit.icc, 3) }}. The effect is {{ round(fit.fixed.armtreated, 3) }}, with a standard error of
  {{ round(fit.se.armtreated, 3) }}.

  Ordinary least squares gives the same effect, because the design is balanced, but a standard error of only
  {{ round(fit.ols.se.armtreated, 3) }}: it counts 96 independent patients where 8 centres were randomised.

  In Python:

  ```python
  import statsmodels.formula.api as smf

  def analyse(data):
      fit = smf.mixedlm("y ~ arm", data, groups="centre").fit()
      between = fit.cov_re.iloc[0, 0]
      term = "arm[T.treated]"
      return {"icc": between / (between + fit.scale), "effect": fit.params[term], "se": fit.bse[term]}
  ```

  In R:

  ```r
  library(lme4)

  analyse <- function(data) {
    fit <- lmer(y ~ arm + (1 | centre), data)
    between <- VarCorr(fit)[["centre"]][1, 1]
    list(icc = between / (between + sigma(fit)^2), effect = fixef(fit)[[2]], se = sqrt(vcov(fit)[2, 2]))
  }
  ```
