id: which-way-ols-errs
title: Which way does OLS get the standard error wrong?
skills: [C3]
given:
  tau2:   {from: 5, to: 30, step: 0.25}
  sigma2: {from: 3, to: 16, step: 0.25}
  m:      {from: 12, to: 40, step: 2}
  n:      {from: 3, to: 6}
  asked:  [pooled, last, change]
  story:
    - {members: patients, member: patient, treatment: hand exercises, outcome: grip strength, unit: kg}
    - {members: pupils, member: pupil, treatment: paired reading, outcome: reading score, unit: marks}
    - {members: cows, member: cow, treatment: a feed supplement, outcome: daily milk yield, unit: litres}
let:
  total: tau2 + sigma2
require:
  - abs(tau2 - sigma2) >= 1
  - 0.45 < tau2 / total < 0.85
  - abs(1 + (n - 1) * tau2 / total - 2) > 0.2
text: |
  A trial of {{ story.treatment }} randomises {{ m }} {{ story.members }} to **each** of two arms. It then records each
  {{ story.member }}'s {{ story.outcome }}, in {{ story.unit }}, at {{ n }} visits. A random-intercept model holds, with variance
  $\tau^2 = {{ tau2 }}$ between {{ story.members }} and $\sigma^2 = {{ sigma2 }}$ within them.

  An analyst uses ordinary least squares (OLS), which treats all rows as independent. Assume that it estimates the variance
  of a single row exactly.
parts:
  - id: pooled
    kind: number
    ask: The analyst compares the two arm means, using all the visits. What standard error does OLS report for the difference?
    key: sqrt(2 * (tau2 + sigma2) / (m * n))
    decimals: 3
    mistakes:
      one-mean-for-difference: sqrt((tau2 + sigma2) / (m * n))
      offset-variance-left-out: sqrt(2 * sigma2 / (m * n))
      variance-for-se: 2 * (tau2 + sigma2) / (m * n)
    hints:
      - OLS sees {{ m * n }} independent rows in each arm. What is the variance of one row?
      - Find the variance of one arm's mean. The difference of two independent means has twice that.
  - id: actual
    kind: number
    ask: What is the true standard error of that difference?
    key: sqrt(2 * (tau2 + sigma2 / n) / m)
    also: ['pooled * sqrt(1 + (n - 1) * tau2 / total)']
    decimals: 3
    tolerance: 0.0005
    mistakes:
      ignored-clustering: sqrt(2 * (tau2 + sigma2) / (m * n))
      noise-not-averaged: sqrt(2 * (tau2 + sigma2) / m)
      one-mean-for-difference: sqrt((tau2 + sigma2 / n) / m)
      design-effect-for-its-root: sqrt(2 * total / (m * n)) * (1 + (n - 1) * tau2 / total)
    hints:
      - The {{ story.members }} are independent, though their rows are not. Start with the mean of one {{ story.member }}'s rows.
      - That mean holds the whole offset and the average of {{ n }} noise terms. An arm's mean averages {{ m }} such means.
  - id: single
    kind: number
    ask: Now the analyst keeps only the last visit of each {{ story.member }}. What standard error does OLS report for the difference between the arms?
    key: sqrt(2 * (tau2 + sigma2) / m)
    decimals: 3
    mistakes:
      one-mean-for-difference: sqrt((tau2 + sigma2) / m)
      offset-variance-left-out: sqrt(2 * sigma2 / m)
      variance-for-se: 2 * (tau2 + sigma2) / m
    hints:
      - A single row still has both sources of variance. How many rows are left in an arm?
  - id: direction
    kind: choice
    shuffle: false
    ask: >
      {{ if asked == "pooled" }}Another analyst uses OLS to compare the arms on all the rows from the first two visits.
      {{ elif asked == "last" }}Another analyst uses OLS to compare the arms at the first visit alone.
      {{ else }}Another analyst uses OLS to compare the last visit with the first, in the control arm alone, with no term for the {{ story.member }}.{{ end }}
      What is true of the result?
    options:
      - {text: 'The estimate is unbiased, and its reported standard error is too small.', right: asked == "pooled", mistake: ols-always-too-small}
      - text: The estimate is unbiased, and its reported standard error is about right.
        right: asked == "last"
        feedback: OLS is right when the rows that it is given are independent. Are these?
      - text: The estimate is unbiased, and its reported standard error is too large.
        right: asked == "change"
        feedback: That happens when the offsets cancel from the comparison. Do they, here?
      - {text: 'The estimate is biased, so its standard error is beside the point.', mistake: ols-estimate-thought-biased}
    hints:
      - Follow one {{ story.member }}'s offset into the comparison. Does it appear once, several times on one side, or on both sides?
  - id: why
    kind: essay
    points: 3
    max_words: 120
    ask: >
      A colleague says that ignoring clustering *always* makes standard errors too small. Is that right? Consider three
      comparisons in this trial: between arms using every visit, between arms at one visit, and between two visits.
    answer: >
      It depends on the comparison. Between arms, all {{ n }} rows of one {{ story.member }} repeat the same offset on the same side. OLS
      counts them as independent, so its standard error is too small ({{ pooled | 2 }} against {{ actual | 2 }}). Between visits, each
      offset is on both sides and cancels. OLS still counts its variance as noise, so that standard error is too large. With one row
      for each {{ story.member }}, the rows are independent and OLS is right.
    rubric:
      - Explains that between arms the rows repeat one offset, so OLS overstates the information
      - Explains that the offset cancels from a comparison within individuals, so the OLS standard error is too large
      - Notes that OLS is right when each individual gives one row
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
  One row has variance ${{ tau2 }} + {{ sigma2 }} = {{ total }}$.

  | Comparison of the arms | Standard error |
  |---|---|
  | All visits, as OLS reports it | $\sqrt{2 \times {{ total }} / {{ m * n }} } = {{ pooled | 3 }}$ |
  | All visits, in truth | $\sqrt{2 \times ({{ tau2 }} + {{ sigma2 }}/{{ n }}) / {{ m }} } = {{ actual | 3 }}$ |
  | One visit, as reported and in truth | $\sqrt{2 \times {{ total }} / {{ m }} } = {{ single | 3 }}$ |

  The extra visits do help, but by less than OLS believes. Whenever several rows of one {{ story.member }} fall on the same side of a
  comparison, and none on the other, its standard error is too small. With one row each, it is right.

  For the change between two visits in one arm, the offsets cancel. The true standard error is
  $\sqrt{2 \times {{ sigma2 }} / {{ m }} } = {{ sqrt(2 * sigma2 / m) | 3 }}$, but OLS reports {{ single | 3 }}, which is too large.
  The estimates themselves are unbiased in every case.
checks:
  - given: {m: 40, n: 4, tau2: 6.25, sigma2: 3.75, asked: change}
    keys: {pooled: 0.35, actual: 0.60, single: 0.71, direction: too large}
  - {given: {asked: pooled}, keys: {direction: too small}}
  - {given: {asked: last}, keys: {direction: about right}}
