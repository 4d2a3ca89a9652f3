id: code-variance-over-time
title: Variances and a covariance from a random-slope fit
skills: [E1, E2]
given:
  start:  {from: 14, to: 22}
  tau00:  {from: 8, to: 12, step: 0.5}
  tau01:  {from: 0.6, to: 1.2, step: 0.1}
  tau11:  {from: 0.9, to: 1.4, step: 0.1}
  pupils: {from: 20, to: 24}
  early:  [1, 2]
  late:   [3, 4]
let:
  times: c(0, early, late)
  lines: fit.tau00 + 2 * times * fit.tau01 + times^2 * fit.tau11
  noise: fit.sigma2
  shared: fit.tau00 + (times[2] + times[3]) * fit.tau01 + times[2] * times[3] * fit.tau11
data:
  reading:
    formula: score ~ term + (term | pupil)
    groups: {pupil: pupils}
    columns:
      term: {values: [0, 1, 2, 3, 4]}
    fixed: [start, 3]
    random: {pupil: [[tau00, tau01], [tau01, tau11]]}
    residual_variance: 2.5
    decimals: 1
fits:
  fit: score ~ term + (term | pupil)
  parallel: {formula: score ~ term + (1 | pupil), wrong: true}
tables:
  first_rows: {data: reading, head: 6}
text: |
  A school gave {{ pupils }} pupils a reading test on entry (`term` 0) and at the end of each of the next four terms. The data
  have a row for each test: the `pupil`, the `term` and the `score` in marks. Pupils start at different levels, and improve at
  different rates.

  {{ first_rows }}
parts:
  - id: spread
    kind: code
    points: 4
    ask: |
      Write a function `spread(data, times)`. It fits a straight line in `term` with a correlated random intercept and slope for
      each pupil, by REML. `times` is a vector of three terms (in Python, a numpy array); yours is {{ times }}. Return a dict (in
      R, a named list) of these estimates from the model, unrounded:

      - `variance`, the variance of a score at each of the three times;
      - `share`, the proportion of each of those variances that lies between pupils;
      - `covariance`, the covariance of one pupil's scores at the second and third of the times.

      Keep your program's default optimiser. In statsmodels, Powell and Nelder-Mead can stop well short of the best fit.
    function: spread
    arguments: {data: reading, times: times}
    hidden: 1
    vary: {times: ['c(early, 3, 4)']}
    # Wide enough for most fits by statsmodels' Powell optimiser. With so few pupils, ML is further off.
    returns:
      variance:   {key: lines + noise, tolerance: {relative: 0.025}, weight: 2}
      share:      {key: lines / (lines + noise), tolerance: {absolute: 0.005}}
      covariance: {key: shared, tolerance: {relative: 0.025}}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml}}
      slope-covariance-left-out: {instead: {fit: fit.diagonal}}
      random-slope-left-out: {instead: {lines: 'rep(parallel.tau2, 3)', noise: parallel.sigma2, shared: parallel.tau2}}
      two-dropped: {instead: {lines: fit.tau00 + times * fit.tau01 + times^2 * fit.tau11}}
      cross-term-dropped: {instead: {lines: fit.tau00 + times^2 * fit.tau11}}
      time-not-squared: {instead: {lines: fit.tau00 + 2 * times * fit.tau01 + times * fit.tau11}}
      variance-thought-constant: {instead: {lines: 'rep(fit.tau00, 3)'}}
      residual-variance-dropped: {returns: {variance: lines}}
      within-share:
        returns: {share: noise / (lines + noise)}
      noise-added-to-covariance:
        returns: {covariance: shared + noise}
        example: |
          import numpy as np, statsmodels.formula.api as smf
          def spread(data, times):
              fit = smf.mixedlm("score ~ term", data, groups="pupil", re_formula="~term").fit()
              Z = np.column_stack([np.ones(3), times])
              V = Z @ fit.cov_re.to_numpy() @ Z.T + fit.scale
              return {"variance": V.diagonal(), "share": 1 - fit.scale / V.diagonal(), "covariance": V[1, 2]}
    hints:
      - statsmodels needs `re_formula="~term"`, and keeps $D$ in `cov_re`. In lme4, write `(term | pupil)` and use `VarCorr(fit)$pupil`.
      - Let $Z$ have a row $(1, t)$ for each time. What do the entries of $Z D Z^\top$ mean, and where does $\sigma^2$ belong?
    starter:
      python: |
        import numpy as np
        import statsmodels.formula.api as smf


        def spread(data, times):
            # data is a pandas DataFrame with the columns pupil, term and score.
            return {"variance": None, "share": None, "covariance": None}
      r: |
        library(lme4)

        spread <- function(data, times) {
          # data is a data frame with the columns pupil, term and score.
          list(variance = NA, share = NA, covariance = NA)
        }
    solution:
      python: |
        import numpy as np
        import statsmodels.formula.api as smf


        def spread(data, times):
            fit = smf.mixedlm("score ~ term", data, groups="pupil", re_formula="~term").fit()
            Z = np.column_stack([np.ones(len(times)), times])
            between = Z @ fit.cov_re.to_numpy() @ Z.T
            variance = between.diagonal() + fit.scale
            return {"variance": variance, "share": between.diagonal() / variance, "covariance": between[1, 2]}
      r: |
        library(lme4)

        spread <- function(data, times) {
          fit <- lmer(score ~ term + (term | pupil), data)
          Z <- cbind(1, times)
          between <- Z %*% VarCorr(fit)$pupil %*% t(Z)
          variance <- diag(between) + sigma(fit)^2
          list(variance = variance, share = diag(between) / variance, covariance = between[2, 3])
        }
