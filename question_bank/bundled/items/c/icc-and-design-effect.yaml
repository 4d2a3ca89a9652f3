id: icc-and-design-effect
title: How much does clustering cost this trial?
skills: [B1, C1, C2]
given:
  tau2:   {from: 1.5, to: 9, step: 0.05}
  sigma2: {from: 6, to: 24, step: 0.05}
  n:      {from: 8, to: 30}
  m:      {from: 6, to: 20, step: 2}
  story:
    - {group: clinic, groups: clinics, members: patients, outcome: 'a pain score', unit: points}
    - {group: school, groups: schools, members: pupils, outcome: 'a reading score', unit: marks}
    - {group: care home, groups: care homes, members: residents, outcome: 'a mobility score', unit: points}
let:
  N: m * n
require:
  - abs(n - m) > 2
  - abs(tau2 - sigma2) > 1.5
text: |
  A trial randomises {{ m }} {{ story.groups }}, half to each arm, and records {{ story.outcome }} for {{ n }}
  {{ story.members }} in each. Within an arm, the variance between {{ story.groups }} is $\tau^2 = {{ tau2 }}$ and the
  variance between {{ story.members }} of one {{ story.group }} is $\sigma^2 = {{ sigma2 }}$, both in squared
  {{ story.unit }}.
parts:
  - id: icc
    kind: number
    ask: What is the intraclass correlation, $\rho$?
    key: tau2 / (tau2 + sigma2)
    decimals: 3
    proportion: true
    mistakes:
      variance-ratio: tau2 / sigma2
      within-share: sigma2 / (tau2 + sigma2)
      sds-for-variances: sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2))
    hints:
      - Two {{ story.members }} of one {{ story.group }} share its offset and nothing else.
      - Their covariance is $\tau^2$. Divide it by the variance of a single score.
  - id: deff
    kind: number
    ask: What is the design effect for the comparison of the two arms?
    key: 1 + (n - 1) * icc
    decimals: 2
    mistakes:
      groups-for-size: 1 + (m - 1) * icc
      groups-for-size-and-no-less-one: 1 + m * icc
      size-for-size-less-one: 1 + n * icc
      size-times-icc: n * icc
      size-for-design-effect: N / m
    hints:
      - It is 1 for independent scores, and grows by $\rho$ for each other score that one score is correlated with.
  - id: effective
    kind: number
    ask: How many independent {{ story.members }} would compare the arms as precisely as these {{ N }} do?
    key: N / deff
    decimals: 1
    mistakes:
      size-times-design-effect: N * deff
      groups-for-effective-size: m
      root-for-design-effect: N / sqrt(deff)
    hints:
      - The design effect multiplies the variance of a mean. What change in the sample size would do the same?
  - id: rule
    kind: formula
    ask: Write the design effect for $m$ {{ story.groups }} of $n$ {{ story.members }} with intraclass correlation $\rho$.
    symbols: {n: count, m: count, rho: unit}
    key: 1 + (n - 1) * rho
    mistakes:
      groups-for-size: 1 + (m - 1) * rho
      groups-for-size-and-no-less-one: 1 + m * rho
      size-for-size-less-one: 1 + n * rho
      size-times-icc: n * rho
      size-for-design-effect: n
    hints:
      - Your formula should give 1 when $\rho = 0$ or $n = 1$, and $n$ when $\rho = 1$. It need not use every symbol.
solution: |
  The ICC is the share of the variance that lies between {{ story.groups }}:

  $$\rho = \frac{\tau^2}{\tau^2 + \sigma^2} = \frac{ {{ tau2 }} }{ {{ tau2 }} + {{ sigma2 }} } = {{ icc | 3 }}.$$

  Each score is correlated with the $n - 1$ others of its {{ story.group }}, so the variance of an arm's mean is
  multiplied by

  $$1 + (n - 1)\rho = 1 + {{ n - 1 }} \times {{ icc | 4 }} = {{ deff | 2 }}.$$

  The number of {{ story.groups }} does not enter. The {{ N }} {{ story.members }} are therefore worth
  ${{ N }} / {{ deff | 3 }} = {{ effective | 1 }}$ independent ones.
checks:
  - given: {tau2: 12.25, sigma2: 4}
    keys: {icc: 0.754, rule: 1 + (n - 1) rho}
    mistakes: {icc: {variance-ratio: 3.06, within-share: 0.25, sds-for-variances: 0.64}}
  - {given: {tau2: 12.4, sigma2: 5.8}, keys: {icc: 0.681}}
  - {given: {tau2: 9, sigma2: 6}, keys: {icc: 0.600}}
  - {given: {tau2: 3, sigma2: 1, n: 12}, keys: {icc: 0.75, deff: 9.25}}
  - {given: {tau2: 2, sigma2: 3, n: 20, m: 10}, keys: {icc: 0.40, deff: 8.60, effective: 23.3}}
