id: code-refit-after-centring
title: Refit after centring, and confirm the transform
skills: [F5, F2, F1]
given:
  start:    {from: 44, to: 56}
  tau00:    {from: 22, to: 28}
  tau11:    {from: 1.6, to: 2, step: 0.1}
  link:     [-0.7, -0.65, 0.2, 0.3]
  patients: {from: 20, to: 24}
  c:        [2, 3]
let:
  tau01: link * sqrt(tau00 * tau11)
  A: [[1, c], [0, 1]]
  backwards: [[1, -c], [0, 1]]
  change: centred.tau00 - fit.tau00
data:
  rehab:
    formula: score ~ month + (month | patient)
    groups: {patient: patients}
    columns:
      month: {values: [0, 1, 2, 3, 4]}
    fixed: [start, 4]
    random: {patient: [[tau00, tau01], [tau01, tau11]]}
    residual_variance: 3
    decimals: 1
fits:
  fit: score ~ month + (month | patient)
  centred: score ~ I(month - {{ c }}) + (I(month - {{ c }}) | patient)
require:
  - abs(change) > 1
tables:
  first_rows: {data: rehab, head: 6}
text: |
  After a knee replacement, {{ patients }} patients had their mobility scored at discharge (`month` 0) and in each of the next four
  months. The data have a row for each visit: the `patient`, the `month` and the `score` in points.

  {{ first_rows }}

  The model is a straight line in time, with a correlated random intercept and slope for each patient, fitted by REML. The
  surgeon would like its intercept to describe month {{ c }}.
