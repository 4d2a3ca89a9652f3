id: read-the-fixed-effects
title: Read a treatment effect from the output
skills: [C6]
given:
  between: {from: 6, to: 14, step: 0.5}
  within:  {from: 4, to: 9, step: 0.5}
  m:       [10, 12, 14]
  n:       {from: 8, to: 14}
  effect:  [-8, -7, -2, -1.5, 1.5, 2, 7, 8]
  level:   {from: 40, to: 60}
  story:
    - {sites: clinics, site: clinic, members: patients, treatment: a new physiotherapy routine, outcome: stiffness score, unit: points}
    - {sites: schools, site: school, members: pupils, treatment: teaching with tablets, outcome: writing score, unit: marks}
    - {sites: greenhouses, site: greenhouse, members: plants, treatment: blue-rich lighting, outcome: stem height, unit: cm}
data:
  trial:
    formula: y ~ arm + (1 | site)
    groups: {site: m}
    rows: n
    columns:
      arm: {levels: [control, treated], per: site}
    fixed: [level, effect]
    random: {site: between}
    residual_variance: within
    decimals: 1
    download: false
fits:
  fit: y ~ arm + (1 | site)
outputs:
  summary: fit
let:
  coefficient: fit.fixed.armtreated
  uncertainty: fit.se.armtreated
  size: abs(coefficient / uncertainty)
  cutoff: {value: 'qt(0.975, m - 2)', decimals: 2}
require:
  # Programs that test with z must reach the same verdict as those that test with t.
  - size < 1.92 or size > cutoff + 0.04
  - abs(coefficient) > 0.1
text: |
  A trial of {{ story.treatment }} randomised {{ m }} whole {{ story.sites }} (`site`) to a `control` or a `treated` arm, and measured
  {{ n }} {{ story.members }} in each. The outcome `y` is the {{ story.outcome }}, in {{ story.unit }}.

  {{ summary }}
parts:
  - id: estimate
    kind: number
    ask: What is the estimated effect of treatment, treated minus control?
    key: coefficient
    decimals: 2
    unit: '{{ story.unit }}'
    mistakes:
      arms-swapped: -coefficient
      intercept-for-effect: fit.intercept
    hints:
      - The fixed effects have one row for the reference level, and one for the difference from it.
  - id: error
    kind: number
    ask: What is its standard error?
    key: uncertainty
    decimals: 2
    between: [0, 100]
    mistakes:
      intercept-for-effect: 'fit.se["(Intercept)"]'
      sd-for-se: fit.sigma
    hints:
      - Stay in the same row. The standard deviations and variances of the random effects describe something else.
  - id: ratio
    kind: number
    ask: What is the $t$ statistic for the effect? Some programs label it `z`.
    key: estimate / error
    also: [fit.t.armtreated]
    decimals: 2
    mistakes:
      arms-swapped: -estimate / error
      t-upside-down: error / estimate
    hints:
      - It is the estimate, measured in standard errors. It keeps the estimate's sign.
  - id: treated
    kind: number
    ask: What is the estimated mean {{ story.outcome }} under treatment?
    key: fit.intercept + estimate
    also: ['round(fit.intercept, 2) + estimate']
    decimals: 1
    mistakes:
      effect-for-arm-mean: estimate
      arms-swapped: fit.intercept - estimate
    hints:
      - The intercept is the mean of the control arm.
  - id: meaning
    kind: choice
    ask: Which sentence describes the estimate?
    options:
      - text: On average, {{ story.members }} in treated {{ story.sites }} have a higher {{ story.outcome }} than those in control {{ story.sites }}.
        right: coefficient > 0
        mistake: arms-swapped
      - text: On average, {{ story.members }} in treated {{ story.sites }} have a lower {{ story.outcome }} than those in control {{ story.sites }}.
        right: coefficient < 0
        mistake: arms-swapped
      - text: Within one {{ story.site }}, the treated {{ story.members }} have a higher {{ story.outcome }} than the control {{ story.members }}.
        mistake: effect-read-within-groups
      - text: Within one {{ story.site }}, the treated {{ story.members }} have a lower {{ story.outcome }} than the control {{ story.members }}.
        mistake: effect-read-within-groups
    hints:
      - Look at the sign, and at what was randomised.
  - id: evidence
    kind: choice
    ask: With {{ m }} {{ story.sites }}, the two-sided 5% cut-off for $t$ is {{ cutoff }}. What do you conclude at that level?
    options:
      - text: The effect is significant, because $|t|$ is beyond the cut-off.
        right: size > cutoff
        feedback: Compare the size of your $t$ with the cut-off again.
      - text: The effect is not significant, so the trial leaves open whether there is one.
        right: size < cutoff
        feedback: Compare the size of your $t$ with the cut-off again. Its sign does not matter.
      - {text: 'The effect is significant, because any $|t|$ above 1 is.', mistake: t-above-one-significant}
      - {text: 'The effect is not significant, so the treatment has been shown to do nothing.', mistake: no-evidence-as-no-effect}
    hints:
      - A test compares the size of $t$, whatever its sign, with the cut-off.
mistakes:
  arms-swapped:
    title: Difference taken the wrong way round
    feedback: The direction is reversed. A factor's coefficient is the mean of the level that it names minus that of the reference level.
solution: |
  The row for `arm` gives an effect of {{ estimate | 3 }} {{ story.unit }}, with a standard error of {{ error | 3 }}. So

  $$t = \frac{ {{ estimate | 3 }} }{ {{ error | 3 }} } = {{ ratio | 2 }}.$$

  The intercept is the control mean, so the treated mean is ${{ fit.intercept | 2 }} {{ estimate | 2 | signed }} \approx {{ treated | 1 }}$ {{ story.unit }}.
  The {{ story.members }} in treated {{ story.sites }} have the {{ "higher" if coefficient > 0 else "lower" }} mean. This is a comparison
  between {{ story.sites }}, as none of them holds both arms.

  {{ if size > cutoff }}As $|t|$ is above {{ cutoff }}, the effect is significant at the 5% level.
  {{ else }}As $|t|$ is below {{ cutoff }}, the effect is not significant at the 5% level. That does not show it to be zero.{{ end }}
  The 95% interval runs from {{ fit.lower.armtreated | 2 }} to {{ fit.upper.armtreated | 2 }} {{ story.unit }}.
checks:
  - given: {coefficient: -2.52023, uncertainty: 1.96886}
    keys: {estimate: -2.52, error: 1.97, ratio: -1.28, evidence: leaves open}
