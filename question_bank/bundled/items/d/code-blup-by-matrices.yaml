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
    - {group: piglet, outcome: weight, unit: kg, times: weeks}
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
  - id: covariance
    kind: code
    points: 2
    ask: |
      Write a function `covariance(time, D, sigma2)` that returns $V$, the covariance matrix of one {{ story.group }}'s measurements.
      `time` is a vector of any length and `D` is a matrix (in Python, numpy arrays).
    function: covariance
    arguments: {time: times, D: D, sigma2: sigma2}
    vary:
      times: ['[1, 4]', 'c(times, 6, 8)']
      tau01: [-tau01, tau01 / 2]
      sigma2: [sigma2 + 2, sigma2 / 2]
    returns:
      V: V
    mistakes:
      noise-variance-left-out:
        returns: {V: Z @ D @ t(Z)}
        example: |
          import numpy as np
          def covariance(time, D, sigma2):
              Z = np.column_stack([np.ones(len(time)), time])
              return Z @ D @ Z.T
      noise-added-to-covariance:
        returns: {V: Z @ D @ t(Z) + sigma2}
      variances-squared-again:
        instead: {sigma2: sigma2^2}
    hints:
      - $Z$ is a column of ones beside the times. The random effects contribute $ZDZ^\top$, and the noise is independent.
      - The matrix product is `@` in Python and `%*%` in R. `np.eye(k)` and `diag(k)` give an identity matrix.
    starter:
      python: |
        import numpy as np


        def covariance(time, D, sigma2):
            return None
    solution:
      python: |
        import numpy as np


        def covariance(time, D, sigma2):
            Z = np.column_stack([np.ones(len(time)), time])
            return Z @ D @ Z.T + sigma2 * np.eye(len(time))
      r: |
        covariance <- function(time, D, sigma2) {
          Z <- cbind(1, time)
          Z %*% D %*% t(Z) + sigma2 * diag(length(time))
        }
  - id: predict
    kind: code
    points: 3
    ask: |
      Write a function `predict_effects(time, y, beta, D, sigma2)` that returns a vector of one {{ story.group }}'s two BLUPs: its random
      intercept, and then its random slope. `y` holds the measurements and `beta` the fixed effects.

      It must work for any number of measurements, and for other values of the parameters. This part is run on its own, so
      copy in any code that you need from the last.
    function: predict_effects
    arguments: {time: times, y: y, beta: beta, D: D, sigma2: sigma2}
    vary:
      times: ['[1, 4]', 'c(times, 6, 8)']
      tau01: [-tau01, tau01 / 2]
      sigma2: [sigma2 + 2, sigma2 / 2]
      beta0: [beta0 + 5, beta0 - 3]
    returns:
      b: b
    mistakes:
      noise-variance-left-out:
        # Without the noise V is singular, so this is what a pseudo-inverse gives.
        returns: {b: 'solve(t(Z) @ Z, t(Z) @ r)'}
      variances-squared-again:
        instead: {sigma2: sigma2^2}
      raw-outcome-for-residual:
        instead: {r: y}
        example: |
          import numpy as np
          def predict_effects(time, y, beta, D, sigma2):
              Z = np.column_stack([np.ones(len(time)), time])
              return D @ Z.T @ np.linalg.solve(Z @ D @ Z.T + sigma2 * np.eye(len(time)), y)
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
      - $\hat b = DZ^\top V^{-1}(y - X\hat\beta)$, and here $X$ is the same matrix as $Z$.
      - '`np.linalg.solve(V, r)` and `solve(V, r)` give $V^{-1}r$. If they say that $V$ is singular, check that it includes the noise.'
    starter:
      python: |
        import numpy as np


        def predict_effects(time, y, beta, D, sigma2):
            return None
    solution:
      python: |
        import numpy as np


        def predict_effects(time, y, beta, D, sigma2):
            Z = np.column_stack([np.ones(len(time)), time])
            V = Z @ D @ Z.T + sigma2 * np.eye(len(time))
            return D @ Z.T @ np.linalg.solve(V, y - Z @ beta)
      r: |
        predict_effects <- function(time, y, beta, D, sigma2) {
          Z <- cbind(1, time)
          V <- Z %*% D %*% t(Z) + sigma2 * diag(length(time))
          drop(D %*% t(Z) %*% solve(V, y - Z %*% beta))
        }
mistakes:
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: The noise of different rows is independent, so its variance belongs on the diagonal only.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      You used $ZDZ^\top$ alone, which is the covariance that comes from the random effects. Each row also has noise of its
      own. Without it, nothing is shrunk.
  variances-squared-again:
    title: A variance squared again
    feedback: The argument `sigma2` is a variance already, so it needs no squaring.
  coefficients-for-random-effects:
    title: β̂ + b̂ for b̂
    feedback: You returned the intercept and slope of this {{ story.group }}'s own line. The random effects are its *departures* from the population line.
solution: |
  The covariance matrix of your {{ story.group }}'s measurements is

  $$V = ZDZ^\top + \sigma^2 I = {{ V | 2 }}.$$

  Their departures from the population line are {{ r | 1 }} {{ story.unit }}, and

  $$\hat b = DZ^\top V^{-1}(y - X\hat\beta) = {{ b | 3 | column }}.$$

  The predicted line is therefore ${{ beta0 + b[1] | 2 }} {{ beta1 + b[2] | 2 | signed }}\,t$. These are predictions and not estimates, because
  $b$ is a random draw and not a constant of the population.

  ```python
  import numpy as np

  def covariance(time, D, sigma2):
      Z = np.column_stack([np.ones(len(time)), time])
      return Z @ D @ Z.T + sigma2 * np.eye(len(time))

  def predict_effects(time, y, beta, D, sigma2):
      Z = np.column_stack([np.ones(len(time)), time])
      return D @ Z.T @ np.linalg.solve(covariance(time, D, sigma2), y - Z @ beta)
  ```

  ```r
  covariance <- function(time, D, sigma2) {
    Z <- cbind(1, time)
    Z %*% D %*% t(Z) + sigma2 * diag(length(time))
  }

  predict_effects <- function(time, y, beta, D, sigma2) {
    Z <- cbind(1, time)
    drop(D %*% t(Z) %*% solve(covariance(time, D, sigma2), y - Z %*% beta))
  }
  ```
