id: code-variance-over-time
title: Variances and a covariance from a random-slope fit
skills: [E1, E2]
given:
  start:  {from: 3.5, to: 5, step: 0.1}
  tau00:  {from: 0.08, to: 0.11, step: 0.01}
  tau01:  {from: 0.018, to: 0.024, step: 0.002}
  tau11:  {from: 0.03, to: 0.04, step: 0.005}
  snails: {from: 10, to: 12}
  early:  [1, 2, 3]
  late:   [4, 5, 6]
let:
  times: c(0, early, late)
  lines: fit.tau00 + 2 * times * fit.tau01 + times^2 * fit.tau11
  noise: fit.sigma2
  shared: fit.tau00 + (times[2] + times[3]) * fit.tau01 + times[2] * times[3] * fit.tau11
data:
  shells:
    formula: width ~ week + (week | snail)
    groups: {snail: snails}
    columns:
      week: {values: [0, 1, 2, 3, 4, 5, 6, 7]}
    fixed: [start, 0.7]
    random: {snail: [[tau00, tau01], [tau01, tau11]]}
    residual_variance: 0.035
    decimals: 2
fits:
  fit: width ~ week + (week | snail)
  parallel: {formula: width ~ week + (1 | snail), wrong: true}
tables:
  first_rows: {data: shells, head: 6}
text: |
  A biologist measured the shells of {{ snails }} snails at hatching (`week` 0) and in each of the next seven weeks. The data have
  a row for each measurement: the `snail`, the `week` and the shell's `width` in mm. Snails hatch at different sizes, and grow
  at different rates.

  {{ first_rows }}
parts:
  - id: spread
    kind: code
    points: 4
    ask: |
      Write a function `spread(data, times)`. It fits a straight line in `week` with a correlated random intercept and slope for
      each snail, by REML. `times` is a vector of three weeks (in Python, a numpy array); yours is {{ times }}. Return a dict (in
      R, a named list) of these estimates from the model, unrounded:

      - `variance`, the variance of a width at each of the three times;
      - `share`, the proportion of each of those variances that lies between snails;
      - `covariance`, the covariance of one snail's widths at the second and third of the times.

      If your program warns that a fit did not converge, allow it more iterations or use its default optimiser.
    function: spread
    arguments: {data: shells, times: times}
    hidden: 1
    vary: {times: ['c(3, 1, 2)']}
    # With so few snails, ML is at least 8% below REML. The outcome's scale puts the log-likelihood near 0, where the relative
    # stopping rule of statsmodels' Powell optimiser is tight, and D is near σ²I, where Nelder-Mead starts.
    returns:
      variance:   {key: lines + noise, tolerance: {relative: 0.05}, weight: 2}
      share:      {key: lines / (lines + noise), tolerance: {absolute: 0.012}}
      covariance: {key: shared, tolerance: {relative: 0.05}}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml}}
      slope-covariance-left-out: {instead: {fit: fit.diagonal}}
      random-slope-left-out: {instead: {lines: 'rep(parallel.tau2, 3)', noise: parallel.sigma2, shared: parallel.tau2}}
      two-dropped: {instead: {lines: fit.tau00 + times * fit.tau01 + times^2 * fit.tau11}}
      cross-term-dropped: {instead: {lines: fit.tau00 + times^2 * fit.tau11}}
      time-not-squared: {instead: {lines: fit.tau00 + 2 * times * fit.tau01 + times * fit.tau11}}
      variance-thought-constant: {instead: {lines: 'rep(fit.tau00, 3)'}}
      noise-variance-left-out: {returns: {variance: lines}}
      within-share:
        returns: {share: noise / (lines + noise)}
      noise-added-to-covariance:
        returns: {covariance: shared + noise}
        example: |
          import numpy as np, statsmodels.formula.api as smf
          def spread(data, times):
              fit = smf.mixedlm("width ~ week", data, groups="snail", re_formula="~week").fit()
              Z = np.column_stack([np.ones(3), times])
              V = Z @ fit.cov_re.to_numpy() @ Z.T + fit.scale
              return {"variance": V.diagonal(), "share": 1 - fit.scale / V.diagonal(), "covariance": V[1, 2]}
    hints:
      - statsmodels needs `re_formula="~week"`, and keeps $D$ in `cov_re`. In lme4, write `(week | snail)` and use `VarCorr(fit)$snail`.
      - Let $Z$ have a row $(1, t)$ for each time. What do the entries of $Z D Z^\top$ mean, and where does $\sigma^2$ belong?
    starter:
      python: |
        import numpy as np
        import statsmodels.formula.api as smf


        def spread(data, times):
            # data is a pandas DataFrame with the columns snail, week and width.
            return {"variance": None, "share": None, "covariance": None}
      r: |
        library(lme4)

        spread <- function(data, times) {
          # data is a data frame with the columns snail, week and width.
          list(variance = NA, share = NA, covariance = NA)
        }
    solution:
      python: |
        import numpy as np
        import statsmodels.formula.api as smf


        def spread(data, times):
            fit = smf.mixedlm("width ~ week", data, groups="snail", re_formula="~week").fit()
            Z = np.column_stack([np.ones(len(times)), times])
            between = Z @ fit.cov_re.to_numpy() @ Z.T
            variance = between.diagonal() + fit.scale
            return {"variance": variance, "share": between.diagonal() / variance, "covariance": between[1, 2]}
      r: |
        library(lme4)

        spread <- function(data, times) {
          fit <- lmer(width ~ week + (week | snail), data)
          Z <- cbind(1, times)
          between <- Z %*% VarCorr(fit)$snail %*% t(Z)
          variance <- diag(between) + sigma(fit)^2
          list(variance = variance, share = diag(between) / variance, covariance = between[2, 3])
        }