mistakes:
  within-share:
    title: Within-subject share for the share between subjects
    feedback: Your `share` is that of the noise around each pupil's line. The question asks for the share of the lines themselves.
solution: |
  On your data $\hat D = {{ fit.D | 3 }}$ and $\hat\sigma^2 = {{ noise | 3 }}$. With a row $(1, t)$ in $Z$ for each time,
  $Z \hat D Z^\top$ holds the variances and covariances of the pupils' own lines. The noise adds to its diagonal only.

  | Term | Between pupils | Variance of a score | Share |
  |--:|--:|--:|--:|
  | 0 | {{ lines[1] | 2 }} | {{ lines[1] + noise | 2 }} | {{ lines[1] / (lines[1] + noise) | 3 }} |
  | {{ early }} | {{ lines[2] | 2 }} | {{ lines[2] + noise | 2 }} | {{ lines[2] / (lines[2] + noise) | 3 }} |
  | {{ late }} | {{ lines[3] | 2 }} | {{ lines[3] + noise | 2 }} | {{ lines[3] / (lines[3] + noise) | 3 }} |

  The covariance of terms {{ early }} and {{ late }} is {{ shared | 2 }}. With a random slope there is no single ICC, because the
  share depends on the time.

  ```python
  import numpy as np
  import statsmodels.formula.api as smf

  def spread(data, times):
      fit = smf.mixedlm("score ~ term", data, groups="pupil", re_formula="~term").fit()
      Z = np.column_stack([np.ones(len(times)), times])
      between = Z @ fit.cov_re.to_numpy() @ Z.T
      variance = between.diagonal() + fit.scale
      return {"variance": variance, "share": between.diagonal() / variance, "covariance": between[1, 2]}
  ```

  ```r
  spread <- function(data, times) {
    fit <- lme4::lmer(score ~ term + (term | pupil), data)
    Z <- cbind(1, times)
    between <- Z %*% lme4::VarCorr(fit)$pupil %*% t(Z)
    variance <- diag(between) + sigma(fit)^2
    list(variance = variance, share = diag(between) / variance, covariance = between[2, 3])
  }
  ```
