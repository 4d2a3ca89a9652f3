id: read-a-poisson-fit
title: Read a Poisson random-intercept fit
skills: [F7, F4]
given:
  base:    {from: 1.6, to: 2.6, step: 0.1}
  effect:  [-0.12, -0.1, -0.08, -0.06, 0.06, 0.08, 0.1, 0.12]
  between: {from: 0.2, to: 0.35, step: 0.05}
  m:       {from: 20, to: 28}
  warmer:  {from: 3, to: 5}
data:
  traps:
    formula: moths ~ I(temp - 14) + (1 | wood)
    family: poisson
    groups: {wood: m}
    rows: 8
    columns:
      temp: {from: 8, to: 20}
    fixed: [base, effect]
    random: {wood: between}
    download: false
fits:
  fit: {formula: moths ~ I(temp - 14) + (1 | wood), family: poisson, method: Laplace}
outputs:
  summary: fit
let:
  beta0: fit.intercept
  beta1: fit.beta[2]
  tau: fit.tau
  tau2: fit.tau2
  temp: 14 + warmer
require:
  - 0.25 < tau < 0.85
text: |
  An ecologist set a light trap on eight nights in each of {{ m }} woods, and counted the moths of one species. She fitted a Poisson
  model with a log link and a random intercept for each wood. Its predictor is the night's temperature in °C, centred at 14.

  {{ summary }}
parts:
  - id: ratio
    kind: number
    ask: In any one wood, by what factor is the expected count multiplied when the night is {{ warmer }} °C warmer?
    key: exp(warmer * beta1)
    decimals: 2
    tolerance: 0.003
    between: [0, 100]
    mistakes:
      coefficient-as-ratio: warmer * beta1
      ratio-for-one-unit: exp(beta1)
      ratios-added: warmer * exp(beta1)
    hints:
      - How much do {{ warmer }} degrees add to the logarithm of the expected count?
  - id: typical
    kind: number
    ask: How many moths are expected on a night of {{ temp }} °C, in a wood whose random intercept is 0?
    key: exp(beta0) * ratio
    decimals: 1
    tolerance: 0.03
    unit: moths
    between: [0, 10000]
    mistakes:
      intercept-read-at-zero: exp(beta0 + temp * beta1)
      link-not-undone: beta0 + warmer * beta1
    hints:
      - At what temperature does the intercept apply?
  - id: rich
    kind: number
    ask: How many are expected on such a night in a wood whose random intercept is one standard deviation above the mean?
    key: typical * exp(tau)
    decimals: 1
    tolerance: 0.05
    unit: moths
    mistakes:
      variance-for-sd: typical * exp(tau2)
      shift-added-to-count:
        value: typical + tau
        feedback: The random intercept is on the log scale, so it cannot be added to a count. It belongs in the linear predictor.
    hints:
      - The random intercept is added on the log scale. Check whether your output prints its variance, its SD or both.
  - id: trend
    kind: choice
    ask: According to the fit, what does one more degree do to the expected count in a wood?
    options:
      - text: It raises it by about {{ 100 * abs(exp(beta1) - 1) | 0 }}%.
        right: beta1 > 0
        feedback: &sign Look at the sign of the coefficient, and ask whether its exponential is above or below 1.
      - text: It lowers it by about {{ 100 * abs(exp(beta1) - 1) | 0 }}%.
        right: beta1 < 0
        feedback: *sign
      - text: It {{ "raises" if beta1 > 0 else "lowers" }} it by about {{ abs(beta1) | 2 }} moths.
        mistake: shift-added-to-count
        feedback: The coefficient is added to the *logarithm* of the expected count, and not to the count.
      - text: It multiplies it by about {{ abs(beta1) | 2 }}.
        mistake: coefficient-as-ratio
    hints:
      - Adding on the log scale multiplies on the scale of the counts.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      The ecologist wants to report the exponential of the intercept as "the mean catch over all woods at 14 °C". Say what that
      number really describes, and whether the mean over all woods is higher or lower, and why.
    answer: >
      The number, {{ exp(beta0) | 1 }}, is the expected catch at 14 °C in a wood whose random intercept is 0, which is the median wood.
      The offsets are symmetric on the log scale, but the exponential stretches the high side, so rich woods lie further above that
      number than poor woods lie below it. The mean over woods is therefore higher, at about {{ exp(beta0 + tau2 / 2) | 1 }}.
    rubric:
      - Says that it describes a wood with a random intercept of 0 (the median wood), at 14 °C
      - Says that the mean over woods is higher, because the exponential is convex or makes the expected counts right-skewed
mistakes:
  ratio-for-one-unit:
    title: Ratio for one unit used for several
    feedback: This is the factor for one degree. The night is {{ warmer }} degrees warmer.
  ratios-added:
    title: Rate ratios added
    feedback: You added up the factor for one degree {{ warmer }} times. Each degree multiplies the count that the last one left.
solution: |
  Each degree multiplies the expected count by $e^{ {{ beta1 | 4 }} } = {{ exp(beta1) | 3 }}$, a {{ "rise" if beta1 > 0 else "fall" }} of about
  {{ 100 * abs(exp(beta1) - 1) | 0 }}%. So {{ warmer }} degrees multiply it by $e^{ {{ warmer * beta1 | 4 }} } = {{ ratio | 3 }}$.

  The intercept applies at 14 °C, where a wood with $b = 0$ expects $e^{ {{ beta0 | 4 }} } = {{ exp(beta0) | 2 }}$ moths. At {{ temp }} °C it
  expects ${{ exp(beta0) | 2 }} \times {{ ratio | 3 }} = {{ typical | 1 }}$.

  The random intercepts have variance {{ tau2 | 4 }} and standard deviation {{ tau | 4 }}. A wood one standard deviation above the mean
  expects $e^{ {{ tau | 4 }} } = {{ exp(tau) | 3 }}$ times as many, which is {{ rich | 1 }}.

  These counts are conditional on the wood. The mean over all woods at 14 °C is
  $e^{\beta_0 + \tau^2/2} = {{ exp(beta0 + tau2 / 2) | 1 }}$, and not {{ exp(beta0) | 1 }}.
checks:
  - given: {beta0: 2, beta1: 0.1, warmer: 5, tau: 0.5, tau2: 0.25}
    keys: {ratio: 1.649, typical: 12.18, rich: 20.09, trend: raises it by about 11%}
