id: icc-from-your-data
title: Fit your own data and report the ICC
skills: [B2, B1]
given:
  between: {from: 8, to: 16, step: 0.5}
  within:  {from: 3, to: 6, step: 0.25}
  m:       [8, 10, 12]
  n:       {from: 8, to: 14}
  effect:  {from: 5, to: 8, step: 0.5}
  story:
    - {sites: rehabilitation centres, site: centre, members: patients, treatment: a new exercise programme, outcome: mobility score, unit: points}
    - {sites: schools, site: school, members: pupils, treatment: a phonics course, outcome: reading score, unit: marks}
    - {sites: greenhouses, site: greenhouse, members: plants, treatment: extra lighting, outcome: height, unit: cm}
data:
  trial:
    formula: y ~ arm + (1 | site)
    groups: {site: m}
    rows: n
    columns:
      arm: {levels: [control, treated], per: site}
    fixed: [45, effect]
    random: {site: between}
    residual_variance: within
    decimals: 1
fits:
  fit: y ~ arm + (1 | site)
  empty: {formula: y ~ 1 + (1 | site), wrong: true}
tables:
  first_rows: {data: trial, head: 4}
text: |
  A trial of {{ story.treatment }} randomised {{ m }} {{ story.sites }}, half to each `arm`, and measured {{ n }}
  {{ story.members }} in each. The column `y` is the {{ story.outcome }}, in {{ story.unit }}, and `site` names the
  {{ story.site }}. Your data begin like this:

  {{ first_rows }}

  Download them. In any program, fit a model with a fixed effect of `arm` and a random intercept for `site`, by **REML**.
parts:
  - id: tau2
    kind: number
    ask: What is the estimated variance between {{ story.sites }}, $\hat\tau^2$?
    key: fit.tau2
    decimals: 2
    tolerance: 0.002 * fit.tau2
    between: [0, 1000]
    mistakes:
      ml-for-reml: fit.ml.tau2
      sds-for-variances:
        value: fit.tau
        feedback: This is the standard deviation, which lme4 prints under `Std.Dev.` and nlme under `StdDev`. The variance is asked for.
      scaled-variance: fit.tau2 / fit.sigma2
      icc-before-fixed-effects: empty.tau2
    hints:
      - The summary of a fit lists the variances among the random effects. Check that it says REML.
      - 'In R, try `lmer(y ~ arm + (1 | site), trial)`; in Python, `smf.mixedlm("y ~ arm", trial, groups="site").fit()`; in Stata, `mixed` with the option `reml`.'
  - id: sigma2
    kind: number
    ask: What is the estimated residual variance, $\hat\sigma^2$?
    key: fit.sigma2
    decimals: 2
    tolerance: 0.001 * fit.sigma2
    between: [0, 1000]
    mistakes:
      sds-for-variances:
        value: fit.sigma
        feedback: This is the residual standard deviation. The variance is asked for.
      ignored-clustering: fit.ols.sigma2
    hints:
      - lme4 and Stata label it `Residual`, and statsmodels labels it `Scale`.
  - id: icc
    kind: number
    ask: What is the estimated intraclass correlation?
    key: tau2 / (tau2 + sigma2)
    decimals: 3
    tolerance: 0.0005
    proportion: true
    mistakes:
      ml-for-reml: fit.ml.icc
      sds-for-variances: fit.tau / (fit.tau + fit.sigma)
      scaled-variance: fit.tau2 / fit.sigma2 / (fit.tau2 / fit.sigma2 + fit.sigma2)
      variance-ratio: tau2 / sigma2
      within-share: sigma2 / (tau2 + sigma2)
      icc-before-fixed-effects: empty.icc
    hints:
      - The ICC is the share of the total that lies between {{ story.sites }}.
mistakes:
  ml-for-reml:
    title: ML for REML
    feedback: >
      This is what ML gives, and the question asks for REML. Stata uses ML unless you add `, reml`. In R or Python, take out
      `REML = FALSE`, `method = "ML"` or `reml=False`.
solution: |
  Any of these fits the model by REML:

  ```
  lme4         lmer(y ~ arm + (1 | site), trial)
  statsmodels  smf.mixedlm("y ~ arm", trial, groups="site").fit()
  Stata        encode arm, generate(group)
               mixed y i.group || site:, reml
  ```

  On your data, $\hat\tau^2 = {{ tau2 | 3 }}$ and $\hat\sigma^2 = {{ sigma2 | 3 }}$, so

  $$\hat\rho = \frac{ {{ tau2 | 3 }} }{ {{ tau2 | 3 }} + {{ sigma2 | 3 }} } = {{ icc | 3 }}.$$

  ML would give $\hat\tau^2 = {{ fit.ml.tau2 | 3 }}$ and an ICC of {{ fit.ml.icc | 3 }}. It is lower because it makes no
  allowance for the two means that were estimated from only {{ m }} {{ story.sites }}.

  The ICC belongs to the model. Without `arm`, the difference between the arms would count as variation between
  {{ story.sites }}, and the estimate would be {{ empty.icc | 3 }}.
