id: variance-from-slope-output
title: Read a random-slope fit
skills: [E1, E2]
given:
  start:  {from: 60, to: 75}
  level:  {from: 14, to: 22}
  rate:   {from: 1.6, to: 2.4, step: 0.1}
  link:   [-0.55, -0.45, 0.45, 0.55]
  m:      {from: 40, to: 50}
  when:   [3, 4]
data:
  cohort:
    formula: score ~ year + (year | patient)
    groups: {patient: m}
    columns:
      year: {values: [0, 1, 2, 3, 4]}
    fixed: [start, -2.5]
    random: {patient: [[level, link * sqrt(level * rate)], [link * sqrt(level * rate), rate]]}
    residual_variance: 3
    decimals: 1
    download: false
fits:
  fit: score ~ year + (year | patient)
outputs:
  summary: fit
let:
  tau00: fit.tau00
  tau11: fit.tau11
  sigma2: fit.sigma2
require:
  - 0.15 < abs(fit.correlation) < 0.9
text: |
  A memory clinic tested {{ m }} patients at diagnosis (`year` 0) and once a year for four years, on a scale of 0 to 100 points. It
  fitted a straight line in time, with a random intercept and slope for each patient.

  {{ summary }}
parts:
  - id: tau01
    kind: number
    ask: What is the estimated covariance $\tau_{01}$ of a patient's intercept and slope?
    key: fit.tau01
    also: [fit.correlation * sqrt(tau00 * tau11)]
    decimals: 2
    tolerance: 0.003
    between: [-30, 30]
    mistakes:
      slope-correlation-as-covariance: fit.correlation
      correlation-times-variances: fit.correlation * tau00 * tau11
    hints:
      - statsmodels and Stata print the covariance. lme4 prints the correlation, under "Corr".
      - A covariance is the correlation times the two standard deviations.
  - id: variance
    kind: number
    ask: What is the estimated variance of a score at year {{ when }}?
    key: tau00 + 2 * when * tau01 + when^2 * tau11 + sigma2
    decimals: 1
    tolerance: 0.05
    between: [0, 10000]
    points: 2
    mistakes:
      two-dropped: tau00 + when * tau01 + when^2 * tau11 + sigma2
      cross-term-dropped: tau00 + when^2 * tau11 + sigma2
      time-not-squared: tau00 + 2 * when * tau01 + when * tau11 + sigma2
      noise-variance-left-out: tau00 + 2 * when * tau01 + when^2 * tau11
      variance-thought-constant: tau00 + sigma2
    hints:
      - The random part of that score is $b_0 + {{ when }}\,b_1 + e$.
      - You need three variances and the covariance. statsmodels calls the residual variance "Scale".
  - id: covariance
    kind: number
    ask: What is the estimated covariance of a patient's scores at diagnosis and at year {{ when }}?
    key: tau00 + when * tau01
    decimals: 1
    tolerance: 0.03
    mistakes:
      noise-added-to-covariance: tau00 + when * tau01 + sigma2
      slope-left-out-of-covariance: tau00
    hints:
      - The random part of the score at diagnosis is $b_0$ plus that visit's own noise.
  - id: pattern
    kind: choice
    ask: What does the sign of the estimated covariance $\tau_{01}$ say?
    options:
      - text: Patients who score higher at diagnosis tend to decline more slowly.
        right: fit.tau01 > 0
        feedback: &sign The mean slope is negative. Is a patient with a positive $b_1$ declining faster or more slowly than that?
      - text: Patients who score higher at diagnosis tend to decline faster.
        right: fit.tau01 < 0
        feedback: *sign
      - text: Scores {{ "rise" if fit.tau01 > 0 else "fall" }} with time, on average.
        feedback: The average trend is the fixed slope. The covariance relates two ways in which a patient differs from the average.
      - text: A patient's residuals are {{ "positively" if fit.tau01 > 0 else "negatively" }} correlated from year to year.
        feedback: This model takes the residuals to be independent. The covariance belongs to the random effects.
    hints:
      - A positive covariance means that a high intercept tends to go with a high slope. A slope of $-1$ is higher than one of $-4$.
mistakes:
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: You included the residual variance. Each visit has its own independent noise, which the other visit does not share.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      This allows only for the spread of the subjects' own lines. A measurement does not lie exactly on its line, so it varies
      more than they do.
  correlation-times-variances:
    title: Correlation multiplied by the variances
    feedback: You multiplied the correlation by the two variances. It was made by dividing by the two standard deviations.
solution: |
  The output gives $\hat\tau_{00} = {{ tau00 | 3 }}$, $\hat\tau_{11} = {{ tau11 | 3 }}$ and $\hat\sigma^2 = {{ sigma2 | 3 }}$. From lme4's
  correlation and standard deviations,

  $$\hat\tau_{01} = {{ fit.correlation | 2 }} \times {{ sqrt(tau00) | 3 }} \times {{ sqrt(tau11) | 3 }} = {{ tau01 | 2 }}.$$

  The other programs print the covariance itself, which may differ a little because lme4 rounds the correlation. Either is accepted.
  At year {{ when }} the variance is

  $$\hat\tau_{00} + {{ 2 * when }}\,\hat\tau_{01} + {{ when^2 }}\,\hat\tau_{11} + \hat\sigma^2
  = {{ tau00 | 2 }} {{ 2 * when * tau01 | 2 | signed }} + {{ when^2 * tau11 | 2 }} + {{ sigma2 | 2 }} = {{ variance | 1 }}.$$

  The two visits share the patient's line but not their noise, so their covariance is

  $$\operatorname{Cov}(b_0,\ b_0 + {{ when }}\,b_1) = {{ tau00 | 2 }} {{ when * tau01 | 2 | signed }} = {{ covariance | 1 }}.$$

  As $\hat\tau_{01}$ is {{ "positive" if tau01 > 0 else "negative" }}, patients who start high tend to have slopes
  {{ "above" if tau01 > 0 else "below" }} the mean of ${{ fit.fixed.year | 2 }}$ points a year: they decline
  {{ "more slowly" if tau01 > 0 else "faster" }}.
