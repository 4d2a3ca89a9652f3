id: few-groups-t-or-z
title: Test an effect when there are few groups
skills: [C8, C6]
given:
  m:     {from: 6, to: 24}
  n:     {from: 12, to: 30}
  error: {from: 1.2, to: 2.8, step: 0.01}
  times: {from: 1.98, to: 2.4, step: 0.02}
  story:
    - {groups: centres, members: patients, treatment: a walking programme, outcome: mobility score, unit: points}
    - {groups: schools, members: pupils, treatment: a tutoring scheme, outcome: maths score, unit: marks}
    - {groups: orchards, members: trees, treatment: drip irrigation, outcome: yield, unit: kg}
let:
  N: m * n
  effect: round(times * error, 2)
  statistic: effect / error
  critical: qt(0.975, m - 2)
require:
  - abs(statistic - critical) > 0.03
text: |
  A trial randomised {{ m }} {{ story.groups }}: {{ m // 2 }} to {{ story.treatment }}, and {{ m - m // 2 }} to carry on as usual. It measured
  {{ n }} {{ story.members }} in each. A model with a fixed effect of arm and a random intercept, fitted by REML, finds clear variation
  between the {{ story.groups }}.

  It estimates that treatment raises the mean {{ story.outcome }} by {{ effect | 2 }} {{ story.unit }}, with a standard error of {{ error }}. The
  software compares their ratio with the normal distribution, and prints $p = {{ round(2 * pnorm(-statistic), 3) | 3 }}$.
parts:
  - id: df
    kind: number
    ask: How many degrees of freedom does Satterthwaite's method give the effect? In this design it is a whole number.
    key: m - 2
    mistakes:
      rows-for-degrees-of-freedom: N - 2
      one-mean-in-degrees-of-freedom: m - 1
    hints:
      - With groups of equal size, the test is the same as a two-sample $t$ test on the means of the {{ story.groups }}.
  - id: cutoff
    kind: number
    ask: What value must $|t|$ exceed to be significant in a two-sided test at the 5% level?
    key: qt(0.975, df)
    decimals: 3
    mistakes:
      z-for-t: 1.96
      rows-for-degrees-of-freedom: qt(0.975, N - 2)
      one-tail-for-two: qt(0.95, df)
    hints:
      - Leave 2.5% in each tail.
      - Use a table, or `qt` in R, `scipy.stats.t.ppf` in Python or `invt` in Stata.
  - id: interval
    kind: matrix
    ask: Give the 95% confidence interval for the effect, with the lower limit first.
    key: '[effect - cutoff * error, effect + cutoff * error]'
    decimals: 2
    mistakes:
      z-for-t: '[effect - 1.96 * error, effect + 1.96 * error]'
      rows-for-degrees-of-freedom: '[effect - qt(0.975, N - 2) * error, effect + qt(0.975, N - 2) * error]'
    hints:
      - Go the same number of standard errors to each side of the estimate. That number is your cut-off.
  - id: p
    kind: number
    ask: What is the two-sided p-value from the $t$ distribution?
    key: 2 * pt(-statistic, df)
    also: ['2 * pt(-round(statistic, 2), df)', '2 * pt(-round(statistic, 3), df)']
    decimals: 3
    proportion: true
    mistakes:
      z-for-t: 2 * pnorm(-statistic)
      rows-for-degrees-of-freedom: 2 * pt(-statistic, N - 2)
      one-tail-for-two: pt(-statistic, df)
    hints:
      - Divide the estimate by its standard error, and find the area beyond that in both tails.
      - Use `pt` in R, `scipy.stats.t.sf` in Python or `ttail` in Stata.
  - id: verdict
    kind: choice
    ask: What should the report say?
    options:
      - text: The effect is significant at the 5% level, though the printed p-value overstates the evidence.
        right: statistic > critical
        feedback: Compare the estimate over its standard error with the cut-off from $t$.
      - text: The effect is not significant at the 5% level, whatever the printed p-value suggests.
        right: statistic < critical
        feedback: Compare the estimate over its standard error with the cut-off from $t$.
      - {text: 'The printed p-value stands, because the ratio is above 1.96.', mistake: z-for-t}
      - {text: 'The printed p-value stands, because {{ N }} {{ story.members }} make a large sample.', mistake: rows-for-degrees-of-freedom}
    hints:
      - Does your interval include zero?
solution: |
  The effect is a comparison of {{ m }} means, one for each of the {{ story.groups }}, from which two arm means are estimated. That leaves
  ${{ m }} - 2 = {{ df }}$ degrees of freedom, however many {{ story.members }} were measured. The cut-off is {{ cutoff | 3 }}, and the interval is

  $${{ effect | 2 }} \pm {{ cutoff | 3 }} \times {{ error }} = ({{ interval[1] | 2 }},\ {{ interval[2] | 2 }}).$$

  The statistic is $t = {{ effect | 2 }} / {{ error }} = {{ statistic | 3 }}$, with $p = {{ p | 3 }}$. So the effect is
  {{ "still" if statistic > critical else "not" }} significant at the 5% level.

  The normal distribution ignores the uncertainty in the standard error. In trials of this design with no true effect, a cut-off of
  1.96 would reject {{ 200 * pt(-1.96, df) | 1 }}% of the time, and not 5%.
checks:
  - given: {m: 8, n: 12}
    keys: {df: 6, cutoff: 2.447}
    mistakes: {df: {rows-for-degrees-of-freedom: 94}, cutoff: {z-for-t: 1.96}}
