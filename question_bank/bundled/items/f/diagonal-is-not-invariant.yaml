id: diagonal-is-not-invariant
title: Centre a model whose D is diagonal
skills: [F5, F2]
given:
  start: {from: 30, to: 40}
  tau00: {from: 6, to: 12, step: 0.1}
  tau11: {from: 0.5, to: 1.5, step: 0.05}
  c:     {from: 2, to: 5}
  fitted: [full, diagonal, intercept]
  story:
    - {group: plant, outcome: height, axis: Height (cm), time: week, Time: Week}
    - {group: pupil, outcome: arithmetic score, axis: Score (marks), time: term, Time: Term}
    - {group: patient, outcome: mobility score, axis: Mobility (points), time: month, Time: Month}
data:
  draws: {formula: y ~ 1 + (1 | g), groups: {g: 2}, rows: 12, fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
let:
  # The lines that are drawn have exactly the stated variances, and no correlation.
  u: draws.y[seq(1, 12)] - mean(draws.y[seq(1, 12)])
  v: draws.y[seq(13, 24)] - mean(draws.y[seq(13, 24)])
  w: v - u * sum(u * v) / sum(u * u)
  D: [[tau00, 0], [0, tau11]]
  spread: tau00 + c^2 * tau11
plots:
  lines:
    kind: centring
    of: {intercepts: start + sqrt(tau00) * u / sd(u), slopes: 3 + sqrt(tau11) * w / sd(w), start: 0, stop: 6, centre: c}
    labels: {x: '{{ story.Time }}', y: '{{ story.axis }}', group: '{{ story.group }}'}
    claims:
      - {that: abs(lines.correlation_before), below: 0.05, margin: 0.01}
      - {that: lines.correlation_after, above: 0.3, margin: 0.05}
text: |
  Each {{ story.group }}'s {{ story.outcome }} follows a line in $t$, the {{ story.time }}. At $t = 0$ the random intercept and slope are
  uncorrelated, with the covariance matrix

  $$D = {{ D | 2 }}.$$

  The plot shows twelve such lines, against $t$ and against $t - {{ c }}$.

  {{ lines }}
parts:
  - id: centred
    kind: matrix
    ask: Give the covariance matrix of the same lines' intercepts and slopes, after centring at {{ c }}.
    row_labels: [Intercept, Slope]
    column_labels: [Intercept, Slope]
    key: [[spread, c * tau11], [c * tau11, tau11]]
    decimals: 2
    points: 2
    mistakes:
      diagonal-thought-invariant: [[spread, 0], [0, tau11]]
      unchanged-by-centring: D
      centre-sign: [[spread, -c * tau11], [-c * tau11, tau11]]
      centre-not-squared: [[tau00 + c * tau11, c * tau11], [c * tau11, tau11]]
    hints:
      - The new random intercept is $b_0 + {{ c }}\,b_1$.
      - In the lower panel, do the higher dots tend to belong to the steeper lines?
  - id: correlation
    kind: number
    ask: What is the correlation of intercept and slope after centring?
    key: centred[1, 2] / sqrt(centred[1, 1] * centred[2, 2])
    decimals: 3
    tolerance: 0.0005
    mistakes:
      diagonal-thought-invariant: 0
    hints:
      - Divide the new covariance by the two new standard deviations.
  - id: refit
    kind: choice
    shuffle: false
    ask: >
      Data from such lines are fitted with
      {{ if fitted == "full" }}a correlated random intercept and slope, `y ~ t + (t | id)`.
      {{ elif fitted == "diagonal" }}an uncorrelated random intercept and slope, `y ~ t + (t || id)`.
      {{ else }}a random intercept alone, `y ~ t + (1 | id)`.{{ end }}
      The same formula is then fitted with $t - {{ c }}$ in place of $t$. Apart from the fixed intercept, what should you expect to change?
    options:
      - text: Nothing.
        right: fitted == "intercept"
        mistake: unchanged-by-centring
      - text: The estimate of $D$, but not the likelihood or the fitted values.
        when: fitted != "diagonal"
        right: fitted == "full"
        feedback: This formula makes all the fitted lines parallel. Does their spread then depend on where it is measured?
      - text: The estimate of $D$, but not the likelihood or the fitted values.
        when: fitted == "diagonal"
        mistake: diagonal-thought-invariant
      - text: The estimate of $D$, the likelihood and the fitted values.
        right: fitted == "diagonal"
        feedback: The likelihood can change only if the second formula cannot describe the lines that the first one found. Can it?
    hints:
      - Take any covariance matrix that the first fit allows, and centre it. Does the second fit allow the result?
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      A report says, "After centring, the {{ story.group }}s became more variable, and those with high intercepts began to grow faster."
      Correct it.
    answer: >
      The two panels show the same lines, so nothing about the {{ story.group }}s has changed. The intercept now means the level at
      {{ story.time }} {{ c }}, by when the different slopes have spread the lines out, from a variance of {{ tau00 }} to {{ spread | 2 }}. Steep lines
      have climbed further by then, which is why that level is correlated with the slope.
    rubric:
      - Says that the lines are unchanged, and that the intercept now refers to another time
      - Explains the larger variance or the correlation by the slopes' having acted until that time
solution: |
  The new intercept is $b_0 + {{ c }}\,b_1$. As $b_0$ and $b_1$ are uncorrelated, its variance is
  ${{ tau00 }} + {{ c^2 }} \times {{ tau11 }} = {{ spread | 2 }}$, and its covariance with the slope is ${{ c }} \times {{ tau11 }} = {{ c * tau11 | 2 }}$:

  $$D^* = {{ centred | 2 }}.$$

  The correlation is ${{ c * tau11 | 2 }} / \sqrt{ {{ spread | 2 }} \times {{ tau11 }} } = {{ correlation | 3 }}$, though the lines are the same.

  - `(t | id)` allows both $D$ and $D^*$. Its estimated matrix changes, but its likelihood and fitted values do not.
  - `(t || id)` cannot give $D^*$. It says that the lines are closest together at the origin, so a new origin makes a new model, with
    another likelihood and other fitted values.
  - `(1 | id)` fits parallel lines, which are equally spread everywhere. Only its fixed intercept changes.
checks:
  - given: {tau00: 2, tau11: 0.04, c: 2, fitted: diagonal}
    keys: {centred: [[2.16, 0.08], [0.08, 0.04]], correlation: 0.272, refit: the likelihood and}
