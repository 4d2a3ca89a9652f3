id: move-the-origin
title: Move the origin of a growth line
skills: [F1]
given:
  beta0: {from: 60, to: 80}
  beta1: {from: 1.5, to: 3.5, step: 0.1}
  b0:    {from: -6, to: 6, step: 0.5, without: [-0.5, 0, 0.5]}
  b1:    {from: -0.8, to: 0.8, step: 0.1, without: [0]}
  old:   {from: 8, to: 12}
  ahead: {from: 2, to: 4}
  move:  [-5, -4, -3, 3, 4, 5]
  story:
    - {group: pupil, groups: pupils, outcome: 'reading speed, in words a minute', x: the week of the school year, unit: words a minute}
    - {group: calf, groups: calves, outcome: 'weight, in kg', x: its age in weeks, unit: kg}
    - {group: sapling, groups: saplings, outcome: 'height, in cm', x: the number of months since planting, unit: cm}
let:
  x: old + ahead
  new: old + move
require:
  - ahead != move
  - abs(abs(b0 + move * b1) - abs(b0)) > 0.2
text: |
  A growth model gives each {{ story.group }} a separate line for {{ story.outcome }}. With $x$ {{ story.x }}, the line is

  $$({{ beta0 }} + b_0) + ({{ beta1 }} + b_1)(x - {{ old }}).$$

  One {{ story.group }} has $b_0 = {{ b0 }}$ and $b_1 = {{ b1 }}$.
parts:
  - id: own
    kind: matrix
    ask: Give the height of this {{ story.group }}'s line at $x = {{ old }}$, and its slope.
    row_labels: [Height, Slope]
    key: c(beta0 + b0, beta1 + b1)
    decimals: 1
    mistakes:
      intercept-read-at-zero: c(beta0 + b0 + old * (beta1 + b1), beta1 + b1)
      slope-offset-left-out: c(beta0 + b0, beta1)
      offset-left-out: c(beta0, beta1 + b1)
    hints:
      - What is the last bracket at $x = {{ old }}$?
  - id: later
    kind: number
    ask: What is the height of the line at $x = {{ x }}$?
    key: own[1] + own[2] * ahead
    decimals: 1
    unit: '{{ story.unit }}'
    mistakes:
      intercept-read-at-zero: beta0 + b0 + (beta1 + b1) * x
      slope-offset-left-out: beta0 + b0 + beta1 * ahead
    hints:
      - How far is $x = {{ x }}$ from the point at which you know the height?
  - id: moved
    kind: matrix
    ask: >
      The same model is rewritten with $x - {{ new }}$ in place of $x - {{ old }}$. Give its fixed intercept and slope, and this
      {{ story.group }}'s new $b_0$ and $b_1$.
    row_labels: [Fixed intercept, Fixed slope, b₀, b₁]
    key: c(beta0 + move * beta1, beta1, b0 + move * b1, b1)
    decimals: 1
    partial: true
    points: 2
    mistakes:
      centre-sign:
        value: c(beta0 - move * beta1, beta1, b0 - move * b1, b1)
        feedback: You moved along the lines in the wrong direction. The new intercepts are heights at $x = {{ new }}$.
      intercept-read-at-zero: c(beta0 + new * beta1, beta1, b0 + new * b1, b1)
      offset-unchanged-by-centring: c(beta0 + move * beta1, beta1, b0, b1)
    hints:
      - The new fixed intercept is the height of the mean line at $x = {{ new }}$.
      - The new $b_0$ is how far this {{ story.group }}'s line lies above the mean line there.
  - id: gap
    kind: choice
    ask: Which statement about this {{ story.group }}'s line is true after the change of origin?
    options:
      - text: It has not moved, and lies further from the mean line at the new origin than at the old.
        right: abs(b0 + move * b1) > abs(b0)
        feedback: &compare The line has indeed not moved, but compare the size of the old $b_0$ with that of the new one.
      - text: It has not moved, and lies nearer to the mean line at the new origin than at the old.
        right: abs(b0 + move * b1) < abs(b0)
        feedback: *compare
      - text: It has moved {{ "up" if move > 0 else "down" }}, so the prediction at $x = {{ x }}$ has changed.
        feedback: The intercept has changed, but so has the bracket that the slope multiplies. Work out the prediction from the new form.
      - {text: Its slope has changed., mistake: slope-changed-by-centring}
    hints:
      - Work out the height at $x = {{ x }}$ again, from the new values.
mistakes:
  offset-unchanged-by-centring:
    title: Random intercept thought unchanged by centring
    feedback: You left $b_0$ as it was. This line is not parallel to the mean line, so the gap between them depends on where it is measured.
solution: |
  At $x = {{ old }}$ the centred predictor is 0, so the height is ${{ beta0 }} {{ b0 | signed }} = {{ own[1] | 1 }}$. The slope is
  ${{ beta1 }} {{ b1 | signed }} = {{ own[2] | 1 }}$. At $x = {{ x }}$ the line has reached
  ${{ own[1] | 1 }} + {{ own[2] | 1 }} \times {{ ahead }} = {{ later | 1 }}$ {{ story.unit }}.

  The origin moves by $c = {{ new }} - {{ old }} = {{ move }}$. The slopes stay as they are, and each intercept moves along its line:

  $$\begin{aligned}
  \beta_0^* &= \beta_0 + c\,\beta_1 = {{ beta0 }} {{ move * beta1 | 1 | signed }} = {{ moved[1] | 1 }}, \\
  b_0^* &= b_0 + c\,b_1 = {{ b0 }} {{ move * b1 | 1 | signed }} = {{ moved[3] | 1 }}.
  \end{aligned}$$

  As a check, the new form gives ${{ moved[1] + moved[3] | 1 }} + {{ own[2] | 1 }} \times ({{ x }} - {{ new }}) = {{ later | 1 }}$ again. The line has
  not moved. Its distance from the mean line is just measured at another place, where it is
  {{ "larger" if abs(moved[3]) > abs(b0) else "smaller" }}.
checks:
  - given: {beta0: 70, beta1: 2, b0: -3, b1: 0.5, old: 10, ahead: 2, move: 4}
    keys: {own: [67, 2.5], later: 72, moved: [78, 2, -1, 0.5], gap: nearer to}
    mistakes: {later: {intercept-read-at-zero: 97}, moved: {centre-sign: [62, 2, -5, 0.5]}}
