id: read-a-shrinkage-plot
title: Read a shrinkage plot
skills: [D3, D1]
given:
  tau2:   {from: 9, to: 14, step: 0.5}
  sigma2: {from: 40, to: 70}
  sizes:  {shuffle: [2, 4, 7, 14, 40], count: 4}
  gaps:   {shuffle: [3, 4, 5, 6, 7, 8, 9], count: 4}
  sides:  {shuffle: [-1, -1, 1, 1]}
  mu:     {from: 55, to: 70}
  story:
    - {group: school, groups: schools, members: pupils, outcome: exam marks, axis: exam mark, unit: marks}
    - {group: clinic, groups: clinics, members: patients, outcome: recovery scores, axis: recovery score (points), unit: points}
    - {group: nursery, groups: nurseries, members: saplings, outcome: heights, axis: height (cm), unit: cm}
let:
  tags: '["Ashby", "Brook", "Croft", "Denby"]'
  kept: tau2 / (tau2 + sigma2 / sizes)
  raw: mu + sides * gaps
  moved: (1 - kept) * gaps
  furthest: which_max(moved)
  smallest: which_min(sizes)
  biggest: which_max(sizes)
  others: '[k for k in seq(1, 4) if k != furthest and k != smallest]'
require:
  - furthest != smallest
  - max(moved) - sort(moved)[3] > 0.5
  - any(order(-gaps) != order(sizes))
plots:
  pulls:
    kind: shrinkage
    of: {group: tags, sizes: sizes, raw_means: raw, predicted_means: mu + kept * sides * gaps, overall_mean: mu}
    labels: {y: '{{ story.axis }}', group: '{{ story.group }}'}
    claims:
      - {that: pulls.least_gap, above: 0.05, margin: 0.03}
text: |
  A random-intercept model was fitted to the {{ story.outcome }} of {{ story.members }} from many {{ story.groups }}. It has an overall mean of
  {{ mu }} {{ story.unit }}, with $\tau^2 = {{ tau2 }}$ and $\sigma^2 = {{ sigma2 }}$. The plot shows four of the {{ story.groups }}, each with its
  number of {{ story.members }}, its raw mean and its predicted mean.

  {{ pulls }}
parts:
  - id: ranking
    kind: ordering
    ask: Order the {{ story.groups }} by the **fraction** of their deviation from the overall mean that is shrunk away, largest first.
    options:
      - {text: Ashby, rank: 'sizes[1]'}
      - {text: Brook, rank: 'sizes[2]'}
      - {text: Croft, rank: 'sizes[3]'}
      - {text: Denby, rank: 'sizes[4]'}
    mistakes:
      large-groups-shrink-more: -sizes
      distance-for-fraction: -moved
      extreme-groups-shrink-more: -gaps
    hints:
      - Compare each line's length with the whole distance from its raw mean to the dashed line.
      - The fraction is $1 - \lambda$. What is the only thing in $\lambda$ that differs between {{ story.groups }}?
  - id: distance
    kind: choice
    ask: Which {{ story.group }}'s mean moves the greatest **distance**?
    options:
      - {text: '{{ tags[furthest] }}', right: true}
      - {text: '{{ tags[smallest] }}', mistake: fraction-for-distance}
      - {text: '{{ tags[others[1]] }}', feedback: 'Compare the lengths of the lines, not where they start or end.'}
      - {text: '{{ tags[others[2]] }}', feedback: 'Compare the lengths of the lines, not where they start or end.'}
    hints:
      - The distance is the fraction shrunk, times the deviation that there was to shrink.
  - id: fraction
    kind: number
    ask: Work out the fraction that is shrunk away for Ashby, which has {{ sizes[1] }} {{ story.members }}.
    key: 1 - kept[1]
    decimals: 3
    proportion: true
    mistakes:
      weight-reversed: kept[1]
      icc-for-weight: sigma2 / (tau2 + sigma2)
    hints:
      - Find the weight $\lambda$ that its own mean keeps. The rest is shrunk away.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      The model shrinks some of these means by a much larger fraction than others. A reader calls that unfair. Explain why it
      is reasonable.
    answer: >
      The mean of {{ tags[smallest] }} rests on only {{ sizes[smallest] }} {{ story.members }}, so much of its distance from the overall mean is
      likely to be noise, which would not recur. The mean of {{ tags[biggest] }} averages {{ sizes[biggest] }}, and holds far less noise. Where a group's
      own data are weak, the model leans on what is known of {{ story.groups }} in general, and on average that brings its predictions
      closer to the true means.
    rubric:
      - Says that the mean of a smaller group holds more noise
      - Says that leaning on the overall mean makes the predictions better on average
mistakes:
  weight-reversed:
    title: 1 − λ for the weight
    feedback: This is $\lambda$, the fraction of the deviation that is kept. The question asks for the fraction that is lost.
tables:
  working:
    columns:
      Group: tags
      Size: sizes
      Deviation: sides * gaps
      Fraction shrunk: {value: 1 - kept, decimals: 3}
      Distance moved: {value: moved, decimals: 2}
solution: |
  The fraction shrunk is $1 - \lambda = (\sigma^2/n) / (\tau^2 + \sigma^2/n)$, and the distance moved is that fraction of the deviation.

  {{ working }}

  The fraction depends only on size, so the order runs from the smallest group to the largest: {{ tags[order(sizes)] }}. But it is
  {{ tags[furthest] }} that moves furthest, because it began further out than {{ tags[smallest] }}.
checks:
  - given: {tau2: 6.25, sigma2: 3.75, sizes: [4, 2, 40, 14], gaps: [9, 3, 5, 4]}
    keys: {ranking: [Brook, Ashby, Denby, Croft], distance: Ashby, fraction: 0.130}