mistakes:
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: You included the residual variance. Each visit has its own independent noise, which the other visit does not share.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      This allows only for the spread of the subjects' own lines. A measurement does not lie exactly on its line, so it varies
      more than they do.
  within-share:
    title: Within-group share for the ICC
    feedback: Your `share` is that of the noise around each snail's line. The question asks for the share of the lines themselves.
solution: |
  On your data $\hat D = {{ fit.D | 4 }}$ and $\hat\sigma^2 = {{ noise | 4 }}$. With a row $(1, t)$ in $Z$ for each time,
  $Z \hat D Z^\top$ holds the variances and covariances of the snails' own lines. The noise adds to its diagonal only.

  | Week | Between snails | Variance of a width | Share |
  |--:|--:|--:|--:|
  | 0 | {{ lines[1] | 3 }} | {{ lines[1] + noise | 3 }} | {{ lines[1] / (lines[1] + noise) | 3 }} |
  | {{ early }} | {{ lines[2] | 3 }} | {{ lines[2] + noise | 3 }} | {{ lines[2] / (lines[2] + noise) | 3 }} |
  | {{ late }} | {{ lines[3] | 3 }} | {{ lines[3] + noise | 3 }} | {{ lines[3] / (lines[3] + noise) | 3 }} |

  The covariance of weeks {{ early }} and {{ late }} is {{ shared | 3 }}. With a random slope there is no single ICC, because the
  share depends on the time.

  ```python
  import numpy as np
  import statsmodels.formula.api as smf

  def spread(data, times):
      fit = smf.mixedlm("width ~ week", data, groups="snail", re_formula="~week").fit()
      Z = np.column_stack([np.ones(len(times)), times])
      between = Z @ fit.cov_re.to_numpy() @ Z.T
      variance = between.diagonal() + fit.scale
      return {"variance": variance, "share": between.diagonal() / variance, "covariance": between[1, 2]}
  ```

  ```r
  spread <- function(data, times) {
    fit <- lme4::lmer(width ~ week + (week | snail), data)
    Z <- cbind(1, times)
    between <- Z %*% lme4::VarCorr(fit)$snail %*% t(Z)
    variance <- diag(between) + sigma(fit)^2
    list(variance = variance, share = diag(between) / variance, covariance = between[2, 3])
  }
  ```
