id: derive-the-covariance
title: Derive the covariance, and see what it assumes
skills: [A2]
given:
  term: [noise, cross, offsets]
  fault: [noise, cross, offsets]
  between: {from: 5, to: 14}
  within: {from: 3, to: 9}
  r: {from: 0.1, to: 0.6, step: 0.05}
  story:
    - group: patient
      row: reading
      rows: readings
      outcome: blood pressure
      unit: mmHg
      noise: a cold raises a patient's pressure for several readings in a row, and then passes
      cross: patients whose usual pressure is high also have readings that swing more widely
      offsets: several of the patients are sisters, who inherit similar usual pressures
    - group: machine
      row: bag
      rows: bags
      outcome: weight of flour
      unit: g
      noise: a nozzle clogs for several bags in a row, and then clears
      cross: machines that overfill on average are also more erratic from bag to bag
      offsets: several of the machines were set up with the same faulty scale
require:
  - term != fault
  - between != within
text: |
  The {{ story.outcome }}, in {{ story.unit }}, for {{ story.row }} $j$ of {{ story.group }} $i$ is modelled as

  $$Y_{ij} = \mu + b_i + e_{ij}.$$

  The offsets $b_i$ have variance $\tau^2$, and the noise terms $e_{ij}$ have variance $\sigma^2$. They all have mean 0, and are
  all independent of one another. Below, $j$ and $k$ are
  different {{ story.rows }}, and $i$ and $h$ are different {{ story.group }}s.
parts:
  - id: steps
    kind: ordering
    ask: Put these steps in order, to simplify $\operatorname{Cov}(Y_{ij}, Y_{ik})$ one step at a time.
    options:
      - 'Put in the model: $\operatorname{Cov}(\mu + b_i + e_{ij},$ $\mu + b_i + e_{ik})$'
      - 'Drop the constant: $\operatorname{Cov}(b_i + e_{ij},$ $b_i + e_{ik})$'
      - 'Expand: $\operatorname{Cov}(b_i, b_i)$ + $\operatorname{Cov}(b_i, e_{ik})$ + $\operatorname{Cov}(e_{ij}, b_i)$ + $\operatorname{Cov}(e_{ij}, e_{ik})$'
      - 'Use independence: $\operatorname{Cov}(b_i, b_i)$'
    hints:
      - Each line should follow from the one before it by a single rule.
  - id: covariance
    kind: formula
    ask: Finish the derivation. Write $\operatorname{Cov}(Y_{ij}, Y_{ik})$ in terms of $\tau$ and $\sigma$. You may not need both.
    symbols: {tau: positive, sigma: positive}
    key: tau^2
    mistakes:
      sd-for-covariance: tau
      noise-added-to-covariance: tau^2 + sigma^2
      rows-thought-independent: '0'
      correlation-for-covariance: tau^2 / (tau^2 + sigma^2)
    hints:
      - The covariance of a quantity with itself has another name.
  - id: variance
    kind: formula
    ask: Repeat the steps with the same {{ story.row }} in both places, and write $\operatorname{Var}(Y_{ij})$.
    symbols: {tau: positive, sigma: positive}
    key: tau^2 + sigma^2
    mistakes:
      offset-variance-left-out: sigma^2
      noise-variance-left-out: tau^2
      sds-for-variances: tau + sigma
    hints:
      - The last of the four terms becomes $\operatorname{Cov}(e_{ij}, e_{ij})$. Is it still 0?
  - id: assumption
    kind: choice
    ask: >
      Which assumption makes
      {{ if term == "noise" }}$\operatorname{Cov}(e_{ij}, e_{ik})${{ elif term == "cross" }}$\operatorname{Cov}(b_i, e_{ik})${{ else }}$\operatorname{Cov}(b_i, b_h)${{ end }}
      equal to 0?
    options:
      - text: The noise terms of different {{ story.rows }} are independent.
        right: term == "noise"
        feedback: That is about two noise terms. Look at which two quantities are in this covariance.
      - text: The offsets are independent of the noise.
        right: term == "cross"
        feedback: That is about an offset and a noise term. Look at which two quantities are in this covariance.
      - text: The offsets of different {{ story.group }}s are independent.
        right: term == "offsets"
        feedback: That is about two offsets. Look at which two quantities are in this covariance.
      - text: The offsets and the noise terms have mean 0.
        feedback: A covariance does not depend on the means. Two quantities with mean 0 can still move together.
      - text: The {{ story.rows }} of one {{ story.group }} are independent.
        mistake: rows-thought-independent
    hints:
      - Each $b$ is an offset and each $e$ is a noise term.
  - id: dependent
    kind: number
    ask: >
      Let $\tau = {{ between }}$ {{ story.unit }} and $\sigma = {{ within }}$ {{ story.unit }}. Suppose that $e_{ij}$ and $e_{ik}$
      had correlation {{ r }}, while the other assumptions held. What would $\operatorname{Cov}(Y_{ij}, Y_{ik})$ be?
    key: between^2 + r * within^2
    decimals: 2
    mistakes:
      sds-for-variances: between + r * within
      correlation-for-covariance:
        value: between^2 + r
        feedback: You added the correlation of the noise terms. Turn it into their covariance first.
      noise-added-to-covariance:
        value: between^2 + within^2
        feedback: That is the variance of one measurement. It would be the covariance only if the noise terms had correlation 1.
      noise-correlation-ignored: between^2
    hints:
      - Go back to the four terms. Which of them is no longer 0?
      - A covariance is the correlation times the two standard deviations.
  - id: why
    kind: essay
    points: 3
    max_words: 150
    ask: >
      Suppose that in fact {{ story[fault] }}. Which independence assumption does that break? Say what it would change
      about the variances or covariances of the measurements.
    answer: >
      {{ if fault == "noise" }}
      The noise terms of one {{ story.group }} are no longer independent. For {{ story.rows }} that are close in time,
      $\operatorname{Cov}(e_{ij}, e_{ik})$ is positive, so their covariance is more than $\tau^2$. It falls back towards
      $\tau^2$ for {{ story.rows }} that are far apart, so one covariance no longer fits every pair.
      {{ elif fault == "cross" }}
      The noise is no longer independent of the offset, because its spread depends on $b_i$. The noise can still average 0
      for every {{ story.group }}, so the cross terms stay 0 and the covariance is still $\tau^2$. But the variance within a
      {{ story.group }} is larger for those with high offsets, and $\sigma^2$ is only its average.
      {{ else }}
      The offsets of different {{ story.group }}s are no longer independent. For the related ones,
      $\operatorname{Cov}(b_i, b_h)$ is positive, so their {{ story.rows }} have a positive covariance where the model says 0.
      The results within one {{ story.group }} are unchanged.
      {{ end }}
    rubric:
      - Names the assumption that fails
      - Links it to the story, or to the right term of the derivation
      - Says which variance or covariance changes, and in which direction
