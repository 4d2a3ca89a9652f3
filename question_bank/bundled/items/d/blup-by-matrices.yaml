id: blup-by-matrices
title: A random intercept and slope, by hand
skills: [D4]
given:
  tau00:  {from: 4, to: 9}
  tau01:  [-1, 0.5, 1]
  tau11:  [1, 1.5, 2]
  sigma2: {from: 2, to: 5}
  later:  [2, 3]
  beta0:  {from: 18, to: 28}
  beta1:  [1.5, 2, 2.5, 3]
  first:  {from: -4, to: 4, step: 0.5, without: [-1, -0.5, 0, 0.5, 1]}
  second: {from: -6, to: 6, step: 0.5, without: [-1, -0.5, 0, 0.5, 1]}
  asked:  [own, average, variance, own_level]
  story:
    - {group: lamb, outcome: weight, unit: kg, time: week, times: weeks}
    - {group: piglet, outcome: weight, unit: kg, time: week, times: weeks}
    - {group: seedling, outcome: height, unit: cm, time: week, times: weeks}
let:
  Z: '[[1, 0], [1, later]]'
  D: '[[tau00, tau01], [tau01, tau11]]'
  line: Z @ [beta0, beta1]
  y: line + [first, second]
  shared: Z @ D @ t(Z)
require:
  - abs(first - second) >= 1.5
  - y[2] > y[1]
text: |
  A growth model gives each {{ story.group }} its own intercept and slope for {{ story.outcome }} (in {{ story.unit }}) against time (in
  {{ story.times }}). Fitted to a large study, its population line is ${{ beta0 }} + {{ beta1 }}\,t$. The covariance matrix of the random intercept
  and slope, and the residual variance, are

  $$D = {{ D }}, \qquad \sigma^2 = {{ sigma2 }}.$$

  One {{ story.group }} was measured twice: {{ y[1] }} {{ story.unit }} at $t = 0$, and {{ y[2] }} {{ story.unit }} at $t = {{ later }}$. Predict its random
  effects from $\hat b = D Z^\top V^{-1}(y - X\hat\beta)$, where $V$ is the covariance matrix of its two measurements.
parts:
  - id: r
    kind: matrix
    ask: Write the vector $y - X\hat\beta$.
    key: y - line
    mistakes:
      raw-outcome-for-residual: y
      only-intercept-subtracted: y - beta0
      residual-sign: line - y
    hints:
      - $X\hat\beta$ is the height of the population line at the two times.
  - id: V
    kind: matrix
    ask: Write the matrix $V$.
    key: shared + sigma2 * identity(2)
    mistakes:
      noise-variance-left-out: shared
      noise-added-to-covariance: shared + sigma2
      cross-term-dropped: Z @ diag([tau00, tau11]) @ t(Z) + sigma2 * identity(2)
    hints:
      - $Z$ has a row $(1, t)$ for each measurement.
      - The random effects contribute $ZDZ^\top$. What does the independent noise add?
  - id: b
    kind: matrix
    points: 2
    ask: Work out $\hat b$, with the intercept first. Keep at least four decimals in your working.
    key: D @ t(Z) @ solve(V, r)
    also:
      - D @ t(Z) @ round(solve(V, r), 4)
      - D @ t(Z) @ round(inverse(V), 4) @ r
    decimals: 2
    mistakes:
      noise-variance-left-out: solve(Z, r)
      raw-outcome-for-residual: D @ t(Z) @ solve(V, y)
      v-not-inverted: D @ t(Z) @ V @ r
      d-left-out-of-blup: t(Z) @ solve(V, r)
    hints:
      - Work from the right, so that each step gives a vector. Start with $V^{-1}(y - X\hat\beta)$.
      - The inverse of $\begin{pmatrix} a & c \\ c & d \end{pmatrix}$ is $\frac{1}{ad - c^2}\begin{pmatrix} d & -c \\ -c & a \end{pmatrix}$.
  - id: slope
    kind: number
    ask: What is this {{ story.group }}'s predicted rate of growth, in {{ story.unit }} a {{ story.time }}?
    key: beta1 + b[2]
    decimals: 2
    mistakes:
      offset-for-group-mean:
        value: b[2]
        feedback: This is how far its slope departs from the population's. Add the population's slope.
      no-shrinkage:
        value: (y[2] - y[1]) / later
        feedback: This is the slope of the line through its two points, which takes their noise at face value.
    hints:
      - Its own line is the population line plus its random effects.
  - id: word
    kind: choice
    shuffle: false
    ask: >
      Is {{ if asked == "own" }}this {{ story.group }}'s random slope{{ elif asked == "own_level" }}this {{ story.group }}'s random intercept{{ elif asked == "average" }}the
      slope of the population line{{ else }}the variance of the random slopes{{ end }} *estimated* or *predicted*?
    options:
      - text: Estimated, because the model treats it as an unknown constant.
        right: asked in ["average", "variance"]
        mistake: random-effect-as-parameter
      - text: Predicted, because the model treats it as a draw from a distribution.
        right: asked in ["own", "own_level"]
        mistake: random-effect-as-parameter
      - text: Predicted, because it describes measurements that have not been made yet.
        feedback: Here the word has nothing to do with the future. It depends on whether the quantity is fixed or random in the model.
    hints:
      - Would it take a new value if you drew another {{ story.group }}?
mistakes:
  cross-term-dropped:
    title: Covariance of intercept and slope left out
    feedback: You left out the covariance of intercept and slope. It is how a group's level helps to predict its slope.
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: The noise of different rows is independent, so its variance belongs on the diagonal only.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      You used $ZDZ^\top$ alone, which is the covariance that comes from the random effects. Each row also has noise of its
      own. Without it, nothing is shrunk.
solution: |
  The population line is at {{ line[1] }} and {{ line[2] }} {{ story.unit }}, so

  $$y - X\hat\beta = {{ r | column }}, \qquad Z = {{ Z }}.$$

  The noise adds {{ sigma2 }} to the diagonal of $ZDZ^\top$:

  $$V = {{ shared }} + {{ sigma2 }}I = {{ V }}.$$

  Its determinant is {{ det(V) }}. Working from the right,

  $$V^{-1}(y - X\hat\beta) = {{ solve(V, r) | 4 | column }},$$

  $$\hat b = {{ D @ t(Z) }} {{ solve(V, r) | 4 | column }} = {{ b | 2 | column }},$$

  where the matrix is $DZ^\top$. The predicted slope is ${{ beta1 }} {{ b[2] | 2 | signed }} = {{ slope | 2 }}$ {{ story.unit }} a {{ story.time }}. The line
  through the two points has slope {{ (y[2] - y[1]) / later | 2 }}, and that is what you would get by leaving $\sigma^2 I$ out of $V$.

  $\beta$, $D$ and $\sigma^2$ are constants of the population, and are *estimated*. One {{ story.group }}'s $b$ is a random draw, and is *predicted*.
checks:
  # By hand: det V = 6 × 14 − 36 = 48, V⁻¹r = (1/12, 1/4), and DZᵀ has the rows (4, 6) and (1, 3).
  - given: {tau00: 4, tau01: 1, tau11: 1, sigma2: 2, later: 2, beta1: 2, first: 2, second: 4}
    keys: {r: [2, 4], V: [[6, 6], [6, 14]], b: [1.83, 0.83], slope: 2.83}
