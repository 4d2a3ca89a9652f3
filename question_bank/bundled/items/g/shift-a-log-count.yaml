id: shift-a-log-count
title: Move the intercept of a count model
skills: [G2, G3]
given:
  beta0: {from: 0.5, to: 2, step: 0.05}
  beta1: {from: 0.1, to: 0.35, step: 0.01}
  xs:    {from: 1, to: 6, count: 3, distinct: true}
  size:  {from: 0.2, to: 0.9, step: 0.01}
  up:    [true, false]
  asked: [ratio, difference]
  story:
    - {group: meadow, rows: plots, row: plot, count: bees seen in ten minutes, x: the number of flowering species}
    - {group: factory, rows: rolls of cloth, row: roll, count: flaws in a roll, x: the loom's speed setting}
    - {group: town, rows: clinics, row: clinic, count: missed appointments in a week, x: the waiting time in weeks}
let:
  x: sort(xs)
  delta: {value: size if up else -size, decimals: 2}
  before: beta0 + beta1 * x
text: |
  A Poisson model for the number of {{ story.count }} has a log link: the expected count is $e^\eta$, with

  $$\eta = {{ beta0 }} + {{ beta1 }}\,x$$

  in a {{ story.group }} whose random intercept is 0. Here $x$ is {{ story.x }}. Three {{ story.rows }} have $x = {{ x[1] }}$,
  ${{ x[2] }}$ and ${{ x[3] }}$.

  In a second {{ story.group }}, the random intercept adds $\delta = {{ delta }}$ to the intercept. Consider three
  {{ story.rows }} there with the same values of $x$.
parts:
  - id: eta
    kind: matrix
    ask: What are their three linear predictors?
    row_labels: ['x = {{ x[1] }}', 'x = {{ x[2] }}', 'x = {{ x[3] }}']
    key: before + delta
    decimals: 2
    mistakes:
      intercept-in-first-row: before + delta * [1, 0, 0]
      offset-left-out: before
      differences-grow:
        value: before + delta * x
        feedback: You added $\delta$ to the slope. It is added to the intercept, which multiplies 1 in every row, and not $x$.
    hints:
      - The intercept multiplies a column of ones. So does anything that is added to it.
  - id: gap
    kind: number
    ask: In the second {{ story.group }}, what is the third linear predictor minus the first?
    key: eta[3] - eta[1]
    decimals: 2
    mistakes:
      differences-grow: before[3] - before[1] + delta
    hints:
      - Write both out in symbols before you subtract. What cancels?
  - id: factor
    kind: number
    ask: At any given $x$, the expected count in the second {{ story.group }} is how many times that in the first?
    key: exp(delta)
    decimals: 3
    between: [0, 100]
    mistakes:
      multiplied-by-shift: delta
      shift-as-proportion: 1 + delta
    hints:
      - '$e^{a + b} = e^a e^b$.'
  - id: expected
    kind: number
    ask: What is the expected count for the first {{ story.row }} in the second {{ story.group }}?
    key: exp(eta[1])
    also: ['exp(before[1]) * factor']
    decimals: 1
    tolerance: 0.01
    mistakes:
      shift-added-to-count: exp(before[1]) + delta
      multiplied-by-shift: exp(before[1]) * delta
      link-not-undone: eta[1]
    hints:
      - Add on the log scale first, and take the exponential last.
  - id: compare
    kind: choice
    shuffle: false
    ask: >
      Take the {{ asked }} {{ "of" if asked == "ratio" else "between" }} the expected counts of the third and the first
      {{ story.row }}. How does it compare in the two places?
    options:
      - text: It is larger in the second {{ story.group }}.
        right: asked == "difference" and up
        feedback: &both Both counts are multiplied by the same factor. Try it with two simple numbers.
      - {text: It is the same in both., when: asked == "ratio", right: true}
      - {text: It is the same in both., when: asked == "difference", mistake: equal-steps-on-response-scale}
      - text: It is smaller in the second {{ story.group }}.
        right: asked == "difference" and not up
        feedback: *both
    hints:
      - What does $\delta$ do to each of the two expected counts?
mistakes:
  multiplied-by-shift:
    title: Odds or count multiplied by δ
    feedback: >
      The shift is added to the *logarithm* of the expected count. Adding on the log scale multiplies by the exponential of
      the shift, not by the shift itself.
  intercept-in-first-row:
    title: Intercept given to the first row only
    feedback: The intercept multiplies a whole column of ones, so a change in it reaches every row, not just the first.
  shift-as-proportion:
    title: 1 + δ for exp(δ)
    feedback: $1 + \delta$ is only an approximation to the factor, and a poor one unless $\delta$ is close to 0.
solution: |
  The column of ones hands $\delta$ to every row:

  $$\eta = {{ before | 2 | column }} {{ delta | signed }} = {{ eta | 2 | column }}.$$

  It cancels from any difference, so the third minus the first is ${{ beta1 }} \times ({{ x[3] }} - {{ x[1] }}) = {{ gap | 2 }}$ in
  both places.

  Adding $\delta$ to a logarithm multiplies every expected count by $e^{ {{ delta }} } = {{ factor | 3 }}$. The first
  {{ story.row }}'s goes from {{ exp(before[1]) | 2 }} to {{ expected | 2 }}, and the third's from {{ exp(before[3]) | 2 }} to
  {{ exp(eta[3]) | 2 }}. Their ratio stays at {{ exp(gap) | 2 }}, while their difference {{ "grows" if up else "shrinks" }} from
  {{ exp(before[3]) - exp(before[1]) | 2 }} to {{ exp(eta[3]) - expected | 2 }}.
checks:
  - given: {beta0: 0.6, beta1: 0.2, xs: [1, 2, 4], size: 0.5, up: true, asked: difference}
    keys: {eta: [1.3, 1.5, 1.9], gap: 0.6, factor: 1.649, expected: 3.669, compare: larger}
    mistakes: {gap: {differences-grow: 1.1}, factor: {multiplied-by-shift: 0.5}}
