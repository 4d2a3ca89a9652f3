id: compound-symmetry
title: Write the covariance and correlation matrices
skills: [A3, A2]
given:
  tau2:   {from: 2.25, to: 12, step: 0.05}
  sigma2: {from: 1.5, to: 8, step: 0.05}
  owners: [[1, 1, 2, 2], [1, 2, 1, 2], [1, 2, 2, 1], [1, 1, 1, 2], [1, 2, 2, 2], [1, 1, 2, 1], [1, 2, 1, 1]]
  story:
    - {group: patient, outcome: grip strength, unit: kg, times: monthly visits}
    - {group: cow, outcome: daily milk yield, unit: litres, times: weekly recordings}
    - {group: pupil, outcome: spelling score, unit: marks, times: termly tests}
let:
  same: '[[1 if p == q else 0 for q in owners] for p in owners]'
  apart: '[[abs(p - q) for q in [1, 2, 3]] for p in [1, 2, 3]]'
  total: tau2 + sigma2
require:
  - abs(tau2 - sigma2) >= 0.5
text: |
  A study records each {{ story.group }}'s {{ story.outcome }}, in {{ story.unit }}, at three {{ story.times }}. The model
  gives each {{ story.group }} a random intercept with variance $\tau^2 = {{ tau2 }}$, and each measurement independent
  noise with variance $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: covariance
    kind: matrix
    ask: Write the covariance matrix of one {{ story.group }}'s three measurements.
    key: tau2 * ones(3, 3) + sigma2 * identity(3)
    decimals: 2
    mistakes:
      offset-variance-left-out: tau2 * ones(3, 3) + (sigma2 - tau2) * identity(3)
      correlation-for-covariance: (tau2 * ones(3, 3) + sigma2 * identity(3)) / total
      rows-thought-independent: total * identity(3)
      noise-as-covariance: sigma2 * ones(3, 3) + tau2 * identity(3)
      sd-for-covariance: sqrt(tau2) * (1 - identity(3)) + total * identity(3)
    hints:
      - The diagonal holds the variance of each measurement. The other cells hold the covariance of each pair.
      - Every cell gets what two measurements share. The diagonal gets the noise as well.
  - id: correlation
    kind: matrix
    ask: Write their correlation matrix.
    key: cov2cor(covariance)
    decimals: 3
    mistakes:
      covariance-for-correlation: tau2 * ones(3, 3) + sigma2 * identity(3)
      variance-ratio: tau2 / sigma2 * (1 - identity(3)) + identity(3)
      within-share: sigma2 / total * (1 - identity(3)) + identity(3)
      correlation-thought-to-decay: (tau2 / total)^apart
    hints:
      - A correlation is a covariance divided by the two standard deviations.
      - Here the two standard deviations are equal, so their product is the variance of one measurement.
  - id: stacked
    kind: matrix
    ask: >
      Four rows of the data file belong, in order, to {{ story.group }}s {{ owners[1] }}, {{ owners[2] }}, {{ owners[3] }} and
      {{ owners[4] }}. Write the covariance matrix of those four rows.
    key: covariance[1, 2] * (same - identity(4)) + covariance[1, 1] * identity(4)
    decimals: 2
    mistakes:
      offset-shared-across-groups: tau2 * ones(4, 4) + sigma2 * identity(4)
      offset-variance-left-out: tau2 * same + (sigma2 - tau2) * identity(4)
      correlation-for-covariance: (tau2 * same + sigma2 * identity(4)) / total
      rows-thought-independent: total * identity(4)
    hints:
      - For each pair of rows, ask whether they belong to the same {{ story.group }}.
solution: |
  Each measurement has variance $\tau^2 + \sigma^2 = {{ total | 2 }}$, and any two from the same {{ story.group }} have covariance
  $\tau^2 = {{ tau2 }}$:

  $$V = {{ covariance | 2 }}.$$

  Dividing by {{ total | 2 }} gives the correlations:

  $$R = {{ correlation | 3 }}.$$

  This pattern, with one value on the diagonal and one off it, is *compound symmetry*. The first and third measurements
  are as strongly correlated as the first and second, because the same offset is in all three.

  Rows of different {{ story.group }}s share nothing, so for the four rows the matrix is

  $${{ stacked | 2 }}.$$
checks:
  - given: {tau2: 6.25, sigma2: 3.75, owners: [1, 2, 1, 2]}
    keys:
      covariance: [[10, 6.25, 6.25], [6.25, 10, 6.25], [6.25, 6.25, 10]]
      correlation: [[1, 0.625, 0.625], [0.625, 1, 0.625], [0.625, 0.625, 1]]
      stacked: [[10, 0, 6.25, 0], [0, 10, 0, 6.25], [6.25, 0, 10, 0], [0, 6.25, 0, 10]]
    mistakes:
      covariance:
        offset-variance-left-out: [[3.75, 6.25, 6.25], [6.25, 3.75, 6.25], [6.25, 6.25, 3.75]]
        correlation-for-covariance: [[1, 0.625, 0.625], [0.625, 1, 0.625], [0.625, 0.625, 1]]
