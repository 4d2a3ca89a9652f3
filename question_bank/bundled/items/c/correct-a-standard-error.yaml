id: correct-a-standard-error
title: Correct a standard error that ignored clustering
skills: [C1, C2]
given:
  rho:      {from: 0.08, to: 0.45, step: 0.01}
  n:        {from: 6, to: 25}
  m:        {from: 16, to: 40, step: 2}
  reported: {from: 0.35, to: 0.95, step: 0.01}
  other_rho: {from: 0.02, to: 0.05, step: 0.01}
  other_n:  {from: 40, to: 160, step: 10}
  story:
    - {groups: general practices, members: patients, treatment: dietary advice, outcome: systolic blood pressure, unit: mmHg}
    - {groups: schools, members: pupils, treatment: daily mental arithmetic, outcome: the end-of-year test, unit: marks}
    - {groups: dairy herds, members: cows, treatment: a feed supplement, outcome: daily milk yield, unit: litres}
let:
  N: m * n
  first: 1 + (n - 1) * rho
  second: 1 + (other_n - 1) * other_rho
require:
  - abs(n - m) > 2
  - abs(first - second) > 0.4
text: |
  You are refereeing a trial of {{ story.treatment }}. It randomised {{ m }} {{ story.groups }}, half to each arm, with {{ n }}
  {{ story.members }} in each. For the effect on {{ story.outcome }}, the authors report a standard error of {{ reported }}
  {{ story.unit }}, which they worked out as if all {{ N }} {{ story.members }} were independent.

  The intraclass correlation of this outcome is known to be $\rho = {{ rho }}$.
parts:
  - id: deff
    kind: number
    ask: What is the design effect?
    key: 1 + (n - 1) * rho
    decimals: 2
    mistakes:
      groups-for-size: 1 + (m - 1) * rho
      groups-for-size-and-no-less-one: 1 + m * rho
      size-for-size-less-one: 1 + n * rho
      size-times-icc: n * rho
      size-for-design-effect: N / m
    hints:
      - With how many others is one observation correlated?
      - Start from 1, and add $\rho$ for each of them.
  - id: inflation
    kind: number
    ask: By what factor should the reported standard error be multiplied?
    key: sqrt(deff)
    decimals: 2
    mistakes:
      design-effect-for-its-root: deff
      design-effect-wrong-way: 1 / sqrt(deff)
    hints:
      - The design effect is a ratio of two variances.
  - id: corrected
    kind: number
    ask: What is the corrected standard error?
    key: reported * inflation
    decimals: 2
    unit: '{{ story.unit }}'
    mistakes:
      design-effect-for-its-root: reported * deff
      design-effect-wrong-way: reported / sqrt(deff)
    hints:
      - Apply your factor to the reported value. The result should be the larger of the two.
  - id: worse
    kind: choice
    shuffle: false
    ask: >
      A second trial made the same error. It had {{ other_n }} {{ story.members }} in each of its {{ story.groups }}, and an outcome with
      an ICC of only {{ other_rho }}. Which trial's standard error needs the larger correction factor?
    options:
      - {text: The first trial's, right: first > second, mistake: se-ratio-read-as-icc}
      - text: The second trial's
        right: second > first
        feedback: Its groups are larger, but the ICC matters too. Work out both design effects.
      - text: It cannot be told without the number of {{ story.groups }} in the second trial
        mistake: groups-for-size
    hints:
      - Work out the second design effect. Do not judge by the ICC alone.
solution: |
  Each observation is correlated with {{ n - 1 }} others, so the design effect is

  $$1 + (n - 1)\rho = 1 + {{ n - 1 }} \times {{ rho }} = {{ deff | 2 }}.$$

  That multiplies the variance of the effect. Its standard error is multiplied by $\sqrt{ {{ deff | 2 }} } = {{ inflation | 2 }}$, and
  becomes ${{ reported }} \times {{ inflation | 3 }} = {{ corrected | 2 }}$ {{ story.unit }}. The estimate itself needs no correction.

  The second trial has a design effect of $1 + {{ other_n - 1 }} \times {{ other_rho }} = {{ second | 2 }}$, and a factor of
  {{ sqrt(second) | 2 }}.
  {{ if second > first }}So it needs the larger correction, although its ICC is the smaller: a small correlation adds up over a
  large group.{{ else }}So the first trial needs the larger correction. Even so, the second shows that a small correlation adds up
  over a large group.{{ end }}
checks:
  - {given: {n: 12, rho: 0.75}, keys: {deff: 9.25, inflation: 3.04}}
  - {given: {n: 20, rho: 0.4}, keys: {deff: 8.6}}
