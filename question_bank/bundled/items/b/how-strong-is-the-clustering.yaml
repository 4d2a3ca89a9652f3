id: how-strong-is-the-clustering
title: Work out an ICC, and say what it means
skills: [B1, B3]
given:
  band: [[0.02, 0.04], [0.07, 0.17], [0.24, 0.44]]
  place: {from: 0, to: 1, step: 0.01}
  sigma2: {from: 20, to: 90, step: 0.5}
  reading: [correlation, share]
  story:
    - {group: practice, groups: practices, member: patient, members: patients, outcome: diastolic blood pressure, unit: mmHg}
    - {group: school, groups: schools, member: pupil, members: pupils, outcome: reading score, unit: marks}
    - {group: lake, groups: lakes, member: trout, members: trout, outcome: body length, unit: cm}
let:
  target: band[1] + place * (band[2] - band[1])
  tau2: {value: sigma2 * target / (1 - target), decimals: 1}
  percent: round(100 * tau2 / (tau2 + sigma2), 1)
text: |
  A survey records the {{ story.outcome }}, in {{ story.unit }}, of {{ story.members }} from many {{ story.groups }}. In a model
  with a fixed effect of age and a random intercept, the variance between {{ story.groups }} is $\tau^2 = {{ tau2 }}$ and the
  residual variance is $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: icc
    kind: number
    ask: What is the intraclass correlation?
    key: tau2 / (tau2 + sigma2)
    decimals: 4
    proportion: true
    mistakes:
      variance-ratio: tau2 / sigma2
      within-share: sigma2 / (tau2 + sigma2)
      sds-for-variances: sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2))
    hints:
      - Start with the total variance among {{ story.members }} of one age.
      - The ICC is the share of that total which lies between {{ story.groups }}.
  - id: strength
    kind: choice
    shuffle: false
    ask: A common rule of thumb calls an ICC under 0.05 weak, and one over 0.20 strong. By that rule, how strong is this clustering?
    options:
      - {text: Weak, right: icc < 0.05, mistake: icc-strength-misjudged}
      - {text: Moderate, right: 0.05 <= icc <= 0.2, mistake: icc-strength-misjudged}
      - {text: Strong, right: icc > 0.2, mistake: icc-strength-misjudged}
    hints:
      - The rule is about the ICC as a proportion. An ICC of 0.05 is 5% of the variance.
  - id: meaning
    kind: choice
    ask: Write $\rho$ for the ICC. Which statement is right?
    options:
      - text: Two {{ story.members }} of the same age from the same {{ story.group }} have correlation $\rho$.
        right: true
        when: reading == "correlation"
      - text: Among {{ story.members }} of one age, a share $\rho$ of the variance lies between {{ story.groups }}.
        right: true
        when: reading == "share"
      - text: Among {{ story.members }} of one age, a share $\rho$ of the variance lies within {{ story.groups }}.
        mistake: within-share
      - text: Among {{ story.members }} of one age, a share $\rho^2$ of the variance lies between {{ story.groups }}.
        mistake: icc-squared
      - text: A share $\rho$ of the {{ story.members }} are affected by their {{ story.group }}, and the rest are not.
        mistake: icc-as-share-of-people
      - text: A share $\rho$ of the effect of age is due to the {{ story.groups }}.
        mistake: icc-as-share-of-effect
    hints:
      - The top of the fraction, $\tau^2$, is both a variance and a covariance. Of what?
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: The ICC has two standard readings. Give both, and explain why one number serves for the two.
    answer: >
      Two {{ story.members }} from one {{ story.group }} share only its offset, so their covariance is the variance of that
      offset, $\tau^2 = {{ tau2 }}$. Each has variance $\tau^2 + \sigma^2 = {{ tau2 + sigma2 }}$, so their correlation is
      $\tau^2 / (\tau^2 + \sigma^2)$. The same fraction is the variance between {{ story.groups }} over the total variance.
    rubric:
      - Says that the covariance within a group equals the variance between groups, because the offset is shared
      - Divides by the total variance, and identifies the result with both readings
solution: |
  $$\rho = \frac{\tau^2}{\tau^2 + \sigma^2} = \frac{ {{ tau2 }} }{ {{ tau2 }} + {{ sigma2 }} } = {{ icc | 4 }}.$$

  Once age is allowed for, {{ percent | 1 }}% of the variance lies between {{ story.groups }}, and two {{ story.members }} from
  one {{ story.group }} have a correlation of {{ icc | 3 }}.

  {{ if icc < 0.05 }}
  That is under 0.05, so the clustering is weak. Weak does not mean ignorable: with many {{ story.members }} in each
  {{ story.group }}, it can still change a standard error a great deal.
  {{ elif icc > 0.2 }}
  That is over 0.20, so the clustering is strong.
  {{ else }}
  That is between 0.05 and 0.20, so the clustering is moderate.
  {{ end }}
checks:
  - given: {tau2: 12.25, sigma2: 4}
    keys: {icc: 0.754, strength: Strong}
    mistakes: {icc: {variance-ratio: 3.06, within-share: 0.25, sds-for-variances: 0.64}}
  - {given: {tau2: 12.4, sigma2: 5.8}, keys: {icc: 0.681}}
  - {given: {tau2: 9, sigma2: 6}, keys: {icc: 0.600}}
  - {given: {tau2: 1, sigma2: 24}, keys: {icc: 0.040, strength: Weak}}
  - {given: {tau2: 1, sigma2: 9}, keys: {icc: 0.100, strength: Moderate}}
