id: probabilities-move-unequally
title: From a shift in log-odds to probabilities
skills: [G3, G2]
given:
  low:    {from: 0.04, to: 0.16, step: 0.01}
  middle: {from: 0.3, to: 0.5, step: 0.01}
  high:   {from: 0.7, to: 0.94, step: 0.01}
  places: {shuffle: [1, 2, 3]}
  delta:  {from: 0.4, to: 1.3, step: 0.01, without: [1]}
  story:
    - {group: hospital, Member: Patient, members: patients, event: going home within three days}
    - {group: school, Member: Pupil, members: pupils, event: passing an entrance exam}
    - {group: wood, Member: Nest, members: nests, event: fledging at least one chick}
let:
  p: c(low, middle, high)[places]
  odds: p / (1 - p)
  moved: expit(logit(p) + delta) - p
require:
  - min(diff(sort(moved))) > 0.01
tables:
  start:
    columns: {Who: '["P", "Q", "R"]', Probability: {value: p, decimals: 2}}
    headings: ['{{ story.Member }}', Probability]
text: |
  A logistic model gives three {{ story.members }} these probabilities of {{ story.event }}, in a {{ story.group }} whose
  random intercept is 0.

  {{ start }}

  In another {{ story.group }} the random intercept adds $\delta = {{ delta }}$ to the log-odds. Consider three
  {{ story.members }} there with the same predictors as these.
parts:
  - id: factor
    kind: number
    ask: By what factor are the odds multiplied?
    key: exp(delta)
    decimals: 3
    between: [0, 100]
    mistakes:
      multiplied-by-shift: delta
    hints:
      - The odds are the exponential of the log-odds.
  - id: after
    kind: matrix
    ask: What are the probabilities for P, Q and R in that {{ story.group }}?
    points: 2
    row_labels: [P, Q, R]
    key: odds * factor / (1 + odds * factor)
    decimals: 2
    tolerance: 0.001
    partial: true
    mistakes:
      shift-added-to-probability: p + delta
      probability-times-odds-ratio: p * exp(delta)
      multiplied-by-shift: odds * delta / (1 + odds * delta)
      odds-for-probability: odds * exp(delta)
    hints:
      - Turn each probability into odds, $p / (1 - p)$.
      - Multiply the odds by your factor, and turn them back with odds / (1 + odds).
  - id: ranking
    kind: ordering
    ask: Order them by how much the probability rises (new minus old), from most to least.
    options:
      - {text: '{{ story.Member }} P', rank: '-moved[1]'}
      - {text: '{{ story.Member }} Q', rank: '-moved[2]'}
      - {text: '{{ story.Member }} R', rank: '-moved[3]'}
    mistakes:
      probability-times-odds-ratio: -p
    hints:
      - Subtract each old probability from the new one.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: The same $\delta$ reaches all three. Explain why it does, and why their probabilities still rise by different amounts.
    answer: >
      The intercept multiplies a column of ones, so $\delta$ is added to every row's log-odds. The logistic curve that turns
      log-odds into a probability is steepest at one half and flattens towards 0 and 1. The same step of {{ delta }} therefore
      moves the middle probability by {{ max(moved) | 2 }}, and those nearer the ends by less.
    rubric:
      - Says that the intercept is part of every row's linear predictor, so the shift is equal on the log-odds scale
      - Says that the logistic curve is steepest near one half and flatter near 0 and 1
solution: |
  Every log-odds rises by {{ delta }}, so all the odds are multiplied by $e^{ {{ delta }} } = {{ factor | 3 }}$. For P, the odds
  go from ${{ p[1] | 2 }} / {{ 1 - p[1] | 2 }} = {{ odds[1] | 3 }}$ to {{ odds[1] * factor | 3 }}, which is a probability of
  ${{ odds[1] * factor | 3 }} / {{ 1 + odds[1] * factor | 3 }} = {{ after[1] | 3 }}$.

  | {{ story.Member }} | Before | After | Rise |
  |:--|--:|--:|--:|
  | P | {{ p[1] | 2 }} | {{ after[1] | 3 }} | {{ moved[1] | 3 }} |
  | Q | {{ p[2] | 2 }} | {{ after[2] | 3 }} | {{ moved[2] | 3 }} |
  | R | {{ p[3] | 2 }} | {{ after[3] | 3 }} | {{ moved[3] | 3 }} |

  The logistic curve is steepest at one half, so the middle probability moves most. Near 0 or 1 the curve is flat, and the same
  step in log-odds changes little.
checks:
  - given: {low: 0.1, middle: 0.5, high: 0.9, places: [1, 2, 3], delta: 0.5}
    keys: {factor: 1.649, after: [0.155, 0.622, 0.937], ranking: [' Q', ' P', ' R']}
    mistakes:
      factor: {multiplied-by-shift: 0.5}
      after: {shift-added-to-probability: [0.6, 1, 1.4], probability-times-odds-ratio: [0.165, 0.824, 1.484]}
