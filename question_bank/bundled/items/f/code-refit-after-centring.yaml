id: code-refit-after-centring
title: Refit after centring, and confirm the transform
skills: [F5, F2, F1]
given:
  start: {from: 4.2, to: 5, step: 0.1}
  tau00: {from: 0.09, to: 0.12, step: 0.01}
  tau11: {from: 0.024, to: 0.03, step: 0.002}
  link:  [-0.5, -0.45, -0.4, -0.35]
  mice:  {from: 10, to: 12}
  c:     [1, 2]
let:
  tau01: link * sqrt(tau00 * tau11)
  A: [[1, c], [0, 1]]
  backwards: [[1, -c], [0, 1]]
  change: centred.tau00 - fit.tau00
data:
  tumours:
    formula: log_volume ~ week + (week | mouse)
    groups: {mouse: mice}
    columns:
      week: {values: [0, 1, 2, 3, 4, 5, 6, 7]}
    fixed: [start, 0.3]
    random: {mouse: [[tau00, tau01], [tau01, tau11]]}
    residual_variance: 0.035
    decimals: 2
fits:
  fit: log_volume ~ week + (week | mouse)
  centred: log_volume ~ I(week - {{ c }}) + (I(week - {{ c }}) | mouse)
require:
  - abs(change) > 0.002
tables:
  first_rows: {data: tumours, head: 6}
text: |
  A laboratory measured a tumour in each of {{ mice }} mice at enrolment (`week` 0) and in each of the next seven weeks. The data
  have a row for each measurement: the `mouse`, the `week` and the `log_volume`, which is the natural logarithm of the volume in mm³.

  {{ first_rows }}

  The model is a straight line in time, with a correlated random intercept and slope for each mouse, fitted by REML. The
  investigator would like its intercept to describe week {{ c }}.
