id: demo-variance-at-a-visit
title: The variance at a later visit
skills: [F1]
given:
  d11: {from: 20, to: 40, step: 0.5}
  d22: {from: 1, to: 3, step: 0.1}
  d12: {from: -3, to: 3, step: 0.1}
  t:   {from: 3, to: 9}
require:
  - abs(d12) >= 0.5
text: |
  Patients' intercepts have variance {{ d11 }} and their slopes have variance {{ d22 }}. The covariance of the two is
  ${{ d12 }}$. Consider a patient's own line, $b_0 + b_1 t$, at $t = {{ t }}$.
parts:
  - id: cross
    kind: number
    ask: How much does the covariance add to the variance of the line at that time?
    key: 2 * t * d12
    decimals: 1
  - id: variance
    kind: number
    ask: What is the variance of the line at that time?
    key: d11 + cross + t^2 * d22
    decimals: 1
    mistakes:
      covariance-counted-once: d11 + t * d12 + t^2 * d22
      covariance-left-out: d11 + t^2 * d22
mistakes:
  covariance-counted-once:
    title: Counted the covariance once
    feedback: The variance of a sum holds twice the covariance of its terms.
  covariance-left-out:
    title: Left out the covariance
    feedback: The intercept and the slope are correlated, so their variances do not simply add.
solution: |
  The covariance adds $2 t \times {{ d12 }} = {{ cross | 1 }}$, so the variance is {{ variance | 1 }}.
