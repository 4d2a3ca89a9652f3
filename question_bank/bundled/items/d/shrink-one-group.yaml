id: shrink-one-group
title: How far should you trust one group's mean?
skills: [D1, D2]
given:
  tau2:   {from: 3, to: 10, step: 0.25}
  sigma2: {from: 6, to: 24, step: 0.25}
  n:      {from: 3, to: 9}
  mu:     {from: 24, to: 36}
  gap:    {from: 2, to: 6, step: 0.05}
  side:   [-1, 1]
  change: [rows, noise, between, further]
  story:
    - {group: patient, groups: patients, rows: readings, outcome: grip strength, unit: kg}
    - {group: cow, groups: cows, rows: test days, outcome: daily milk yield, unit: litres}
    - {group: batch, groups: batches of concrete, rows: test cubes, outcome: crushing strength, unit: MPa}
let:
  deviation: side * gap
  ybar: mu + deviation
  share: tau2 / (tau2 + sigma2 / n)
require:
  - abs(share - 0.5) > 0.04
  - abs(share - sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2) / n)) > 0.01
  - abs(tau2 - sigma2) >= 1
text: |
  Long records on many {{ story.groups }} show that {{ story.outcome }} has an overall mean of $\mu = {{ mu }}$ {{ story.unit }}. The variance
  between {{ story.groups }} is $\tau^2 = {{ tau2 }}$, and the variance between {{ story.rows }} of one {{ story.group }} is
  $\sigma^2 = {{ sigma2 }}$. Treat these as known, and the offsets and the noise as normal.

  A new {{ story.group }} has a mean of $\bar y = {{ ybar | 2 }}$ {{ story.unit }} over {{ n }} {{ story.rows }}.
parts:
  - id: weight
    kind: number
    ask: What weight $\lambda$ does the best prediction give to this {{ story.group }}'s own mean?
    key: tau2 / (tau2 + sigma2 / n)
    decimals: 3
    proportion: true
    mistakes:
      icc-for-weight: tau2 / (tau2 + sigma2)
      weight-reversed: (sigma2 / n) / (tau2 + sigma2 / n)
      sds-for-variances: sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2) / n)
    hints:
      - $\bar y$ differs from $\mu$ for two reasons, the offset and the average noise of {{ n }} {{ story.rows }}. What is the variance of each?
      - The weight is the offset's share of their sum.
  - id: blup
    kind: number
    ask: What is the predicted offset $\hat b$, the BLUP?
    key: weight * (ybar - mu)
    decimals: 2
    unit: '{{ story.unit }}'
    mistakes:
      no-shrinkage: ybar - mu
      shrunk-towards-zero: weight * ybar
      weight-reversed: (1 - weight) * (ybar - mu)
      icc-for-weight: tau2 / (tau2 + sigma2) * (ybar - mu)
    hints:
      - Start from the deviation of $\bar y$ from the overall mean, with its sign.
      - Keep the fraction $\lambda$ of it.
  - id: predicted
    kind: number
    ask: What do you predict for this {{ story.group }}'s true mean {{ story.outcome }}?
    key: mu + blup
    decimals: 2
    unit: '{{ story.unit }}'
    mistakes:
      no-shrinkage: ybar
      offset-for-group-mean: blup
      shrunk-towards-zero: weight * ybar
    hints:
      - It lies between $\mu$ and $\bar y$.
  - id: uncertainty
    kind: number
    ask: What is the conditional variance of the offset, given these {{ n }} {{ story.rows }}?
    key: tau2 * (1 - weight)
    also: [weight * sigma2 / n]
    decimals: 2
    mistakes:
      variance-kept-for-left: tau2 * weight
      prior-for-conditional-variance: tau2
      raw-mean-variance-for-conditional: sigma2 / n
    hints:
      - With no data it would be $\tau^2$. The data remove the fraction $\lambda$ of that.
  - id: trend
    kind: choice
    shuffle: false
    ask: >
      With everything else as it is, what would happen to $\lambda$ if
      {{ if change == "rows" }}the mean came from twice as many {{ story.rows }}?
      {{ elif change == "noise" }}the measurements were noisier?
      {{ elif change == "between" }}{{ story.groups }} differed more from one another?
      {{ else }}$\bar y$ were twice as far from $\mu$?{{ end }}
    options:
      - text: It would rise.
        right: change in ["rows", "between"]
        feedback: Find where this change enters the formula for $\lambda$, if it does at all.
      - text: It would stay the same.
        right: change == "further"
        feedback: Find where this change enters the formula for $\lambda$.
      - {text: It would fall., when: change == "rows", mistake: large-groups-shrink-more}
      - text: It would fall.
        when: change == "further"
        mistake: extreme-groups-shrink-more
        feedback: The prediction would move a greater *distance*. But does $\bar y$ enter the formula for $\lambda$?
      - text: It would fall.
        when: change in ["noise", "between"]
        right: change == "noise"
        feedback: If groups really differ a lot, is an unusual mean more believable, or less?
    hints:
      - $\lambda$ compares real differences between {{ story.groups }} with the noise in a mean.
solution: |
  The noise in a mean of {{ n }} {{ story.rows }} has variance $\sigma^2/n$, so

  $$\lambda = \frac{\tau^2}{\tau^2 + \sigma^2/n} = \frac{ {{ tau2 }} }{ {{ tau2 }} + {{ sigma2 }}/{{ n }} } = {{ weight | 3 }}.$$

  The prediction keeps that fraction of the deviation: $\hat b = {{ weight | 4 }} \times ({{ ybar | 2 }} - {{ mu }}) = {{ blup | 2 }}$. The
  predicted mean is ${{ mu }} {{ blup | 2 | signed }} = {{ predicted | 2 }}$ {{ story.unit }}, and the conditional variance is
  $\tau^2(1 - \lambda) = {{ tau2 }} \times {{ 1 - weight | 4 }} = {{ uncertainty | 2 }}$.

  The weight rises with $n$ and with $\tau^2$, and falls as $\sigma^2$ grows. It does not depend on where $\bar y$ happens to lie.
checks:
  - given: {tau2: 6.25, sigma2: 3.75, n: 4, mu: 12, gap: 2.65, side: 1}
    keys: {weight: 0.870, blup: 2.304, predicted: 14.304, uncertainty: 0.815}
