id: too-few-visits
title: Can two visits support a random slope?
skills: [E4, E2]
given:
  tau00:  {from: 12, to: 30, step: 0.5}
  tau01:  {from: -1.5, to: 1.5, step: 0.1, without: [0]}
  tau11:  {from: 1.5, to: 3.5, step: 0.1}
  sigma2: {from: 3, to: 7}
  gap:    [2, 4]
  less:   [1, 2]
  repair: [third, twice, gauge]
  story:
    - {group: patient, groups: patients, outcome: lung function, unit: as a percentage of normal}
    - {group: child, groups: children, outcome: vocabulary, unit: in points on a standard test}
    - {group: tree, groups: trees, outcome: trunk girth, unit: in cm}
let:
  Z: [[1, 0], [1, gap]]
  V: Z @ [[tau00, tau01], [tau01, tau11]] @ t(Z) + sigma2 * identity(2)
  rival: sigma2 - less
  D_rival: inverse(Z) @ (V - rival * identity(2)) @ t(inverse(Z))
require:
  - tau01^2 < 0.3 * tau00 * tau11
text: |
  A very large study measures each {{ story.group }}'s {{ story.outcome }}, {{ story.unit }}, at just two times: $t = 0$ and $t = {{ gap }}$ years.
  The covariance matrix of the two measurements is

  $$V = {{ V | 1 }}.$$

  The analyst fits a random intercept and slope, with variances $\tau_{00}$ and $\tau_{11}$ and covariance $\tau_{01}$, and
  independent noise with variance $\sigma^2$. The fit gives warnings, and two programs report different values of $\sigma^2$.
parts:
  - id: first
    kind: matrix
    ask: One program reports $\sigma^2 = {{ sigma2 }}$. With that, what values reproduce $V$ exactly?
    row_labels: [τ₀₀, τ₀₁, τ₁₁]
    key: c(tau00, tau01, tau11)
    decimals: 2
    partial: true
    points: 3
    mistakes:
      noise-variance-left-out:
        value: 'c(V[1, 1], (V[1, 2] - V[1, 1]) / gap, (V[2, 2] - 2 * V[1, 2] + V[1, 1]) / gap^2)'
        feedback: You gave all of $V$ to the lines. The variance of each measurement also holds $\sigma^2$.
      noise-added-to-covariance: c(tau00, tau01 - sigma2 / gap, tau11 + 2 * sigma2 / gap^2)
      time-not-squared: c(tau00, tau01, tau11 * gap)
      two-dropped: c(tau00, tau01, tau11 + tau01 / gap)
    hints:
      - Write each of the three different entries of $V$ in terms of the four parameters.
      - Start with the variance at $t = 0$, which holds only one unknown. Then use the covariance, and then the other variance.
  - id: second
    kind: number
    ask: The other program reports $\sigma^2 = {{ rival }}$, and also reproduces $V$ exactly. What is its $\tau_{11}$?
    key: first[3] + 2 * less / gap^2
    decimals: 2
    mistakes:
      slope-variance-thought-settled: first[3]
    hints:
      - Solve the same three equations again, with the other $\sigma^2$.
  - id: remedy
    kind: choice
    ask: Which of these would let the study tell the two fits apart?
    options:
      - {text: 'Measuring each {{ story.group }} at a third time.', right: true, when: repair == "third"}
      - {text: 'Taking two measurements at each visit, with independent noise.', right: true, when: repair == "twice"}
      - {text: 'Finding $\sigma^2$ from a separate study of the same kind of noise.', right: true, when: repair == "gauge"}
      - {text: 'Measuring twice as many {{ story.groups }} at the same two times.', mistake: more-subjects-for-more-visits}
      - text: Centring time halfway between the two visits.
        feedback: Centring rewrites the same model. It would still have four parameters for the three numbers in $V$.
      - text: Comparing the likelihoods of the two fits.
        feedback: The likelihood depends on these parameters only through the $V$ that they imply. How do the two fits differ in that?
    hints:
      - Count the parameters, and count the different numbers in $V$. You need more numbers, or fewer unknowns.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: Explain without algebra why two visits cannot separate differences in slope from noise.
    answer: >
      A straight line passes exactly through any two points, so no scatter is left around a {{ story.group }}'s own line to show how large
      the noise is. A large observed rise may come from a steep slope, or from a low residual followed by a high one. With a
      third visit the points need not lie on a line, and their scatter around it estimates $\sigma^2$.
    rubric:
      - Says that a line fits two points exactly, which leaves nothing to estimate the noise from
      - Says that an observed change could come from either the slope or the residuals
mistakes:
  noise-added-to-covariance:
    title: σ² added to a covariance
    feedback: You included the residual variance. Each visit has its own independent noise, which the other visit does not share.
  noise-variance-left-out:
    title: σ² left out of a variance
    feedback: >
      This allows only for the spread of the subjects' own lines. A measurement does not lie exactly on its line, so it varies
      more than they do.
  slope-variance-thought-settled:
    title: Slope variance thought not to depend on σ²
    feedback: This is the first program's value. If less of the observed change is put down to noise, something else must explain it.
solution: |
  The model makes three statements about $V$:

  $$\begin{aligned}
  {{ V[1, 1] | 1 }} &= \tau_{00} + \sigma^2, \\
  {{ V[1, 2] | 1 }} &= \tau_{00} + {{ gap }}\,\tau_{01}, \\
  {{ V[2, 2] | 1 }} &= \tau_{00} + {{ 2 * gap }}\,\tau_{01} + {{ gap^2 }}\,\tau_{11} + \sigma^2.
  \end{aligned}$$

  Solving them in turn, for each $\sigma^2$, gives

  | $\sigma^2$ | $\tau_{00}$ | $\tau_{01}$ | $\tau_{11}$ |
  |--:|--:|--:|--:|
  | {{ sigma2 }} | {{ tau00 | 2 }} | ${{ tau01 | 2 }}$ | {{ tau11 | 2 }} |
  | {{ rival }} | {{ D_rival[1, 1] | 2 }} | ${{ D_rival[1, 2] | 2 }}$ | {{ D_rival[2, 2] | 3 }} |

  Three equations cannot settle four unknowns. The two fits imply the same $V$, and so have the same likelihood, however many
  {{ story.groups }} there are. A third time, repeated measurements at a visit, or an outside value for $\sigma^2$ would settle them.
checks:
  - given: {tau00: 20, tau01: 1, tau11: 2, sigma2: 4, gap: 2, less: 2}
    keys: {first: [20, 1, 2], second: 3}