mistakes:
  noise-correlation-ignored:
    title: Correlated noise ignored
    feedback: This is the covariance when the noise terms are independent. Here they are not, so another of the four terms survives.
solution: |
  Put in the model, drop the constant $\mu$, and expand. Then $\operatorname{Cov}(Y_{ij}, Y_{ik})$ is

  $$\begin{aligned} & \operatorname{Cov}(b_i, b_i) + \operatorname{Cov}(b_i, e_{ik}) \\
  & {} + \operatorname{Cov}(e_{ij}, b_i) + \operatorname{Cov}(e_{ij}, e_{ik}). \end{aligned}$$

  The middle terms are 0 because offsets are independent of noise. The last is 0 because the noise terms of different
  {{ story.rows }} are independent. What is left is $\operatorname{Var}(b_i) = \tau^2$.

  With the same {{ story.row }} in both places the last term is $\operatorname{Var}(e_{ij})$, so
  $\operatorname{Var}(Y_{ij}) = \tau^2 + \sigma^2$. For different {{ story.group }}s the first term is
  $\operatorname{Cov}(b_i, b_h)$, which is 0 because their offsets are independent, so the whole covariance is 0.

  None of this needs a normal distribution, but it does need those covariances to be 0. If the two noise terms had correlation {{ r }}, the
  last term would stay, and the covariance would be
  ${{ between }}^2 + {{ r }} \times {{ within }}^2 = {{ dependent | 2 }}$.
checks:
  - given: {term: cross, between: 10, within: 4, r: 0.25}
    keys: {covariance: tau^2, variance: sigma^2 + tau^2, assumption: independent of the noise, dependent: 104}
    mistakes: {covariance: {sd-for-covariance: tau, noise-added-to-covariance: tau^2 + sigma^2}}
