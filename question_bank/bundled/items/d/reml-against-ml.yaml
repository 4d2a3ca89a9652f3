id: reml-against-ml
title: Why REML and ML give different variances
skills: [D5]
given:
  m:       {from: 5, to: 10}
  n:       {from: 4, to: 10}
  squares: {from: 40, to: 120, step: 0.5}
  sigma2:  {from: 4, to: 12, step: 0.1}
  purpose: [report, fixed, many]
  story:
    - {groups: batches of steel, short: batches, members: test bars, outcome: yield strength, unit: MPa, x: furnace temperature}
    - {groups: laboratories, short: laboratories, members: samples of one serum, outcome: cholesterol, unit: mg/dL, x: storage time}
    - {groups: lakes, short: lakes, members: perch, outcome: length, unit: cm, x: water temperature}
text: |
  A study measures the {{ story.outcome }}, in {{ story.unit }}, of {{ n }} {{ story.members }} from each of {{ m }} {{ story.groups }}. The model has an overall
  mean and a random intercept.

  The squared deviations of the {{ m }} group means from their average add up to $S = {{ squares }}$. The residual variance is
  $\hat\sigma^2 = {{ sigma2 }}$ by both REML and ML. In this balanced design, each method estimates the variance of a group mean from $S$,
  and gets $\hat\tau^2$ by taking away the part that is noise.
parts:
  - id: reml
    kind: number
    ask: REML allows for the overall mean having been estimated. What is its $\hat\tau^2$?
    key: squares / (m - 1) - sigma2 / n
    decimals: 2
    mistakes:
      ml-for-reml:
        value: squares / m - sigma2 / n
        feedback: This treats the overall mean as known, as ML does. Estimating it costs a degree of freedom.
      noise-left-in-group-means: squares / (m - 1)
      noise-not-averaged: squares / (m - 1) - sigma2
    hints:
      - Start with the usual sample variance of the {{ m }} group means.
      - The variance of a group mean is $\tau^2 + \sigma^2/n$.
  - id: ml
    kind: number
    ask: ML makes no such allowance. What is its $\hat\tau^2$?
    key: squares / m - sigma2 / n
    also: [reml - squares / (m - 1) + squares / m]
    decimals: 2
    mistakes:
      reml-for-ml: squares / (m - 1) - sigma2 / n
      noise-left-in-group-means: squares / m
      noise-not-averaged: squares / m - sigma2
    hints:
      - Only the divisor of $S$ changes.
  - id: use
    kind: choice
    shuffle: false
    ask: >
      {{ if purpose == "report" }}You want to report the variance between {{ story.short }} from this study, with as little bias as you can.
      {{ elif purpose == "fixed" }}You want a likelihood-ratio test of whether to add a fixed effect of {{ story.x }}.
      {{ else }}You want to report the variance between {{ story.short }} from a national survey, with the same model and {{ 100 * m }} {{ story.short }}.{{ end }}
      Does the choice of method matter in practice?
    options:
      - {text: 'Yes, and it should be REML.', when: purpose == "fixed", mistake: reml-likelihoods-compared}
      - text: Yes, and it should be REML.
        when: purpose != "fixed"
        right: purpose == "report"
        feedback: REML is a sound choice. But how different are the two divisors with this many groups?
      - text: Yes, and it should be ML.
        right: purpose == "fixed"
        feedback: ML is needed for comparing the likelihoods of different fixed effects. Is that the aim here?
      - text: Hardly, as the two give nearly the same result.
        right: purpose == "many"
        feedback: That is true of the variances when there are many groups. Is that the situation here?
    hints:
      - The two estimates differ only by one in a divisor. The two *likelihoods* are of different things.
  - id: why
    kind: essay
    points: 2
    max_words: 80
    ask: One of the two methods underestimates $\tau^2$ on average. Say which, and explain why.
    answer: >
      It is ML. The deviations are measured from the average of the same {{ m }} means, which lies closer to them than the true mean does. So $S$ is too
      small for a divisor of {{ m }}. ML treats the fitted mean as the true one. REML counts the degree of freedom that it used, and
      divides by {{ m - 1 }}.
    rubric:
      - Says that deviations from a fitted mean are smaller than deviations from the true mean
      - Says that ML ignores the degree of freedom spent on the mean, and REML allows for it
solution: |
  A group mean has variance $\tau^2 + \sigma^2/n$, so both methods subtract ${{ sigma2 }}/{{ n }}$. They differ in the divisor of $S$:

  $$\hat\tau^2_\text{REML} = \frac{ {{ squares }} }{ {{ m - 1 }} } - \frac{ {{ sigma2 }} }{ {{ n }} } = {{ reml | 2 }},$$

  $$\hat\tau^2_\text{ML} = \frac{ {{ squares }} }{ {{ m }} } - \frac{ {{ sigma2 }} }{ {{ n }} } = {{ ml | 2 }}.$$

  With {{ m }} groups ML is {{ 100 * (1 - ml / reml) | 0 }}% lower, so report REML. With hundreds of groups the difference would hardly matter.

  A likelihood-ratio test of a fixed effect needs ML, however many groups there are. REML likelihoods are of the data with the
  fixed effects removed, so they cannot be compared between models whose fixed effects differ.
checks:
  - given: {m: 6, n: 5, squares: 60, sigma2: 10, purpose: fixed}
    keys: {reml: 10, ml: 8, use: should be ML}
