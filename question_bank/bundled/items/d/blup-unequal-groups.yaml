id: blup-unequal-groups
title: Predict the means of schools of unequal size
skills: [D1, D2, D3]
given:
  tau2:   {from: 4, to: 9, step: 0.25}
  sigma2: {from: 20, to: 48, step: 0.5}
  small:  {from: 3, to: 6}
  others: {shuffle: [9, 12, 16, 20, 25, 32, 40], count: 3}
  level:  {from: 45, to: 65}
  gap:    {from: 5, to: 9, step: 0.1}
  side:   [-1, 1]
  shifts: {from: -4, to: 4, step: 0.1, count: 3, distinct: true}
let:
  schools: '["Ash", "Beech", "Cedar", "Damson"]'
  sizes: c(small, others)
  means: {value: 'level + c(side * gap, shifts)', decimals: 1}
  weights: tau2 / (tau2 + sigma2 / sizes)
  grand: sum(sizes * means) / sum(sizes)
  ybar: means[1]
require:
  - abs(grand - sum(weights * means) / sum(weights)) > 0.15
  - abs(mean(means) - sum(weights * means) / sum(weights)) > 0.1
  - abs(weights[1] - 0.5) > 0.02
tables:
  results:
    columns:
      School: schools
      Pupils tested: sizes
      Mean mark: means
text: |
  Pupils at four schools sat the same test. Marks follow the model $Y_{ij} = \mu + b_i + e_{ij}$, with normal
  offsets and noise. From earlier
  years, the variance between schools is known to be $\tau^2 = {{ tau2 }}$ and the variance between pupils of one school
  $\sigma^2 = {{ sigma2 }}$. The overall mean $\mu$ has to be estimated from this year's results.

  {{ results }}
parts:
  - id: weight
    kind: number
    ask: What weight $\lambda$ does the prediction for Ash give to that school's own mean?
    key: tau2 / (tau2 + sigma2 / small)
    decimals: 3
    proportion: true
    mistakes:
      icc-for-weight: tau2 / (tau2 + sigma2)
      weight-reversed: (sigma2 / small) / (tau2 + sigma2 / small)
      sds-for-variances: sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2) / small)
    hints:
      - The mean of Ash varies for two reasons, the school's offset and the average noise of its {{ small }} pupils.
      - The weight is the offset's share of the variance of that mean.
  - id: mu
    kind: number
    ask: What is the generalised least squares estimate of $\mu$?
    key: sum(weights * means) / sum(weights)
    also:
      - sum(round(weights, 3) * means) / sum(round(weights, 3))
      - sum(round(weights / tau2, 4) * means) / sum(round(weights / tau2, 4))
    decimals: 2
    mistakes:
      raw-grand-mean: grand
      unweighted-mean: mean(means)
    hints:
      - Weight each school's mean by the inverse of its variance, $1/(\tau^2 + \sigma^2/n_i)$.
      - Those weights are proportional to the schools' $\lambda_i$, so you can use these instead.
  - id: blup
    kind: number
    ask: What is the predicted offset $\hat b$ of Ash (its BLUP)?
    key: weight * (ybar - mu)
    decimals: 2
    mistakes:
      no-shrinkage: ybar - mu
      shrunk-towards-zero: weight * ybar
      weight-reversed: (1 - weight) * (ybar - mu)
      raw-grand-mean: weight * (ybar - grand)
    hints:
      - Start from how far the mean of Ash lies from your estimate of $\mu$.
  - id: predicted
    kind: number
    ask: What is the predicted mean mark of Ash?
    key: mu + blup
    decimals: 2
    mistakes:
      no-shrinkage: ybar
      offset-for-group-mean: blup
      shrunk-towards-zero: weight * ybar
    hints:
      - It lies between the school's own mean and the overall mean.
  - id: uncertainty
    kind: number
    ask: Treating $\mu$ as known, what is the conditional variance of the offset of Ash, given its marks?
    key: tau2 * (1 - weight)
    also: [weight * sigma2 / small]
    decimals: 2
    mistakes:
      variance-kept-for-left: tau2 * weight
      prior-for-conditional-variance: tau2
      raw-mean-variance-for-conditional: sigma2 / small
    hints:
      - Before any marks are seen it is $\tau^2$. The marks remove the fraction $\lambda$ of that.
  - id: ranking
    kind: ordering
    ask: Order the schools by the fraction of their deviation that is shrunk away, largest first.
    options:
      - {text: Ash, rank: 'sizes[1]'}
      - {text: Beech, rank: 'sizes[2]'}
      - {text: Cedar, rank: 'sizes[3]'}
      - {text: Damson, rank: 'sizes[4]'}
    mistakes:
      large-groups-shrink-more: -sizes
    hints:
      - The fraction is $1 - \lambda$. Which column of the table does it depend on?
  - id: rule
    kind: formula
    ask: Write the weight $\lambda$ for a school of $n$ pupils, in terms of $\tau$, $\sigma$ and $n$.
    symbols: {tau: positive, sigma: positive, n: count}
    key: tau^2 / (tau^2 + sigma^2 / n)
    mistakes:
      icc-for-weight: tau^2 / (tau^2 + sigma^2)
      weight-reversed: (sigma^2 / n) / (tau^2 + sigma^2 / n)
      sds-for-variances: tau / (tau + sigma / n)
    hints:
      - Your formula should tend to 1 as $n$ grows, and equal the ICC when $n = 1$.
solution: |
  The mean of a school of $n$ pupils has variance $\tau^2 + \sigma^2/n$, and the weight is the offset's share of it. For
  Ash,

  $$\lambda = \frac{ {{ tau2 }} }{ {{ tau2 }} + {{ sigma2 }}/{{ small }} } = {{ weight | 3 }}.$$

  The four weights are {{ weights | 3 }}. They are proportional to the precisions of the four means, so

  $$\hat\mu = \frac{\sum_i \lambda_i \bar y_i}{\sum_i \lambda_i} = {{ mu | 2 }}.$$

  The mean of all {{ sum(sizes) }} marks, {{ grand | 2 }}, gives the large schools too much say. The BLUP of Ash is
  $\hat b = {{ weight | 4 }} \times ({{ ybar | 1 }} - {{ mu | 3 }}) = {{ blup | 2 }}$, and its predicted mean is
  $\hat\mu + \hat b = {{ predicted | 2 }}$. The conditional variance is $\tau^2(1 - \lambda) = {{ uncertainty | 2 }}$.

  The fraction shrunk, $1 - \lambda$, depends only on a school's size: the fewer pupils, the larger it is.
checks:
  - given: {tau2: 6.25, sigma2: 3.75, small: 4, others: [4, 4, 4], means: [14.65, 9.35, 13, 11]}
    keys: {weight: 0.870, mu: 12, blup: 2.304, predicted: 14.304, uncertainty: 0.815}
