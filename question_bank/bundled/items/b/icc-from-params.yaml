id: icc-from-params
title: The variance in statsmodels' params
skills: [B2]
given:
  tau2:   {from: 2, to: 14, step: 0.000001}
  sigma2: {from: 2.5, to: 8, step: 0.000001}
  level:  {from: 21, to: 39, step: 0.000001}
  effect: {from: 1, to: 4, step: 0.000001}
  named:  [true, false]
  story:
    - {g: centre, groups: centres, y: score, about: 'a mobility score, in points, for patients at several centres'}
    - {g: school, groups: schools, y: score, about: 'a spelling score, in marks, for pupils at several schools'}
    - {g: meadow, groups: meadows, y: height, about: 'the height, in cm, of plants in several meadows'}
let:
  entry: {value: tau2 / sigma2, decimals: 6}
  label: story.g + " Var" if named else "Group Var"
require:
  - abs(tau2 - sigma2) > 0.5
text: |
  A trial records {{ story.about }}. A colleague fits a random-intercept model in Python, and sends you only this:

  ```python
  >>> model = smf.mixedlm("{{ story.y }} ~ arm", dat, groups={{ if named }}"{{ story.g }}"{{ else }}dat["{{ story.g }}"]{{ end }})
  >>> fit = model.fit()
  >>> fit.params
  Intercept         {{ level }}
  arm[T.treated]     {{ effect }}
  {{ label }}{{ "" if named else " " }}         {{ entry }}
  dtype: float64
  >>> print(f"{fit.scale:.6f}")
  {{ sigma2 }}
  ```
parts:
  - id: variance
    kind: number
    ask: What is the estimated variance between {{ story.groups }}, $\hat\tau^2$?
    key: entry * sigma2
    decimals: 2
    mistakes:
      scaled-variance:
        value: entry
        feedback: >
          Despite its label, the `{{ label }}` entry of `params` is not $\hat\tau^2$. It is $\hat\tau^2$ measured in units of
          the residual variance.
      variances-squared-again: entry * sigma2^2
    hints:
      - statsmodels calls the residual variance `scale`.
      - In `params`, though not in `summary()`, the variance of a random effect has been divided by `scale`.
  - id: icc
    kind: number
    ask: What is the estimated intraclass correlation?
    key: variance / (variance + sigma2)
    decimals: 3
    tolerance: 0.0005
    proportion: true
    mistakes:
      scaled-variance:
        value: entry / (entry + sigma2)
        feedback: You used the `{{ label }}` entry of `params` as $\hat\tau^2$, but it has been divided by the residual variance.
      variance-ratio: entry
      within-share: sigma2 / (variance + sigma2)
      sds-for-variances: sqrt(variance) / (sqrt(variance) + sqrt(sigma2))
    hints:
      - Use $\hat\tau^2$ and the residual variance.
  - id: rule
    kind: formula
    ask: Call the `{{ label }}` entry $r$. Write the ICC in terms of $r$ alone.
    symbols: {r: positive}
    key: r / (r + 1)
    mistakes:
      variance-ratio: r
      within-share: 1 / (r + 1)
      variances-squared-again:
        value: r^2 / (r^2 + 1)
        feedback: The entry is a ratio of variances already, so it needs no squaring.
    hints:
      - Divide the top and the bottom of $\tau^2 / (\tau^2 + \sigma^2)$ by $\sigma^2$.
mistakes:
  variances-squared-again:
    title: A variance squared again
    feedback: In this model `scale` is the residual variance, not its standard deviation, so it needs no squaring.
solution: |
  `scale` is the residual variance, $\hat\sigma^2 = {{ sigma2 }}$. The `{{ label }}` entry of `params` is the ratio
  $r = \hat\tau^2 / \hat\sigma^2$, so

  $$\hat\tau^2 = {{ entry }} \times {{ sigma2 }} = {{ variance | 4 }}.$$

  That is the number which `fit.cov_re` holds, and which `fit.summary()` prints under the same label. Then

  $$\hat\rho = \frac{ {{ variance | 4 }} }{ {{ variance | 4 }} + {{ sigma2 | 4 }} } = {{ icc | 3 }}.$$

  Dividing the top and bottom by $\hat\sigma^2$ gives a short cut: $\hat\rho = r / (r + 1)$.
checks:
  - given: {tau2: 7.478508, sigma2: 3.268604}
    keys: {variance: 7.4785, icc: 0.696, rule: 1 - 1 / (1 + r)}
    mistakes: {variance: {scaled-variance: 2.288}, icc: {scaled-variance: 0.412}}
