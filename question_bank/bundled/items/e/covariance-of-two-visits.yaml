id: covariance-of-two-visits
title: What two visits share
skills: [E2, E1]
given:
  tau00:  {from: 1.5, to: 6, step: 0.1}
  tau01:  {from: -0.3, to: 0.3, step: 0.02, without: [-0.04, -0.02, 0, 0.02, 0.04]}
  tau11:  {from: 0.04, to: 0.2, step: 0.01}
  sigma2: {from: 0.6, to: 2.5, step: 0.05}
  early:  {from: 1, to: 3}
  late:   {from: 4, to: 6}
  story:
    - {group: child, groups: children, outcome: 'Height, in cm,', time: year, start: starting school}
    - {group: patient, groups: patients, outcome: 'Walking speed, in metres a minute,', time: week, start: leaving hospital}
    - {group: lamb, groups: lambs, outcome: 'Weight, in kg,', time: week, start: weaning}
let:
  D: [[tau00, tau01], [tau01, tau11]]
  times: c(early, late)
  lines: tau00 + 2 * times * tau01 + times^2 * tau11
  total: lines + sigma2
require:
  - tau01^2 < 0.5 * tau00 * tau11
  - abs((early + late) * tau01 + early * late * tau11) > 0.1
text: |
  {{ story.outcome }} is recorded for a sample of {{ story.groups }}. With $t$ the {{ story.time }}s since {{ story.start }}, each
  {{ story.group }} follows a separate line, whose random intercept $b_0$ and slope $b_1$ have the covariance matrix

  $$D = \begin{pmatrix} \tau_{00} & \tau_{01} \\ \tau_{01} & \tau_{11} \end{pmatrix} = {{ D | 2 }}.$$

  Each measurement adds independent noise with variance $\sigma^2 = {{ sigma2 }}$. Consider one {{ story.group }}'s measurements at
  {{ story.time }}s {{ early }} and {{ late }}.
parts:
  - id: covariance
    kind: number
    ask: What is their covariance?
    key: tau00 + (early + late) * tau01 + early * late * tau11
    decimals: 2
    between: [0, 1000]
    points: 2
    mistakes:
      noise-added-to-covariance: tau00 + (early + late) * tau01 + early * late * tau11 + sigma2
      slope-left-out-of-covariance: tau00
      cross-term-dropped:
        value: tau00 + early * late * tau11
        feedback: You left out $\tau_{01}$. The intercept in one measurement is correlated with the slope in the other.
      one-cross-term: tau00 + late * tau01 + early * late * tau11
    hints:
      - Write out the random part of each measurement. Which terms appear in both?
      - Multiply out $\operatorname{Cov}(b_0 + {{ early if early > 1 else "" }} b_1,\ b_0 + {{ late }} b_1)$ into four terms.
  - id: pair
    kind: matrix
    ask: Give the covariance matrix of the two measurements.
    row_labels: [Earlier, Later]
    column_labels: [Earlier, Later]
    key: [['total[1]', covariance], [covariance, 'total[2]']]
    decimals: 2
    points: 2
    mistakes:
      noise-variance-left-out: [['lines[1]', covariance], [covariance, 'lines[2]']]
      variance-thought-constant: [[tau00 + sigma2, covariance], [covariance, tau00 + sigma2]]
      two-dropped: [['total[1] - early * tau01', covariance], [covariance, 'total[2] - late * tau01']]
    hints:
      - The diagonal holds the covariance of each measurement with itself. What does a measurement share with itself, but not with the other?
  - id: correlation
    kind: number
    ask: What is their correlation?
    key: pair[1, 2] / sqrt(pair[1, 1] * pair[2, 2])
    decimals: 3
    tolerance: 0.0005
    proportion: true
    mistakes:
      noise-variance-left-out: covariance / sqrt(prod(lines))
      divided-by-variances: covariance / prod(total)
    hints:
      - The two measurements need not have the same standard deviation.
  - id: rule
    kind: formula
    ask: Write the covariance of one {{ story.group }}'s measurements at any two different times, $s$ and $t$.
    symbols: {tau_00: positive, tau_01: real, tau_11: positive, sigma: positive, s: real, t: real}
    key: tau_00 + (s + t) * tau_01 + s * t * tau_11
    mistakes:
      noise-added-to-covariance: tau_00 + (s + t) * tau_01 + s * t * tau_11 + sigma^2
      slope-left-out-of-covariance: tau_00
      one-cross-term: tau_00 + t * tau_01 + s * t * tau_11
    hints:
      - Swapping $s$ and $t$ must leave your formula as it is. You may not need every symbol.
mistakes:
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: You included the residual variance. Each visit has its own independent noise, which the other visit does not share.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      This allows only for the spread of the subjects' own lines. A measurement does not lie exactly on its line, so it varies
      more than they do.
  divided-by-variances:
    title: Covariance divided by the variances
    feedback: You divided by the two variances. A correlation has no units, so what must a covariance be divided by?
solution: |
  The two measurements share their {{ story.group }}'s $b_0$ and $b_1$, but not their noise. At times $s = {{ early }}$ and $t = {{ late }}$,

  $$\begin{aligned}
  \operatorname{Cov}(b_0 + s\,b_1,\ b_0 + t\,b_1) &= \tau_{00} + (s + t)\,\tau_{01} + st\,\tau_{11} \\
  &= {{ tau00 }} {{ (early + late) * tau01 | 2 | signed }} + {{ early * late * tau11 | 2 }} = {{ covariance | 2 }}.
  \end{aligned}$$

  With $s = t$, the same formula gives the variance of the lines: {{ lines[1] | 2 }} at {{ story.time }} {{ early }} and {{ lines[2] | 2 }} at
  {{ story.time }} {{ late }}. A measurement does share its noise with itself, so $\sigma^2$ goes on the diagonal:

  $$V = {{ pair | 2 }}.$$

  The correlation is ${{ covariance | 2 }} / \sqrt{ {{ total[1] | 2 }} \times {{ total[2] | 2 }} } = {{ correlation | 3 }}$. With a random slope it
  depends on which two times are compared.
checks:
  - given: {tau00: 2, tau01: 0.10, tau11: 0.04, sigma2: 1, early: 1, late: 2}
    keys: {covariance: 2.38, pair: [[3.24, 2.38], [2.38, 3.56]], correlation: 0.701}
    mistakes: {covariance: {noise-added-to-covariance: 3.38}}
