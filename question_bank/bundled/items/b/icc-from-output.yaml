id: icc-from-output
title: Read the ICC from fitted output
skills: [B1, B2, B3]
given:
  between: {from: 5, to: 14, step: 0.5}
  within:  {from: 2, to: 4, step: 0.25}
  m:       {from: 10, to: 16, step: 2}
  n:       {from: 8, to: 14}
  effect:  {from: -4, to: -1, step: 0.5}
  of_icc:  [true, false]
data:
  trial:
    formula: pain ~ arm + (1 | centre)
    groups: {centre: m}
    rows: n
    columns:
      arm: {levels: [control, treated], per: centre}
    fixed: [24, effect]
    random: {centre: between}
    residual_variance: within
    decimals: 1
    download: false
fits:
  fit: pain ~ arm + (1 | centre)
outputs:
  summary: fit
let:
  tau2: fit.tau2
  sigma2: fit.sigma2
require:
  - abs(fit.icc - 0.5) > 0.05
text: |
  A trial of a physiotherapy programme randomised {{ m }} centres, half to the programme and half to usual care. After
  twelve weeks, {{ n }} patients at each centre scored their pain from 0 to 50. A model with a random intercept for
  each centre was fitted by REML.

  {{ summary }}
parts:
  - id: icc
    kind: number
    ask: What is the estimated intraclass correlation?
    key: tau2 / (tau2 + sigma2)
    decimals: 3
    proportion: true
    mistakes:
      variance-ratio:
        value: tau2 / sigma2
        feedback: >
          You divided the centre variance, {{ tau2 | 3 }}, by the residual variance, {{ sigma2 | 3 }}. The ICC is a share
          of their *sum*, so it can never pass 1.
      within-share: sigma2 / (tau2 + sigma2)
      sds-for-variances:
        value: sqrt(tau2) / (sqrt(tau2) + sqrt(sigma2))
        feedback: >
          You used the standard deviations, {{ sqrt(tau2) | 3 }} and {{ sqrt(sigma2) | 3 }}. Variances add up and standard
          deviations do not, so use their squares.
    hints:
      - You need two variances. statsmodels calls the residual one "Scale".
      - The ICC is the centres' share of the sum of the two.
  - id: rule
    kind: formula
    ask: >
      Some output gives only standard deviations: $\tau$ between centres and $\sigma$ within them. Write the ICC in
      terms of those.
    symbols: {tau: positive, sigma: positive}
    key: tau^2 / (tau^2 + sigma^2)
    mistakes:
      variance-ratio: tau^2 / sigma^2
      within-share: sigma^2 / (tau^2 + sigma^2)
      sds-for-variances: tau / (tau + sigma)
    hints:
      - A variance is the square of a standard deviation.
  - id: meaning
    kind: choice
    several: true
    ask: Which of these does {{ "the ICC" if of_icc else "one minus the ICC" }} estimate in this model?
    options:
      - text: The correlation between the scores of two patients at the same centre, once their arm is allowed for.
        right: of_icc
        feedback: Two patients at one centre share only its offset. Does their correlation rise or fall as the centres' variance grows?
      - text: The share of the variance within an arm that lies between centres.
        right: of_icc
        feedback: The variance has two shares, which add up to 1. Check which of them is asked for.
      - text: The share of the variance within an arm that lies between patients of the same centre.
        right: not of_icc
        mistake: within-share
      - text: The share of the variance within an arm that would remain if every centre had the same offset.
        right: not of_icc
        mistake: within-share
      - text: The share of patients whose score is affected by their centre.
        mistake: icc-as-share-of-people
      - text: The share of the programme's effect that is due to the centres.
        mistake: icc-as-share-of-effect
    hints:
      - Write each statement as a fraction in $\tau^2$ and $\sigma^2$. More than one gives the same fraction.
solution: |
  The variance between centres is $\hat\tau^2 = {{ tau2 | 3 }}$ and the residual variance is
  $\hat\sigma^2 = {{ sigma2 | 3 }}$, so

  $$\hat\rho = \frac{\hat\tau^2}{\hat\tau^2 + \hat\sigma^2}
  = \frac{ {{ tau2 | 3 }} }{ {{ tau2 | 3 }} + {{ sigma2 | 3 }} } = {{ icc | 3 }}.$$

  Two patients at one centre have covariance $\tau^2$, and each has variance $\tau^2 + \sigma^2$. The ICC is therefore
  both their correlation and the centres' share of the variance, here {{ 100 * icc | 0 }}%. Both readings are of the
  variation that remains after the fixed effect of arm. One minus the ICC is the patients' share, which is what would
  be left if the centres did not differ.
checks:
  - {given: {tau2: 7.478508, sigma2: 3.268604}, keys: {icc: 0.696}}
  - given: {tau2: 12.25, sigma2: 4, of_icc: true}
    keys: {icc: 0.754, rule: 1 / (1 + sigma^2 / tau^2), meaning: [The correlation, between centres]}
    mistakes: {icc: {variance-ratio: 3.06, within-share: 0.25, sds-for-variances: 0.64}}
