id: code-random-intercept
title: Fit a random-intercept model in code
skills: [A6]
given:
  start:   {from: 4, to: 6, step: 0.1}
  gain:    {from: 1.2, to: 2, step: 0.05}
  between: {from: 0.8, to: 1.6, step: 0.1}
  lambs:   {from: 14, to: 20}
data:
  flock:
    formula: weight ~ week + (1 | lamb)
    groups: {lamb: lambs}
    columns:
      week: {values: [1, 2, 3, 4, 5]}
      scale: {levels: [barn, field, yard], shares: [1, 1, 1]}
    fixed: [start, gain]
    random: {lamb: between}
    residual_variance: 0.3
    decimals: 1
fits:
  fit: weight ~ week + (1 | lamb)
  sloped: {formula: weight ~ week + (week | lamb), wrong: true}
  by_scale: {formula: weight ~ week + (1 | scale), wrong: true}
  flat: {formula: weight ~ 1 + (1 | lamb), wrong: true}
tables:
  first_rows: {data: flock, head: 6}
text: |
  A farm weighed {{ lambs }} lambs in each of their first five weeks. The data have a row for each weighing: the `lamb`, its age
  in weeks (`week`), which of three well-calibrated scales was used (`scale`), and its `weight` in kg.

  {{ first_rows }}

  Over these weeks, growth is close to a straight line. Some lambs are heavier than others throughout, but all gain weight at
  about the same rate.
parts:
  - id: fitting
    kind: code
    points: 3
    ask: |
      Write a function `fit_growth(data)` that fits the model which this describes, by REML, and returns the fitted model
      itself: the result of `.fit()` in statsmodels, or of `lmer` or `lme` in R. Leave the scales out of it.
    function: fit_growth
    arguments: {data: flock}
    returns:
      fit: {model: fit}
    mistakes:
      ml-for-reml:
        instead: {fit: fit.ml}
        example: |
          import statsmodels.formula.api as smf
          def fit_growth(data): return smf.mixedlm("weight ~ week", data, groups="lamb").fit(reml=False)
      grouping-factor-as-fixed:
        instead: {fit: fit.fixed_groups}
        example: |
          import statsmodels.formula.api as smf
          def fit_growth(data): return smf.ols("weight ~ week + C(lamb)", data).fit()
      ignored-clustering: {instead: {fit: fit.ols}}
      slope-for-random-intercept: {instead: {fit: sloped}}
      wrong-grouping-column: {instead: {fit: by_scale}}
      trend-left-out: {instead: {fit: flat}}
    hints:
      - The mean needs an intercept and a slope. Which column says which rows share an offset?
      - In Python, `smf.mixedlm` takes the fixed formula, the data and `groups`. In lme4, add a term `(1 | group)` to the formula.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def fit_growth(data):
            # data is a pandas DataFrame with the columns lamb, week, scale and weight.
            return None
      r: |
        library(lme4)

        fit_growth <- function(data) {
          # data is a data frame with the columns lamb, week, scale and weight.
          NULL
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def fit_growth(data):
            return smf.mixedlm("weight ~ week", data, groups="lamb").fit()
      r: |
        library(lme4)

        fit_growth <- function(data) {
          lmer(weight ~ week + (1 | lamb), data)
        }
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: This model treats every row as independent. Nothing in it lets the rows of a group share an offset.
  trend-left-out:
    title: Trend left out of the mean
    feedback: Your model's mean is the same in every week. A random intercept cannot describe growth, so the fixed part must.
solution: |
  One slope serves all the lambs, so `week` is a fixed effect. Each lamb has its own level, so `lamb` gets a random intercept.

  ```python
  import statsmodels.formula.api as smf

  def fit_growth(data):
      return smf.mixedlm("weight ~ week", data, groups="lamb").fit()
  ```

  ```r
  fit_growth <- function(data) lme4::lmer(weight ~ week + (1 | lamb), data)
  # or: nlme::lme(weight ~ week, random = ~ 1 | lamb, data = data)
  ```

  All three use REML unless told otherwise. On your data the lambs gain {{ fit.fixed.week | 2 }} kg a week. Their offsets have a
  standard deviation of {{ fit.tau | 2 }} kg, and the noise has one of {{ fit.sigma | 2 }} kg.
