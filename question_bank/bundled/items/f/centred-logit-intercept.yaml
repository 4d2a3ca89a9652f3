id: centred-logit-intercept
title: A centred intercept on the log-odds scale
skills: [F4, F1]
given:
  beta0: {from: -1.8, to: 1.8, step: 0.05}
  beta1: {from: 0.04, to: 0.12, step: 0.01}
  b0:    {from: -0.6, to: 0.6, step: 0.1, without: [-0.1, 0, 0.1]}
  b1:    {from: -0.03, to: 0.03, step: 0.01, without: [0]}
  ahead: {from: 4, to: 8}
  story:
    - {group: seed lot, groups: seed lots, event: a seed germinates, x: the soil temperature in °C}
    - {group: school, groups: schools, event: a pupil passes an exam, x: the pupil's hours of revision}
    - {group: clinic, groups: clinics, event: a patient walks unaided, x: the number of days since the patient's operation}
let:
  x: 20 + ahead
  level: beta0 + b0
  slope: beta1 + b1
require:
  - abs(beta0) >= 0.6
  - abs(level + ahead * slope) > 0.1 and abs(level) > 0.1
text: |
  A logistic mixed model gives the probability $p$ that {{ story.event }}. With $x$ {{ story.x }},

  $$\operatorname{logit} p = ({{ beta0 }} + b_0) + ({{ beta1 }} + b_1)(x - 20).$$

  The random effects $b_0$ and $b_1$ vary between {{ story.groups }}, and are normal with mean 0. One {{ story.group }} has $b_0 = {{ b0 }}$ and
  $b_1 = {{ b1 }}$.
parts:
  - id: logits
    kind: matrix
    ask: For this {{ story.group }}, what are the log-odds at $x = 20$ and at $x = {{ x }}$?
    row_labels: [At 20, 'At {{ x }}']
    key: level + slope * c(0, ahead)
    decimals: 2
    partial: true
    mistakes:
      intercept-read-at-zero: level + slope * c(20, x)
      slope-offset-left-out: level + beta1 * c(0, ahead)
      offset-left-out: beta0 + slope * c(0, ahead)
    hints:
      - Find this {{ story.group }}'s own intercept and slope first. The slope multiplies $x - 20$.
  - id: odds
    kind: matrix
    ask: What are the odds at those two values?
    row_labels: [At 20, 'At {{ x }}']
    key: exp(logits)
    decimals: 3
    partial: true
    mistakes:
      link-not-undone:
        value: logits
        feedback: These are still the log-odds. Odds are never negative, and are 1 where the log-odds are 0.
      probability-for-odds: expit(logits)
    hints:
      - The logit is the natural logarithm of the odds.
  - id: chances
    kind: matrix
    ask: What are the two probabilities?
    row_labels: [At 20, 'At {{ x }}']
    key: odds / (1 + odds)
    decimals: 3
    partial: true
    mistakes:
      odds-for-probability:
        value: odds
        feedback: These are the odds, which compare the chance that the event happens with the chance that it does not.
      shift-added-to-probability: expit(beta0 + slope * c(0, ahead)) + b0
    hints:
      - Solve odds $= p / (1 - p)$ for $p$.
  - id: average
    kind: choice
    shuffle: false
    ask: >
      Undoing the link on the fixed intercept, ${{ beta0 }}$, gives {{ round(expit(beta0), 3) | 3 }}. How does the probability at $x = 20$,
      averaged over all {{ story.groups }}, compare with that?
    options:
      - {text: It is higher., right: beta0 < 0, feedback: &try 'Try two groups, with $b_0 = -1$ and $b_0 = 1$. Find the probability for each, and average them.'}
      - {text: 'It is the same, because $b_0$ has mean 0.', mistake: conditional-as-marginal}
      - {text: It is lower., right: beta0 > 0, feedback: *try}
    hints:
      - The logistic curve is steepest at one half. Does a step up from here move the probability as far as an equal step down?
mistakes:
  shift-added-to-probability:
    title: Log-odds added to a probability
    feedback: >
      The random intercept is on the log-odds scale, so it cannot be added to a probability. It belongs in the linear predictor,
      before the link is undone.
  probability-for-odds:
    title: Probability for the odds
    feedback: These are the probabilities. The odds compare the chance that the event happens with the chance that it does not.
solution: |
  This {{ story.group }}'s log-odds at $x = 20$ are ${{ beta0 }} {{ b0 | signed }} = {{ level | 2 }}$, and its slope is
  ${{ beta1 }} {{ b1 | signed }} = {{ slope | 2 }}$. All the adding is done on this scale, before the link is undone.

  | $x$ | Log-odds $\eta$ | Odds $e^\eta$ | Probability, odds / (1 + odds) |
  |--:|--:|--:|--:|
  | 20 | ${{ logits[1] | 2 }}$ | {{ odds[1] | 3 }} | {{ chances[1] | 3 }} |
  | {{ x }} | ${{ logits[2] | 2 }}$ | {{ odds[2] | 3 }} | {{ chances[2] | 3 }} |

  The fixed intercept gives {{ expit(beta0) | 3 }}, the probability at $x = 20$ for a {{ story.group }} with $b_0 = 0$. It is not the average over
  {{ story.groups }}. Offsets of $-1$ and $1$, say, give {{ expit(beta0 - 1) | 3 }} and {{ expit(beta0 + 1) | 3 }}, whose mean is
  {{ mean(expit(beta0 + c(-1, 1))) | 3 }}. Every such pair averages to something nearer one half, so the overall average is
  {{ "higher" if beta0 < 0 else "lower" }}.
checks:
  - given: {beta0: -1.2, beta1: 0.08, b0: 0.4, b1: -0.02, ahead: 5}
    keys: {logits: [-0.8, -0.5], odds: [0.449, 0.607], chances: [0.310, 0.378], average: higher}
    mistakes: {chances: {odds-for-probability: [0.449, 0.607], shift-added-to-probability: [0.631, 0.689]}}
