id: centring-variance
title: What centring does to the intercept variance
skills: [F2]
given:
  tau00: {from: 1.5, to: 4, step: 0.1}
  tau01: {from: -0.4, to: 0.16, step: 0.02, without: [-0.02, 0, 0.02]}
  tau11: {from: 0.03, to: 0.12, step: 0.01}
  c:     {from: 2, to: 6}
let:
  D: [[tau00, tau01], [tau01, tau11]]
  change: 2 * c * tau01 + c^2 * tau11
require:
  - tau01^2 < 0.5 * tau00 * tau11
  - abs(change) > 0.15
plots:
  curve:
    kind: variance-curve
    of: {D: D, sigma2: 0, start: 0, stop: 8}
    labels: {x: Years since planting, group: tree}
    caption: The variance between the trees' own lines, year by year.
    claims:
      - {that: "max(curve.at_start, curve.at_stop) - curve.least", above: 0, margin: 0.2}
text: |
  The girth of young trees is measured each year, in centimetres. With $t$ the years since planting, tree $i$ follows
  the line $(\beta_0 + b_{0i}) + (\beta_1 + b_{1i})\,t$. Its random intercept and slope have the covariance matrix

  $$D = \begin{pmatrix} \tau_{00} & \tau_{01} \\ \tau_{01} & \tau_{11} \end{pmatrix} = {{ D | 2 }}.$$

  As the plot shows, the spread of the lines changes with time.

  {{ curve }}

  A colleague fits the same model with $t - {{ c }}$ in place of $t$.
parts:
  - id: variance
    kind: number
    ask: What is the variance of the random intercept in the colleague's model?
    key: tau00 + 2 * c * tau01 + c^2 * tau11
    decimals: 2
    between: [0, 1000]
    mistakes:
      cross-term-dropped: tau00 + c^2 * tau11
      two-dropped: tau00 + c * tau01 + c^2 * tau11
      centre-sign: tau00 - 2 * c * tau01 + c^2 * tau11
      centre-not-squared: tau00 + 2 * c * tau01 + c * tau11
      unchanged-by-centring: tau00
    hints:
      - The new intercept is the height of a tree's line at $t = {{ c }}$.
      - Its random part is $b_0 + {{ c }}\,b_1$. Find the variance of that sum.
  - id: recentred
    kind: matrix
    ask: Give the whole covariance matrix of the colleague's random intercept and slope.
    key: [[variance, tau01 + c * tau11], [tau01 + c * tau11, tau11]]
    decimals: 2
    points: 2
    mistakes:
      centre-sign: [[tau00 - 2 * c * tau01 + c^2 * tau11, tau01 - c * tau11], [tau01 - c * tau11, tau11]]
      unchanged-by-centring: D
      covariance-unchanged: [[variance, tau01], [tau01, tau11]]
    hints:
      - The slopes are the same as before.
      - The new covariance is $\operatorname{Cov}(b_0 + {{ c }}\,b_1,\ b_1)$.
  - id: rule
    kind: formula
    ask: Write the intercept variance after centring at any $c$, in terms of $\tau_{00}$, $\tau_{01}$, $\tau_{11}$ and $c$.
    symbols: {tau_00: positive, tau_01: real, tau_11: positive, c: real}
    key: tau_00 + 2 * c * tau_01 + c^2 * tau_11
    mistakes:
      cross-term-dropped: tau_00 + c^2 * tau_11
      two-dropped: tau_00 + c * tau_01 + c^2 * tau_11
      centre-sign: tau_00 - 2 * c * tau_01 + c^2 * tau_11
      centre-not-squared: tau_00 + 2 * c * tau_01 + c * tau_11
      unchanged-by-centring: tau_00
    hints:
      - The curve in the plot is this formula, as a function of $c$.
  - id: meaning
    kind: choice
    ask: The two models report different intercept variances. Why?
    options:
      - text: They describe the same lines, which are further apart at year {{ c }} than at planting.
        right: change > 0
        feedback: The lines are indeed the same, but compare the height of the curve at 0 and at {{ c }}.
      - text: They describe the same lines, which are closer together at year {{ c }} than at planting.
        right: change < 0
        feedback: The lines are indeed the same, but compare the height of the curve at 0 and at {{ c }}.
      - text: Centring changes the trees' lines, and makes them {{ "more" if change > 0 else "less" }} variable.
        mistake: groups-became-more-variable
      - text: Centring moves variance between the random effects and the residuals.
        feedback: The fitted values do not change, so neither do the residuals or their variance.
    hints:
      - Does relabelling the time axis move any tree's line?
mistakes:
  covariance-unchanged:
    title: Covariance thought unchanged by centring
    feedback: >
      The covariance changes too. The new intercept contains {{ c }} times the slope, so it gains {{ c }} times the slope's
      variance.
solution: |
  Each line can be written about $t = c$, with random intercept $b_0^* = b_0 + c\,b_1$ and the same slope. With
  $c = {{ c }}$,

  $$\begin{aligned}
  \tau_{00}^* &= \tau_{00} + 2c\,\tau_{01} + c^2\tau_{11}
    = {{ tau00 }} {{ 2 * c * tau01 | signed }} + {{ c^2 * tau11 }} = {{ variance | 2 }}, \\
  \tau_{01}^* &= \tau_{01} + c\,\tau_{11} = {{ tau01 }} + {{ c * tau11 }} = {{ recentred[1, 2] | 2 }},
  \end{aligned}$$

  and $\tau_{11}$ is unchanged, so $D^* = {{ recentred | 2 }}$. Both matrices have determinant {{ det(D) }}.

  The two models describe the same lines. One reports their spread at planting, the other at year {{ c }}, where they
  are {{ "further apart" if change > 0 else "closer together" }}.
checks:
  - given: {tau00: 2, tau01: 0.10, tau11: 0.04, c: 2}
    keys: {variance: 2.56, recentred: [[2.56, 0.18], [0.18, 0.04]], meaning: further apart}
    mistakes:
      variance: {cross-term-dropped: 2.16, two-dropped: 2.36, centre-sign: 1.76, centre-not-squared: 2.48, unchanged-by-centring: 2}
  - given: {tau00: 1.5, tau01: -0.10, tau11: 0.05, c: 2}
    keys: {variance: 1.30, meaning: closer together}