parts:
  - id: refit
    kind: code
    points: 4
    ask: |
      Write a function `recentre(data, c)` that fits the model twice: with `week`, and with `week - c` in its place in both the
      fixed and the random part. Your `c` is {{ c }}. Return a dict (in R, a named list) of these, unrounded:

      - `before`, the 2 × 2 covariance matrix of the random intercept and slope in the first fit;
      - `after`, the same matrix in the second fit;
      - `intercept`, the fixed intercept of the second fit.

      If your program warns that a fit did not converge, allow it more iterations or use its default optimiser.
    function: recentre
    arguments: {data: tumours, c: c}
    hidden: 1
    # With so few mice, ML is at least 8% below REML. The outcome's scale puts the log-likelihood near 0, where the relative
    # stopping rule of statsmodels' Powell optimiser is tight, and D is near σ²I, where Nelder-Mead starts.
    returns:
      before:    {key: fit.D, tolerance: {relative: 0.04, absolute: 0.0015}}
      after:     {key: centred.D, tolerance: {relative: 0.04, absolute: 0.0015}, weight: 2}
      intercept: {key: centred.intercept, tolerance: {coefficient: 'centred.se["(Intercept)"]'}}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml, centred: centred.ml}}
      slope-covariance-left-out: {instead: {fit: fit.diagonal, centred: centred.diagonal}}
      centre-sign: {returns: {after: backwards @ fit.D @ t(backwards), intercept: fit.intercept - c * fit.fixed.week}}
      intercept-read-at-zero: {returns: {intercept: fit.intercept}}
      scaled-variance: {returns: {before: fit.D / fit.sigma2, after: centred.D / centred.sigma2}}
      random-part-not-centred:
        returns: {after: fit.D}
        example: |
          import statsmodels.formula.api as smf
          def recentre(data, c):
              fit = smf.mixedlm("log_volume ~ t", data.assign(t=data.week - c), groups="mouse", re_formula="~week").fit()
              return {"before": fit.cov_re, "after": fit.cov_re, "intercept": fit.fe_params["Intercept"]}
    hints:
      - Make a new column that holds `week - c`, and use it wherever the first model uses `week`.
      - The matrix is `fit.cov_re` in statsmodels, with `re_formula` for the slope, and `VarCorr(fit)$mouse` in lme4.
      - Check your result with $\tau_{01}^* = \tau_{01} + c\,\tau_{11}$.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def recentre(data, c):
            # data is a pandas DataFrame with the columns mouse, week and log_volume.
            return {"before": None, "after": None, "intercept": None}
      r: |
        library(lme4)

        recentre <- function(data, c) {
          # data is a data frame with the columns mouse, week and log_volume.
          list(before = NA, after = NA, intercept = NA)
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def recentre(data, c):
            def fit(origin):
                shifted = data.assign(time=data["week"] - origin)
                return smf.mixedlm("log_volume ~ time", shifted, groups="mouse", re_formula="~time").fit()

            first, second = fit(0), fit(c)
            return {"before": first.cov_re, "after": second.cov_re, "intercept": second.fe_params["Intercept"]}
      r: |
        library(lme4)

        recentre <- function(data, c) {
          fit <- function(origin) lmer(log_volume ~ time + (time | mouse), transform(data, time = week - origin))
          first <- fit(0)
          second <- fit(c)
          list(before = VarCorr(first)$mouse, after = VarCorr(second)$mouse, intercept = fixef(second)[[1]])
        }
  - id: meaning
    kind: choice
    ask: Compare the two intercept variances on your own data. What does the comparison show?
    options:
      - text: The same lines are further apart at week {{ c }} than at enrolment.
        right: change > 0
        feedback: &compare Run your function, and compare the top left entries of the two matrices.
      - text: The same lines are closer together at week {{ c }} than at enrolment.
        right: change < 0
        feedback: *compare
      - {text: Centring has changed the tumours' lines and made them more variable., mistake: groups-became-more-variable}
      - {text: Centring has changed the tumours' lines and made them less variable., mistake: groups-became-more-variable}
      - text: The fit with the smaller intercept variance describes the data better.
        feedback: Compare the log-likelihoods of the two fits, and their residual variances.
    hints:
      - Each intercept variance is the spread of the tumours' lines at one time. Which time?
mistakes:
  random-part-not-centred:
    title: Only the fixed part centred
    feedback: Your second matrix still describes week 0. The random part needs the centred time too.
solution: |
  On your data the two fits give

  $$\hat D = {{ fit.D | 4 }}, \qquad \hat D^* = {{ centred.D | 4 }}.$$

  The second follows from the first, since $b_0^* = b_0 + {{ c }}\,b_1$:

  $$\begin{aligned}
  \tau_{00}^* &= \tau_{00} + {{ 2 * c }}\,\tau_{01} + {{ c^2 }}\,\tau_{11}
    = {{ fit.tau00 | 4 }} {{ 2 * c * fit.tau01 | 4 | signed }} + {{ c^2 * fit.tau11 | 4 }} = {{ (A @ fit.D @ t(A))[1, 1] | 4 }}, \\
  \tau_{01}^* &= \tau_{01} + {{ c }}\,\tau_{11} = {{ fit.tau01 | 4 }} + {{ c * fit.tau11 | 4 }} = {{ (A @ fit.D @ t(A))[1, 2] | 4 }}.
  \end{aligned}$$

  The fixed intercept moves along the mean line, from {{ fit.intercept | 2 }} to {{ centred.intercept | 2 }}. Both fits have the
  log-likelihood ${{ fit.loglik | 2 }}$ and the same fitted values. They are one model, whose lines are
  {{ "further apart" if change > 0 else "closer together" }} at week {{ c }} than at enrolment.

  ```python
  import statsmodels.formula.api as smf

  def recentre(data, c):
      def fit(origin):
          shifted = data.assign(time=data["week"] - origin)
          return smf.mixedlm("log_volume ~ time", shifted, groups="mouse", re_formula="~time").fit()

      first, second = fit(0), fit(c)
      return {"before": first.cov_re, "after": second.cov_re, "intercept": second.fe_params["Intercept"]}
  ```

  ```r
  library(lme4)

  recentre <- function(data, c) {
    fit <- function(origin) lmer(log_volume ~ time + (time | mouse), transform(data, time = week - origin))
    first <- fit(0)
    second <- fit(c)
    list(before = VarCorr(first)$mouse, after = VarCorr(second)$mouse, intercept = fixef(second)[[1]])
  }
  ```
