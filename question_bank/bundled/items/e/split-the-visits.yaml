id: split-the-visits
title: What lasts, and what does not
skills: [E3]
given:
  first:  {from: 90, to: 112}
  rise:   {from: 1, to: 4}
  offset: {from: -6, to: 6, step: 0.5, without: [-0.5, 0, 0.5]}
  noise:  {from: -4, to: 4, step: 0.5, without: [0], count: 2, distinct: true}
  other:  {from: -8, to: 8, step: 0.5, without: [-0.5, 0, 0.5]}
  seen:   {from: -7, to: 7, step: 0.5, without: [0]}
  story:
    - {group: patient, outcome: fasting glucose, unit: mg/dL}
    - {group: pupil, outcome: reading speed, unit: words a minute}
    - {group: athlete, outcome: best lift, unit: kg}
let:
  means: c(first, first + rise)
  second: means + other + c(seen - other, -noise[2])
require:
  - abs(offset - other) >= 1
  - other != noise[2] and 2 * other != noise[2]
  - abs(seen - other) <= 4 and seen != other
tables:
  visits:
    columns: {Visit: '[1, 2]', Population mean: means, Residual of A: {value: noise, decimals: 1}, Measurement of B: {value: second, decimals: 1}}
text: |
  A study measures each {{ story.group }}'s {{ story.outcome }}, in {{ story.unit }}, at two visits. In its model,

  $$\text{measurement} = \text{population mean at that visit} + \text{subject effect} + \text{residual}.$$

  Suppose that the subject effects are known: ${{ offset }}$ for {{ story.group }} A, and ${{ other }}$ for {{ story.group }} B.

  {{ visits }}
parts:
  - id: observed
    kind: matrix
    ask: What are A's two measurements?
    row_labels: [Visit 1, Visit 2]
    key: means + offset + noise
    decimals: 1
    partial: true
    mistakes:
      offset-left-out: means + noise
      noise-left-out: means + offset
      offset-in-first-row-of-group: means + c(offset, 0) + noise
    hints:
      - Of the three terms, which is the same at both visits?
  - id: residuals
    kind: matrix
    ask: What are B's two residuals?
    row_labels: [Visit 1, Visit 2]
    key: second - means - other
    decimals: 1
    partial: true
    mistakes:
      whole-deviation-as-residual: second - means
      residual-sign: means + other - second
      offset-in-first-row-of-group: second - means - c(other, 0)
    hints:
      - First find B's own expected value at each visit.
      - A residual is measured from that value, and not from the population mean.
  - id: expected
    kind: choice
    ask: At a third visit the population mean will be {{ first + 2 * rise }}. What is the best prediction of B's measurement?
    options:
      - {text: '{{ first + 2 * rise + other | 1 }}', right: true}
      - {text: '{{ first + 2 * rise | 1 }}', mistake: offset-left-out}
      - {text: '{{ second[2] + rise | 1 }}', mistake: residual-carried-forward}
      - {text: '{{ first + 2 * rise - other | 1 }}', feedback: 'Check the sign. Does B tend to lie above the population mean, or below it?'}
    hints:
      - The residuals are independent from visit to visit, with mean 0. Which part of B's past deviations will still be there?
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      A classmate says, "Anything that the population mean does not explain is residual." Use B's first visit to explain what this
      misses, and why the difference matters for B's next visit.
    answer: >
      B's first measurement differs from the population mean by ${{ seen }}$. Of that, ${{ other }}$ is B's subject effect, and
      ${{ seen - other }}$ is residual. The subject effect is there at every visit, so it helps to predict the next one and makes B's
      visits correlated. The residual is drawn afresh each time, and predicts nothing.
    rubric:
      - Splits B's deviation into the subject effect and the residual
      - Says that the subject effect persists to the next visit, and that the residual does not
mistakes:
  offset-in-first-row-of-group:
    title: Offset given to a group's first row only
    feedback: You used the subject effect at the first visit only. It belongs to the {{ story.group }}, and so to every visit.
  residual-carried-forward:
    title: Residual carried into the next visit
    feedback: This carries B's whole last deviation forward. Part of that was a residual, which belonged to that visit alone.
solution: |
  The subject effect is the same at both visits, and the residual is new each time.

  | Subject | Visit | Mean | Subject effect | Residual | Measurement |
  |:--|--:|--:|--:|--:|--:|
  | A | 1 | {{ means[1] }} | ${{ offset }}$ | ${{ noise[1] | 1 }}$ | {{ observed[1] | 1 }} |
  | A | 2 | {{ means[2] }} | ${{ offset }}$ | ${{ noise[2] | 1 }}$ | {{ observed[2] | 1 }} |
  | B | 1 | {{ means[1] }} | ${{ other }}$ | ${{ residuals[1] | 1 }}$ | {{ second[1] | 1 }} |
  | B | 2 | {{ means[2] }} | ${{ other }}$ | ${{ residuals[2] | 1 }}$ | {{ second[2] | 1 }} |

  At the third visit B keeps the subject effect and gets a new residual with mean 0, so the prediction is
  ${{ first + 2 * rise }} {{ other | signed }} = {{ first + 2 * rise + other | 1 }}$. In a real study the subject effects are not known, and have
  to be predicted from the data.
checks:
  - given: {first: 100, rise: 2, offset: 2, noise: [1, -1], other: 2, second: [103, 103]}
    keys: {observed: [103, 103], residuals: [1, -1], expected: '106.0'}
    mistakes: {residuals: {whole-deviation-as-residual: [3, 1]}}
