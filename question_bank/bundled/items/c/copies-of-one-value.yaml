id: copies-of-one-value
title: Many rows, few values
skills: [C5, C2]
given:
  m:      {from: 6, to: 24}
  n:      {from: 20, to: 120, step: 2}
  spread: {from: 6, to: 18, step: 0.1}
  change: [rows, groups]
  story:
    - {groups: boreholes, group: borehole, outcome: water depth, unit: m, cause: 'A faulty logger wrote each reading to the file'}
    - {groups: steel coils, group: coil, outcome: yield strength, unit: MPa, cause: 'A bad database join copied each result'}
    - {groups: patients, group: patient, outcome: weight, unit: kg, cause: 'Merging with a daily diary repeated each weight'}
let:
  N: m * n
require:
  - abs(n - m) > 3
text: |
  A survey measured the {{ story.outcome }} of {{ m }} randomly chosen {{ story.groups }}, once each. {{ story.cause }} {{ n }} times, so
  the data have {{ N }} rows, and the rows of one {{ story.group }} are identical. This is clustering at its limit, $\rho = 1$.

  Take the standard deviation of {{ story.outcome }} in the population as known: it is {{ spread }} {{ story.unit }}.
parts:
  - id: naive
    kind: number
    ask: An analyst treats the rows as independent. What standard error does that give for the mean?
    key: spread / sqrt(N)
    decimals: 3
    mistakes:
      sd-for-se: spread
      variance-for-se: spread^2 / N
    hints:
      - The mean of $N$ independent values has variance $\text{SD}^2 / N$.
  - id: actual
    kind: number
    ask: What is the true standard error of the mean?
    key: spread / sqrt(m)
    also: [naive * sqrt(n)]
    decimals: 2
    mistakes:
      ignored-clustering: spread / sqrt(N)
      sd-for-se: spread
      design-effect-for-its-root: spread / sqrt(N) * n
    hints:
      - Would the mean change if you deleted the copies?
  - id: factor
    kind: number
    ask: How many times larger is the true standard error than the analyst's?
    key: sqrt(n)
    also: [actual / naive]
    decimals: 1
    mistakes:
      design-effect-for-its-root: n
      groups-for-size: sqrt(m)
    hints:
      - Divide one by the other, or find the design effect when $\rho = 1$.
  - id: more
    kind: choice
    ask: >
      Suppose that the file held four times as many rows, because
      {{ if change == "rows" }}each value was copied four times as often.{{ else }}four times as many {{ story.groups }} had been measured.{{ end }}
      What would happen to the standard deviation of the rows, and to the *true* standard error of their mean?
    options:
      - text: The standard deviation would stay about the same, and so would the standard error.
        right: change == "rows"
        feedback: Do the new rows hold any values that you did not have before?
      - text: The standard deviation would stay about the same, and the standard error would halve.
        right: change == "groups"
        mistake: ignored-clustering
      - {text: Both would halve., mistake: sd-for-se}
      - {text: 'The standard deviation would grow, which would cancel the gain from having more rows.', mistake: larger-sigma-cancels,
         feedback: 'The standard deviation describes the population. It does not grow with the number of rows, so it cannot cancel anything.'}
    hints:
      - One of the two describes the {{ story.groups }}, and the other describes how well you know their mean.
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: >
      You counted every row as a fresh piece of information. The rows of a group share one offset, and averaging more of
      them does nothing to remove it.
  variance-for-se:
    title: A variance for a standard error or SD
    feedback: This is the variance of the estimate. A standard error is its square root.
solution: |
  The analyst gets ${{ spread }} / \sqrt{ {{ N }} } = {{ naive | 3 }}$ {{ story.unit }}. But the mean of the {{ N }} rows is just the mean
  of {{ m }} independent values, whose standard error is ${{ spread }} / \sqrt{ {{ m }} } = {{ actual | 2 }}$ {{ story.unit }}.

  At $\rho = 1$ the design effect is $n = {{ n }}$, so the ratio of the two is $\sqrt{ {{ n }} } = {{ factor | 1 }}$. Only at this limit is
  the effective sample size as low as the number of groups.

  The standard deviation describes how {{ story.groups }} differ, and stays near {{ spread }} {{ story.unit }} however many rows there are.
  {{ if change == "rows" }}More copies add no information, so the true standard error would not move either, though the analyst's
  would halve.{{ else }}Four times as many {{ story.groups }} would be four times the information, and would halve the true standard error.{{ end }}
checks:
  - {given: {m: 10, n: 100}, keys: {factor: 10}}
