id: variance-over-time
title: The variance of a measurement under a random slope
skills: [E1]
given:
  tau00:  {from: 1.5, to: 6, step: 0.1}
  tau01:  {from: -0.7, to: 0.2, step: 0.02, without: [-0.04, -0.02, 0, 0.02, 0.04]}
  tau11:  {from: 0.04, to: 0.16, step: 0.01}
  sigma2: {from: 0.6, to: 2.5, step: 0.05}
  when:   {from: 2, to: 5}
  story:
    - {group: patient, groups: patients, outcome: grip strength, unit: kg, time: month, start: surgery}
    - {group: seedling, groups: seedlings, outcome: height, unit: cm, time: week, start: potting}
    - {group: battery, groups: batteries, outcome: running time, unit: hours, time: month, start: manufacture}
let:
  lines: tau00 + 2 * when * tau01 + when^2 * tau11
  first_share: tau00 / (tau00 + sigma2)
require:
  - tau01^2 < 0.6 * tau00 * tau11
  - abs(lines / (lines + sigma2) - first_share) > 0.025
  - abs(lines - sigma2) > 0.2
text: |
  The {{ story.outcome }} of each {{ story.group }} in a study is measured, in {{ story.unit }}, at {{ story.start }} and then every
  {{ story.time }}. After $t$ {{ story.time }}s the model for {{ story.group }} $i$ is

  $$Y_{it} = (\beta_0 + b_{0i}) + (\beta_1 + b_{1i})\,t + e_{it}.$$

  The random intercept has variance $\tau_{00} = {{ tau00 }}$, the random slope has variance $\tau_{11} = {{ tau11 }}$, and their
  covariance is $\tau_{01} = {{ tau01 }}$. The noise is independent of both, with variance $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: variance
    kind: number
    ask: What is the variance of a measurement at {{ story.time }} {{ when }}, on a {{ story.group }} chosen at random?
    key: lines + sigma2
    decimals: 2
    between: [sigma2, 1000]
    points: 2
    mistakes:
      two-dropped: tau00 + when * tau01 + when^2 * tau11 + sigma2
      cross-term-dropped: tau00 + when^2 * tau11 + sigma2
      time-not-squared: tau00 + 2 * when * tau01 + when * tau11 + sigma2
      noise-variance-left-out: lines
      variance-thought-constant: tau00 + sigma2
    hints:
      - The $\beta$s are constants, so they add no variance. What is left is $b_0 + {{ when }}\,b_1 + e$.
      - Expand the variance of that sum. Only one pair of its terms is correlated.
  - id: share
    kind: number
    ask: What proportion of that variance lies between {{ story.groups }}?
    key: (variance - sigma2) / variance
    decimals: 3
    proportion: true
    mistakes:
      variance-thought-constant: first_share
      intercept-only-between: tau00 / variance
      within-share:
        value: sigma2 / variance
        feedback: This is the share of the noise. The question asks for the share of the {{ story.groups }}' own lines.
    hints:
      - Which terms of your sum come from the {{ story.group }}'s own line, and which from the single measurement?
  - id: rule
    kind: formula
    ask: Write the variance of a measurement at any time $t$, in terms of $\tau_{00}$, $\tau_{01}$, $\tau_{11}$, $\sigma^2$ and $t$.
    symbols: {tau_00: positive, tau_01: real, tau_11: positive, sigma: positive, t: real}
    key: tau_00 + 2 * t * tau_01 + t^2 * tau_11 + sigma^2
    mistakes:
      two-dropped: tau_00 + t * tau_01 + t^2 * tau_11 + sigma^2
      cross-term-dropped: tau_00 + t^2 * tau_11 + sigma^2
      time-not-squared: tau_00 + 2 * t * tau_01 + t * tau_11 + sigma^2
      noise-variance-left-out: tau_00 + 2 * t * tau_01 + t^2 * tau_11
      variance-thought-constant: tau_00 + sigma^2
    hints:
      - With $z = (1, t)^\top$ and $D$ the covariance matrix of $(b_0, b_1)$, the lines have variance $z^\top D z$.
  - id: trend
    kind: choice
    ask: How does the proportion that lies between {{ story.groups }} at {{ story.time }} {{ when }} compare with the one at {{ story.start }}?
    options:
      - text: It is larger, because the lines are further apart.
        right: lines > tau00
        feedback: &both Work out the variance of the lines at both times. The sign of $\tau_{01}$ does not settle it alone.
      - text: It is smaller, because the lines are closer together.
        right: lines < tau00
        feedback: *both
      - text: It is the same, because the model has only one ICC.
        mistake: variance-thought-constant
        feedback: That holds when all the lines are parallel. Are they, in this model?
      - text: It is smaller, because the noise builds up over time.
        feedback: Each measurement has its own noise, with the same variance $\sigma^2$ at every time.
    hints:
      - Put $t = 0$ in your formula. Which of its terms differ between the two times?
mistakes:
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      This allows only for the spread of the subjects' own lines. A measurement does not lie exactly on its line, so it varies
      more than they do.
  intercept-only-between:
    title: Only the intercept counted as between subjects
    feedback: You counted only $\tau_{00}$ as lying between {{ story.groups }}. Their slopes are also differences between them.
solution: |
  At $t = {{ when }}$ the {{ story.groups }}' own lines have variance

  $$\tau_{00} + 2t\,\tau_{01} + t^2\tau_{11} = {{ tau00 }} {{ 2 * when * tau01 | 2 | signed }} + {{ when^2 * tau11 | 2 }} = {{ lines | 2 }}.$$

  A measurement adds its noise, which makes ${{ lines | 2 }} + {{ sigma2 }} = {{ variance | 2 }}$. The proportion between {{ story.groups }} is
  ${{ lines | 2 }} / {{ variance | 2 }} = {{ share | 3 }}$.

  At {{ story.start }} it is ${{ tau00 }} / {{ tau00 + sigma2 | 2 }} = {{ first_share | 3 }}$. The noise is the same at both times, so the
  proportion has {{ "risen" if lines > tau00 else "fallen" }} only because the lines are {{ "further apart" if lines > tau00 else "closer together" }}.
  With a random slope, an ICC means little until its time is stated.
checks:
  - given: {tau00: 2, tau01: 0.10, tau11: 0.04, sigma2: 1, when: 2}
    keys: {variance: 3.56, share: 0.719, trend: further apart, rule: sigma^2 + tau_00 + t * (2 * tau_01 + t * tau_11)}
    mistakes: {variance: {two-dropped: 3.36, time-not-squared: 3.48, noise-variance-left-out: 2.56, variance-thought-constant: 3}}
