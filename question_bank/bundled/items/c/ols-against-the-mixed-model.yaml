id: ols-against-the-mixed-model
title: Fit OLS and the mixed model, and choose between them
skills: [C5, C2]
given:
  between: {from: 10, to: 20, step: 0.5}
  within:  {from: 10, to: 18, step: 0.5}
  m:       [12, 14, 16]
  n:       {from: 10, to: 16}
  effect:  [1, 1.5, 2, 7, 8]
  story:
    - {sites: rehabilitation centres, members: patients, treatment: a balance programme, outcome: mobility score, unit: points}
    - {sites: schools, members: pupils, treatment: a new science course, outcome: test score, unit: marks}
    - {sites: ponds, members: trout, treatment: a richer feed, outcome: length, unit: cm}
data:
  trial:
    formula: y ~ arm + (1 | site)
    groups: {site: m}
    rows: n
    columns:
      arm: {levels: [control, treated], per: site}
    fixed: [42, effect]
    random: {site: between}
    residual_variance: within
    decimals: 1
fits:
  fit: y ~ arm + (1 | site)
let:
  significant: fit.p.armtreated < 0.05
require:
  # Programs that test with z must reach the same verdict as those that test with t.
  - fit.p.armtreated < 0.048 or fit.p_z.armtreated > 0.052
tables:
  first_rows: {data: trial, head: 4}
text: |
  A trial of {{ story.treatment }} randomised {{ m }} {{ story.sites }} (`site`), half to each `arm`, and measured {{ n }}
  {{ story.members }} in each. The column `y` is the {{ story.outcome }}, in {{ story.unit }}.

  {{ first_rows }}

  Download the data, and fit `y` on `arm` twice: by ordinary least squares, and by **REML** with a random intercept for `site`.
parts:
  - id: naive
    kind: number
    ask: What standard error does OLS give for the effect of treatment?
    key: fit.ols.se.armtreated
    decimals: 3
    between: [0, 100]
    mistakes:
      sd-for-se: fit.ols.sigma
      intercept-for-effect: 'fit.ols.se["(Intercept)"]'
    hints:
      - Use `lm` in R, `smf.ols` in Python or `regress` in Stata, and read the row for `arm`.
  - id: mixed
    kind: number
    ask: What standard error does the mixed model give for it?
    key: fit.se.armtreated
    also: [fit.se_hessian.armtreated]
    decimals: 2
    tolerance: 0.002
    between: [0, 100]
    mistakes:
      ignored-clustering: fit.ols.se.armtreated
      ml-for-reml:
        value: fit.ml.se.armtreated
        feedback: This is what ML gives, and the question asks for REML. Stata uses ML unless you add `, reml`.
      intercept-for-effect: 'fit.se["(Intercept)"]'
      sd-for-se: fit.sigma
    hints:
      - 'In R, `lmer(y ~ arm + (1 | site), trial)`. In Python, `smf.mixedlm("y ~ arm", trial, groups="site").fit()`.'
  - id: deff
    kind: number
    ask: What design effect do your two standard errors imply?
    key: (mixed / naive)^2
    decimals: 1
    tolerance: 0.01
    mistakes:
      root-for-design-effect:
        value: mixed / naive
        feedback: This is the ratio of the standard errors. The design effect is a ratio of variances.
    hints:
      - The design effect is the true variance of the estimate, divided by its variance under independence.
  - id: verdict
    kind: choice
    ask: Which p-value should the report give, and what does it say at the 5% level?
    options:
      - text: The mixed model's. It gives evidence of an effect.
        right: significant
        feedback: Look again at the p-value for `arm`, and check which fit it came from.
      - text: The mixed model's. It does not give evidence of an effect.
        right: not significant
        feedback: Look again at the p-value for `arm`, and check which fit it came from.
      - {text: 'That of OLS, because its standard error is smaller.', mistake: smaller-p-trusted}
      - {text: 'Either, because the larger residual SD of OLS cancels its larger sample size.', mistake: larger-sigma-cancels}
      - {text: 'The mixed model''s, because its estimate of the effect is closer to the truth.', mistake: mixed-model-always-more-precise}
    hints:
      - What was randomised, {{ story.members }} or {{ story.sites }}?
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: OLS has the larger residual standard deviation of the two fits. Why does it still report the smaller standard error?
    answer: >
      The residual SD of OLS ({{ fit.ols.sigma | 2 }}, against {{ fit.sigma | 2 }}) is larger because it includes the variation between
      {{ story.sites }}. But OLS divides all of that variance by the number of {{ story.members }}, as if each had a separate offset.
      There are only {{ m }} offsets, so their variance should be divided by the number of {{ story.sites }}, which is {{ n }} times smaller.
    rubric:
      - Says that the OLS residual includes the variation between groups
      - Says that OLS averages it over the rows, when it averages out only over the groups
solution: |
  | | Effect | Standard error | Residual SD |
  |---|--:|--:|--:|
  | OLS | {{ fit.ols.fixed.armtreated | 2 }} | {{ naive | 3 }} | {{ fit.ols.sigma | 2 }} |
  | Mixed model | {{ fit.fixed.armtreated | 2 }} | {{ mixed | 3 }} | {{ fit.sigma | 2 }} |

  The design is balanced and has no covariates, so the two estimates are the same. Only the standard error changes. The implied
  design effect is $({{ mixed | 3 }} / {{ naive | 3 }})^2 = {{ deff | 1 }}$. The formula $1 + (n - 1)\hat\rho$ gives {{ fit.deff | 1 }}, a little
  less, because OLS also slightly underestimates the variance of a row.

  Whole {{ story.sites }} were randomised, so report the mixed model. It has $t = {{ fit.t.armtreated | 2 }}$ on {{ m - 2 }} degrees of freedom, and
  {{ if fit.p.armtreated < 0.001 }}$p < 0.001${{ else }}$p = {{ fit.p.armtreated | 3 }}${{ end }}.
  {{ if significant }}That is evidence of an effect, though less than OLS suggests with $t = {{ fit.ols.t.armtreated | 2 }}$.
  {{ else }}That is not evidence of an effect at the 5% level, nor does it show that there is none. OLS has $t = {{ fit.ols.t.armtreated | 2 }}$.{{ end }}
