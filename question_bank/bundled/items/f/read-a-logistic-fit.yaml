id: read-a-logistic-fit
title: Read a logistic random-intercept fit
skills: [F7, F4]
given:
  base:    {from: -1.2, to: -0.4, step: 0.1}
  effect:  {from: 0.6, to: 1, step: 0.05}
  between: {from: 0.3, to: 0.4, step: 0.05}
  m:       {from: 30, to: 36}
  n:       [40, 50]
  above:   [true, false]
  story:
    - {group: clinic, groups: clinics, members: smokers, member: smoker, treatment: text-message support, event: had stopped smoking after a month}
    - {group: school, groups: schools, members: pupils, member: pupil, treatment: extra tutoring, event: reached the top grade}
    - {group: plantation, groups: plantations, members: seedlings, member: seedling, treatment: a protective sleeve, event: survived the winter}
data:
  trial:
    formula: success ~ arm + (1 | site)
    family: binomial
    groups: {site: m}
    rows: n
    columns:
      arm: {levels: [control, treated]}
    fixed: [base, effect]
    random: {site: between}
    download: false
fits:
  fit: {formula: success ~ arm + (1 | site), family: binomial, method: Laplace}
outputs:
  summary: fit
let:
  beta0: fit.intercept
  beta1: fit.fixed.armtreated
  step: fit.tau if above else -fit.tau
  squared_step: fit.tau2 if above else -fit.tau2
require:
  - 0.3 < fit.tau < 0.85
  - beta1 > 0.3
text: |
  A trial took {{ n }} {{ story.members }} at each of {{ m }} {{ story.groups }}, and chose half of them at each, at random, to get
  {{ story.treatment }}. The outcome `success` is 1 if a {{ story.member }} {{ story.event }}. The model is logistic, with a random
  intercept for each {{ story.group }} (`site`).

  {{ summary }}
parts:
  - id: ratio
    kind: number
    ask: What is the estimated odds ratio of success, for treated against control {{ story.members }} at the same {{ story.group }}?
    key: exp(beta1)
    decimals: 2
    tolerance: 0.002
    between: [0, 1000]
    mistakes:
      coefficient-as-ratio: beta1
    hints:
      - The coefficient of the treated arm is a difference of two log-odds.
  - id: typical
    kind: number
    ask: What is the probability of success for a treated {{ story.member }}, at a {{ story.group }} whose random intercept is 0?
    key: expit(beta0 + beta1)
    also: [exp(beta0) * ratio / (1 + exp(beta0) * ratio)]
    decimals: 3
    tolerance: 0.0005
    proportion: true
    mistakes:
      coefficient-as-probability-change: expit(beta0) + beta1
      probability-times-odds-ratio: expit(beta0) * exp(beta1)
      odds-for-probability: exp(beta0 + beta1)
    hints:
      - Add up the log-odds of a treated {{ story.member }} first.
      - Log-odds of $\eta$ mean a probability of $e^\eta / (1 + e^\eta)$.
  - id: unusual
    kind: number
    ask: >
      What is that probability at a {{ story.group }} whose random intercept is one standard deviation
      {{ "above" if above else "below" }} the mean?
    key: expit(logit(typical) + step)
    also: [expit(beta0 + beta1 + step)]
    decimals: 3
    tolerance: 0.0005
    proportion: true
    mistakes:
      variance-for-sd: expit(beta0 + beta1 + squared_step)
      shift-added-to-probability: expit(beta0 + beta1) + step
      odds-for-probability: exp(beta0 + beta1 + step)
    hints:
      - The random intercept is on the same scale as the coefficients. Check whether your output prints its variance, its SD or both.
  - id: reading
    kind: choice
    several: true
    ask: Which of these are true of the fitted model?
    options:
      - {text: 'The treatment multiplies the odds by the same factor at every {{ story.group }}.', right: true, when: m % 2 == 0}
      - {text: 'The treatment raises the probability by more at some {{ story.groups }} than at others.', right: true, when: m % 2 == 1}
      - {text: 'The intercept gives the log-odds for controls at a {{ story.group }} whose random intercept is 0.', right: true, when: above}
      - {text: 'Half of all {{ story.groups }} have log-odds for controls that are above the intercept.', right: true, when: not above}
      - {text: 'The treatment raises the probability of success by {{ beta1 | 2 }}.', mistake: coefficient-as-probability-change}
      - {text: 'The treatment multiplies the probability by the same factor at every {{ story.group }}.', mistake: probability-times-odds-ratio}
      - {text: 'Undoing the link on the intercept gives the mean probability for controls over all {{ story.groups }}.', mistake: conditional-as-marginal}
    hints:
      - The model adds on the log-odds scale. Which statements survive the change to a curved scale?
mistakes:
  probability-times-odds-ratio:
    title: Odds ratio applied to a probability
    feedback: That factor multiplies the odds. Probabilities change by nearly the same factor only when both are small.
  shift-added-to-probability:
    title: Log-odds added to a probability
    feedback: >
      The random intercept is on the log-odds scale, so it cannot be added to a probability. It belongs in the linear predictor,
      before the link is undone.
solution: |
  The treatment adds {{ beta1 | 3 }} to the log-odds at every {{ story.group }}, so it multiplies the odds by
  $e^{ {{ beta1 | 3 }} } = {{ ratio | 2 }}$.

  Where $b = 0$, a treated {{ story.member }} has log-odds of ${{ beta0 | 4 }} + {{ beta1 | 4 }} = {{ beta0 + beta1 | 4 }}$. The odds
  are {{ exp(beta0 + beta1) | 4 }}, and the probability is {{ typical | 3 }}, against {{ expit(beta0) | 3 }} for a control.

  The random intercepts have variance {{ fit.tau2 | 4 }}, so their standard deviation is {{ fit.tau | 4 }}. One standard deviation
  {{ "above" if above else "below" }} the mean, the log-odds are ${{ beta0 + beta1 + step | 4 }}$ and the probability is {{ unusual | 3 }}, against
  {{ expit(beta0 + step) | 3 }} for a control. The odds ratio is the same there, but in general neither the difference nor the ratio of the
  probabilities is.

  A {{ story.group }} with $b = 0$ is the median one. Averaging the probabilities over all {{ story.groups }} gives a value nearer to one half.
checks:
  - given: {beta0: -1, beta1: 0.5, step: 0.5, squared_step: 0.25}
    keys: {ratio: 1.649, typical: 0.378, unusual: 0.500}
    mistakes: {unusual: {variance-for-sd: 0.438}}
