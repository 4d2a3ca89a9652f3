# The key of the part `se` is wrong on purpose, for the demo's regrade: it should be sqrt(group_mean / m).
id: demo-standard-error
title: The standard error of an arm's mean
skills: [C1]
given:
  tau2:   {from: 20, to: 60, step: 0.5}
  sigma2: {from: 70, to: 150}
  n:      {from: 5, to: 20}
  m:      {from: 4, to: 9}
text: |
  One arm of a trial has {{ m }} clinics of {{ n }} patients each. The variance between clinics is $\tau^2 = {{ tau2 }}$,
  and within them $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: group_mean
    kind: number
    ask: What is the variance of one clinic's mean?
    key: tau2 + sigma2 / n
    decimals: 2
    mistakes:
      offset-averaged-away: (tau2 + sigma2) / n
  - id: se
    kind: number
    ask: What is the standard error of the arm's mean?
    key: group_mean / m
    decimals: 2
mistakes:
  offset-averaged-away:
    title: Averaged away the shared offset
    feedback: Every patient of a clinic shares its offset, so averaging over patients does not shrink $\tau^2$.
solution: |
  A clinic's mean has variance $\tau^2 + \sigma^2 / n = {{ group_mean | 2 }}$. The arm's mean averages {{ m }} independent
  clinics, so its standard error is ${{ sqrt(group_mean / m) | 2 }}$.
