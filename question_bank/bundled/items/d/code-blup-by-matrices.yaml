id: code-blup-by-matrices
title: Predict random effects in code
skills: [D4]
given:
  tau00:  {from: 4, to: 9, step: 0.25}
  tau01:  {from: 0.3, to: 0.7, step: 0.05}
  tau11:  {from: 0.3, to: 0.6, step: 0.05}
  sigma2: {from: 1.5, to: 4, step: 0.25}
  beta0:  {from: 18, to: 26}
  beta1:  {from: 1.5, to: 3, step: 0.1}
  times:  [[0, 1, 3, 4], [0, 2, 3, 5], [0, 1, 2, 5]]
  level:  {from: -4, to: 4, step: 0.5, without: [-0.5, 0, 0.5]}
  tilt:   {from: -0.8, to: 0.8, step: 0.2, without: [0]}
  story:
    - {group: lamb, outcome: weight, unit: kg, times: weeks}
    - {group: patient, outcome: grip strength, unit: kg, times: months}
    - {group: seedling, outcome: height, unit: cm, times: weeks}
let:
  beta: '[beta0, beta1]'
  D: '[[tau00, tau01], [tau01, tau11]]'
  y: round(beta0 + level + (beta1 + tilt) * times + 1.5 * sin(2 * times + level), 1)
  Z: cbind(rep(1, length(times)), times)
  V: Z @ D @ t(Z) + sigma2 * identity(length(times))
  r: y - Z @ beta
  b: D @ t(Z) @ solve(V, r)
tables:
  visits:
    columns: {Time: times, Outcome: y}
    headings: ['Time ({{ story.times }})', 'Measured {{ story.outcome }} ({{ story.unit }})']
text: |
  A growth model gives each {{ story.group }} its own intercept and slope for {{ story.outcome }} against time. It has already been fitted to
  a large study, with these results (intercept first):

  $$\hat\beta = {{ beta | column }}, \qquad D = {{ D }}, \qquad \sigma^2 = {{ sigma2 }}.$$

  You want to predict the random effects of a new {{ story.group }} without refitting. Here are its measurements.

  {{ visits }}
parts:
  - id: predict
    kind: code
    points: 4
    ask: |
      Write a function `predict_effects(time, y, beta, D, sigma2)` for one {{ story.group }}. `time`, `y` and `beta` are vectors and `D` is
      a matrix (in Python, numpy arrays). Return a dict (in R, a named list) of:

      - `V`, the covariance matrix of the measurements;
      - `b`, the BLUPs of the random intercept and the random slope, in that order.

      It must work for any number of measurements, and for other values of the parameters.
    function: predict_effects
    arguments: {time: times, y: y, beta: beta, D: D, sigma2: sigma2}
    vary:
      times: ['[1, 4]', 'c(times, 6, 8)']
      tau01: [-tau01, tau01 / 2]
      sigma2: [sigma2 + 2, sigma2 / 2]
      beta0: [beta0 + 5, beta0 - 3]
    returns:
      V: V
      b: {key: b, weight: 2}
    mistakes:
      noise-left-out-of-v:
        # Without the noise V is singular, so this is what a pseudo-inverse gives.
        returns: {V: Z @ D @ t(Z), b: 'solve(t(Z) @ Z, t(Z) @ r)'}
        example: |
          import numpy as np
          def predict_effects(time, y, beta, D, sigma2):
              Z = np.column_stack([np.ones(len(time)), time])
              V = Z @ D @ Z.T
              return {"V": V, "b": D @ Z.T @ np.linalg.pinv(V, rcond=1e-10) @ (y - Z @ beta)}
      noise-added-to-every-cell:
        returns: {V: Z @ D @ t(Z) + sigma2}
      residual-variance-squared-again:
        instead: {sigma2: sigma2^2}
      raw-outcome-for-residual:
        instead: {r: y}
      only-intercept-subtracted:
        instead: {r: y - beta0}
      residual-sign:
        returns: {b: -b}
      v-not-inverted:
        returns: {b: D @ t(Z) @ V @ r}
      d-left-out-of-blup:
        returns: {b: 't(Z) @ solve(V, r)'}
      coefficients-for-random-effects:
        returns: {b: beta + b}
    hints:
      - Here $X$ and $Z$ are the same matrix, a column of ones beside the times.
      - $V = ZDZ^\top + \sigma^2 I$, and $\hat b = DZ^\top V^{-1}(y - X\hat\beta)$.
      - The matrix product is `@` in Python and `%*%` in R. `np.linalg.solve(V, r)` and `solve(V, r)` give $V^{-1}r$.
    starter:
      python: |
        import numpy as np


        def predict_effects(time, y, beta, D, sigma2):
            return {"V": None, "b": None}
    solution:
      python: |
        import numpy as np


        def predict_effects(time, y, beta, D, sigma2):
            Z = np.column_stack([np.ones(len(time)), time])
            V = Z @ D @ Z.T + sigma2 * np.eye(len(time))
            return {"V": V, "b": D @ Z.T @ np.linalg.solve(V, y - Z @ beta)}
      r: |
        predict_effects <- function(time, y, beta, D, sigma2) {
          Z <- cbind(1, time)
          V <- Z %*% D %*% t(Z) + sigma2 * diag(length(time))
          list(V = V, b = drop(D %*% t(Z) %*% solve(V, y - Z %*% beta)))
        }
mistakes:
  residual-variance-squared-again:
    title: Residual variance squared again
    feedback: The argument `sigma2` is a variance already, so it needs no squaring.
  coefficients-for-random-effects:
    title: β̂ + b̂ for b̂
    feedback: You returned the intercept and slope of this {{ story.group }}'s own line. The random effects are its *departures* from the population line.
solution: |
  For your {{ story.group }}, the departures from the population line are {{ r | 1 }} {{ story.unit }}, and

  $$\hat b = DZ^\top V^{-1}(y - X\hat\beta) = {{ b | 3 | column }}.$$

  Its predicted line is therefore ${{ beta0 + b[1] | 2 }} {{ beta1 + b[2] | 2 | signed }}\,t$. These are predictions and not estimates, because
  $b$ is a random draw and not a constant of the population.

  ```python
  import numpy as np

  def predict_effects(time, y, beta, D, sigma2):
      Z = np.column_stack([np.ones(len(time)), time])
      V = Z @ D @ Z.T + sigma2 * np.eye(len(time))
      return {"V": V, "b": D @ Z.T @ np.linalg.solve(V, y - Z @ beta)}
  ```

  ```r
  predict_effects <- function(time, y, beta, D, sigma2) {
    Z <- cbind(1, time)
    V <- Z %*% D %*% t(Z) + sigma2 * diag(length(time))
    list(V = V, b = drop(D %*% t(Z) %*% solve(V, y - Z %*% beta)))
  }
  ```
