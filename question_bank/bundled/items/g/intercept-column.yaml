id: intercept-column
title: Build a linear predictor, and shift it
skills: [G1, G2, G3]
given:
  beta0: {from: -1.6, to: 0.8, step: 0.1, without: [0]}
  beta1: {from: 0.1, to: 0.4, step: 0.01}
  doses: {from: 1, to: 8, count: 3, distinct: true}
  delta: {from: 0.3, to: 1.2, step: 0.01, without: [1]}
let:
  x: sort(doses)
  X: cbind(ones(3), x)
  before: expit(beta0 + beta1 * x[1])
text: |
  Three trays of seeds get {{ x[1] }}, {{ x[2] }} and {{ x[3] }} hours of light a day. The log-odds that a seed germinates
  is the linear predictor $\eta = \beta_0 + \beta_1 x$, where $x$ is the hours of light, $\beta_0 = {{ beta0 }}$ and
  $\beta_1 = {{ beta1 }}$.

  In a warmer greenhouse, a random intercept adds $\delta = {{ delta }}$ to $\beta_0$.
parts:
  - id: design
    kind: matrix
    ask: Write the design matrix $X$ for which $\eta = X\beta$, with a row for each tray in the order given.
    key: X
    up_to: column-order
    any_columns: true
    mistakes:
      intercept-in-first-row: cbind([1, 0, 0], x)
      intercept-left-out: x
      zeros-for-ones: cbind(zeros(3), x)
    hints:
      - Row $i$ of $X$, multiplied by $(\beta_0, \beta_1)$, must give $\beta_0 + \beta_1 x_i$.
  - id: eta
    kind: matrix
    ask: Compute the three linear predictors $\eta = X\beta$, without $\delta$.
    key: beta0 + beta1 * x
    decimals: 2
    mistakes:
      intercept-in-first-row: beta0 * [1, 0, 0] + beta1 * x
      intercept-left-out: beta1 * x
    hints:
      - Every tray gets the whole of $\beta_0$.
  - id: difference
    kind: number
    ask: In the warmer greenhouse, by how much does the third tray's linear predictor exceed the first's?
    key: eta[3] - eta[1]
    decimals: 2
    mistakes:
      differences-grow: eta[3] - eta[1] + delta
    hints:
      - Which of the three linear predictors does $\delta$ reach?
  - id: ratio
    kind: number
    ask: By what factor does the warmer greenhouse multiply the odds of germinating?
    key: exp(delta)
    decimals: 3
    mistakes:
      multiplied-by-shift: delta
    hints:
      - The odds are $e^\eta$.
  - id: probability
    kind: number
    ask: What is the probability that a seed in the first tray germinates in the warmer greenhouse?
    key: expit(eta[1] + delta)
    decimals: 3
    proportion: true
    mistakes:
      shift-added-to-probability: expit(eta[1]) + delta
      probability-times-odds-ratio: expit(eta[1]) * exp(delta)
      multiplied-by-shift: exp(eta[1]) * delta / (1 + exp(eta[1]) * delta)
      odds-for-probability: exp(eta[1] + delta)
    hints:
      - Add $\delta$ on the log-odds scale first.
      - A log-odds of $\eta$ is a probability of $1/(1 + e^{-\eta})$.
solution: |
  The column of ones hands $\beta_0$ to every row:

  $$\eta = {{ X }} {{ [beta0, beta1] | column }} = {{ eta | 2 | column }}.$$

  It hands out $\delta$ in the same way, so all three linear predictors rise by {{ delta }} and the difference between the
  third and the first stays {{ difference | 2 }}. The odds $e^\eta$ of every tray are multiplied by
  $e^{ {{ delta }} } = {{ ratio | 3 }}$.

  Probabilities do not move in step. The first tray's goes from {{ before | 3 }} to
  $1/(1 + e^{ {{ -(eta[1] + delta) | 2 }} }) = {{ probability | 3 }}$, and the third's from {{ expit(eta[3]) | 3 }} to
  {{ expit(eta[3] + delta) | 3 }}.
checks:
  - given: {beta0: 0.6, beta1: 0, doses: [1, 2, 3], delta: 0.5}
    keys: {design: [[1, 1], [1, 2], [1, 3]], eta: [0.6, 0.6, 0.6], difference: 0, ratio: 1.649}
    mistakes: {eta: {intercept-in-first-row: [0.6, 0, 0]}}