parts:
  - id: refit
    kind: code
    points: 4
    ask: |
      Write a function `recentre(data, c)` that fits the model twice: with `month`, and with `month - c` in its place in both the
      fixed and the random part. Your `c` is {{ c }}. Return a dict (in R, a named list) of these, unrounded:

      - `before`, the 2 × 2 covariance matrix of the random intercept and slope in the first fit;
      - `after`, the same matrix in the second fit;
      - `intercept`, the fixed intercept of the second fit.

      Keep your program's default optimiser. In statsmodels, Powell and Nelder-Mead can stop well short of the best fit.
    function: recentre
    arguments: {data: rehab, c: c}
    hidden: 1
    # Wide enough for most fits by statsmodels' Powell optimiser. With so few patients, ML is further off.
    returns:
      before:    {key: fit.D, tolerance: {relative: 0.025, absolute: 0.05}}
      after:     {key: centred.D, tolerance: {relative: 0.025, absolute: 0.05}, weight: 2}
      intercept: {key: centred.intercept, tolerance: {coefficient: 'centred.se["(Intercept)"]'}}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml, centred: centred.ml}}
      slope-covariance-left-out: {instead: {fit: fit.diagonal, centred: centred.diagonal}}
      centre-sign: {returns: {after: backwards @ fit.D @ t(backwards), intercept: fit.intercept - c * fit.fixed.month}}
      intercept-read-at-zero: {returns: {intercept: fit.intercept}}
      scaled-variance: {returns: {before: fit.D / fit.sigma2, after: centred.D / centred.sigma2}}
      random-part-not-centred:
        returns: {after: fit.D}
        example: |
          import statsmodels.formula.api as smf
          def recentre(data, c):
              fit = smf.mixedlm("score ~ t", data.assign(t=data.month - c), groups="patient", re_formula="~month").fit()
              return {"before": fit.cov_re, "after": fit.cov_re, "intercept": fit.fe_params["Intercept"]}
    hints:
      - Make a new column that holds `month - c`, and use it wherever the first model uses `month`.
      - The matrix is `fit.cov_re` in statsmodels, with `re_formula` for the slope, and `VarCorr(fit)$patient` in lme4.
      - Check your result with $\tau_{01}^* = \tau_{01} + c\,\tau_{11}$.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def recentre(data, c):
            # data is a pandas DataFrame with the columns patient, month and score.
            return {"before": None, "after": None, "intercept": None}
      r: |
        library(lme4)

        recentre <- function(data, c) {
          # data is a data frame with the columns patient, month and score.
          list(before = NA, after = NA, intercept = NA)
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def recentre(data, c):
            def fit(origin):
                shifted = data.assign(time=data["month"] - origin)
                return smf.mixedlm("score ~ time", shifted, groups="patient", re_formula="~time").fit()

            first, second = fit(0), fit(c)
            return {"before": first.cov_re, "after": second.cov_re, "intercept": second.fe_params["Intercept"]}
      r: |
        library(lme4)

        recentre <- function(data, c) {
          fit <- function(origin) lmer(score ~ time + (time | patient), transform(data, time = month - origin))
          first <- fit(0)
          second <- fit(c)
          list(before = VarCorr(first)$patient, after = VarCorr(second)$patient, intercept = fixef(second)[[1]])
        }
  - id: meaning
    kind: choice
    ask: Compare the two intercept variances on your own data. What does the comparison show?
    options:
      - text: The same lines are further apart at month {{ c }} than at discharge.
        right: change > 0
        feedback: &compare Run your function, and compare the top left entries of the two matrices.
      - text: The same lines are closer together at month {{ c }} than at discharge.
        right: change < 0
        feedback: *compare
      - {text: Centring has changed the patients' lines and made them more variable., mistake: groups-became-more-variable}
      - {text: Centring has changed the patients' lines and made them less variable., mistake: groups-became-more-variable}
      - text: The fit with the smaller intercept variance describes the data better.
        feedback: Compare the log-likelihoods of the two fits, and their residual variances.
    hints:
      - Each intercept variance is the spread of the patients' lines at one time. Which time?
mistakes:
  random-part-not-centred:
    title: Only the fixed part centred
    feedback: Your second matrix still describes month 0. The random part needs the centred time too.
solution: |
  On your data the two fits give

  $$\hat D = {{ fit.D | 2 }}, \qquad \hat D^* = {{ centred.D | 2 }}.$$

  The second follows from the first, since $b_0^* = b_0 + {{ c }}\,b_1$:

  $$\begin{aligned}
  \tau_{00}^* &= \tau_{00} + {{ 2 * c }}\,\tau_{01} + {{ c^2 }}\,\tau_{11}
    = {{ fit.tau00 | 3 }} {{ 2 * c * fit.tau01 | 3 | signed }} + {{ c^2 * fit.tau11 | 3 }} = {{ (A @ fit.D @ t(A))[1, 1] | 2 }}, \\
  \tau_{01}^* &= \tau_{01} + {{ c }}\,\tau_{11} = {{ fit.tau01 | 3 }} + {{ c * fit.tau11 | 3 }} = {{ (A @ fit.D @ t(A))[1, 2] | 2 }}.
  \end{aligned}$$

  The fixed intercept moves along the mean line, from {{ fit.intercept | 2 }} to {{ centred.intercept | 2 }} points. Both fits have the
  log-likelihood ${{ fit.loglik | 2 }}$ and the same fitted values. They are one model, whose lines are
  {{ "further apart" if change > 0 else "closer together" }} at month {{ c }} than at discharge.

  ```python
  import statsmodels.formula.api as smf

  def recentre(data, c):
      def fit(origin):
          shifted = data.assign(time=data["month"] - origin)
          return smf.mixedlm("score ~ time", shifted, groups="patient", re_formula="~time").fit()

      first, second = fit(0), fit(c)
      return {"before": first.cov_re, "after": second.cov_re, "intercept": second.fe_params["Intercept"]}
  ```

  ```r
  library(lme4)

  recentre <- function(data, c) {
    fit <- function(origin) lmer(score ~ time + (time | patient), transform(data, time = month - origin))
    first <- fit(0)
    second <- fit(c)
    list(before = VarCorr(first)$patient, after = VarCorr(second)$patient, intercept = fixef(second)[[1]])
  }
  ```
