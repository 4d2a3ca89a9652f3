id: mean-or-change
title: Which is known better, the mean or the change?
skills: [C4]
given:
  tau2:   {from: 4, to: 30, step: 0.25}
  sigma2: {from: 4, to: 30, step: 0.25}
  m:      {from: 12, to: 48}
  story:
    - {members: patients, member: patient, outcome: resting heart rate, unit: beats a minute, event: a training programme}
    - {members: pupils, member: pupil, outcome: spelling score, unit: marks, event: the summer holiday}
    - {members: machines, member: machine, outcome: running temperature, unit: °C, event: a change of lubricant}
require:
  - abs(tau2 - sigma2) >= 2
  - abs(tau2 - 2 * sigma2) >= 1
text: |
  A study samples {{ m }} {{ story.members }} at random, and records the {{ story.outcome }} of each (in {{ story.unit }}) once before
  {{ story.event }} and once after it. Each {{ story.member }} has an offset that is the same on both occasions, with variance
  $\tau^2 = {{ tau2 }}$. Each measurement also has independent noise, with variance $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: level
    kind: number
    ask: What is the standard error of the mean of the {{ m }} *before* measurements?
    key: sqrt((tau2 + sigma2) / m)
    decimals: 3
    mistakes:
      offset-variance-left-out: sqrt(sigma2 / m)
      sd-for-se: sqrt(tau2 + sigma2)
      variance-for-se: (tau2 + sigma2) / m
      sds-for-variances: (sqrt(tau2) + sqrt(sigma2)) / sqrt(m)
    hints:
      - These measurements come from different {{ story.members }}, so they are independent.
      - Each of them has both sources of variance.
  - id: change
    kind: number
    ask: What is the standard error of the mean change, *after* minus *before*?
    key: sqrt(2 * sigma2 / m)
    decimals: 3
    mistakes:
      offset-left-in-contrast: sqrt(2 * (tau2 + sigma2) / m)
      offset-left-in-contrast-once: sqrt((tau2 + 2 * sigma2) / m)
      one-mean-for-difference: sqrt(sigma2 / m)
      variance-for-se: 2 * sigma2 / m
    hints:
      - Write one {{ story.member }}'s change as $(\mu_2 + b + e_2) - (\mu_1 + b + e_1)$, and simplify.
      - Find the variance of what is left. The mean change averages {{ m }} independent changes.
  - id: rule
    kind: formula
    ask: Write the standard error of the mean change for $m$ {{ story.members }}. You need not use every symbol.
    symbols: {tau: positive, sigma: positive, m: count}
    key: sqrt(2 * sigma^2 / m)
    mistakes:
      offset-left-in-contrast: sqrt(2 * (tau^2 + sigma^2) / m)
      offset-left-in-contrast-once: sqrt((tau^2 + 2 * sigma^2) / m)
      one-mean-for-difference: sqrt(sigma^2 / m)
      variance-for-se: 2 * sigma^2 / m
    hints:
      - Repeat the last part with symbols. Here $\tau$ and $\sigma$ are standard deviations.
  - id: better
    kind: choice
    ask: Which of the two has the smaller standard error in this study, and why?
    options:
      - text: The change, because the offsets vary more than the noise does.
        right: sigma2 < tau2
        feedback: Compare your two standard errors, and see which variances enter each.
      - text: The mean, because the noise varies more than the offsets do.
        right: sigma2 > tau2
        feedback: Compare your two standard errors, and see which variances enter each.
      - text: The change, because a comparison within {{ story.members }} is always more precise than a mean.
        feedback: Not always. A change is rid of the offset, but it holds the noise of two measurements.
      - text: The mean, because a difference of two measurements is always less precise than one of them.
        mistake: offset-left-in-contrast
    hints:
      - Set $2\sigma^2$ against $\tau^2 + \sigma^2$.
mistakes:
  offset-variance-left-out:
    title: τ² left out of a variance
    feedback: You used only the noise. Another sample would hold other groups, with other offsets, and that moves the mean too.
  variance-for-se:
    title: A variance for a standard error or SD
    feedback: This is the variance of the estimate. A standard error is its square root.
  offset-left-in-contrast-once:
    title: τ² counted once in a within-group contrast
    feedback: You counted the offset once. It is in both measurements, so see what subtracting one from the other does to it.
solution: |
  The *before* measurements are independent, and each has variance $\tau^2 + \sigma^2$. Their mean has standard error

  $$\sqrt{\frac{ {{ tau2 }} + {{ sigma2 }} }{ {{ m }} } } = {{ level | 3 }}.$$

  In one {{ story.member }}'s change the offset cancels, and two independent noise terms remain. So the mean change has standard error

  $$\sqrt{\frac{2\sigma^2}{m} } = \sqrt{\frac{2 \times {{ sigma2 }} }{ {{ m }} } } = {{ change | 3 }}.$$

  A change trades $\tau^2$ for a second $\sigma^2$, so it is the more precise exactly when $\sigma^2 < \tau^2$. Here $\sigma^2$ is the
  {{ "smaller" if sigma2 < tau2 else "larger" }} variance, and the {{ "change" if sigma2 < tau2 else "mean" }} is known better.
checks:
  - given: {m: 40, tau2: 6.25, sigma2: 3.75}
    keys: {level: 0.50, change: 0.43, better: the offsets vary more}
