id: read-a-caterpillar-plot
title: Read a caterpillar plot
skills: [D3, D2]
given:
  tau2:   {from: 8, to: 14, step: 0.5}
  sigma2: {from: 30, to: 50}
  sizes:  {shuffle: [3, 11, 13, 16, 20, 25, 60]}
  scores: {shuffle: [-1.7, -1.2, -0.8, -0.3, 0.2, 0.4, 0.9, 1.3, 1.8], count: 7}
  n:      {from: 4, to: 15}
  side:   [-1, 1]
  size_asked: [fewest, most]
  story:
    - {group: school, groups: schools, members: pupils, outcome: exam marks, unit: marks}
    - {group: hospital, groups: hospitals, members: patients, outcome: recovery scores, unit: points}
    - {group: farm, groups: farms, members: calves, outcome: weaning weights, unit: kg}
let:
  tags: '["Ashby", "Brook", "Croft", "Denby", "Elton", "Firth", "Glen"]'
  kept: tau2 / (tau2 + sigma2 / sizes)
  effects: scores * sqrt(tau2 * kept)
  errors: sqrt(tau2 * (1 - kept))
  leans: side * effects > 0
  clear: side * effects > 1.96 * errors
  wanted: which_min(sizes) if size_asked == "fewest" else which_max(sizes)
  opposite: which_max(sizes) if size_asked == "fewest" else which_min(sizes)
  others: '[k for k in seq(1, 7) if k != wanted and k != opposite]'
require:
  - 1 <= count(clear) < count(leans)
  - offsets.least_margin > 0.025
plots:
  offsets:
    kind: caterpillar
    of: {group: tags, effects: effects, standard_errors: errors}
    labels: {y: 'Predicted offset ({{ story.unit }})', group: '{{ story.group }}'}
    claims:
      - {that: offsets.widest_ratio, above: 1.2, margin: 0.1}
text: |
  A random-intercept model was fitted to the {{ story.outcome }} of {{ story.members }} from many {{ story.groups }}, which differ in how many
  {{ story.members }} they have. The plot shows the predicted offsets of seven of them. Each interval reaches 1.96 conditional
  standard deviations to each side.

  {{ offsets }}
parts:
  - id: distinct
    kind: choice
    several: true
    shuffle: false
    ask: Judging by these intervals, which {{ story.groups }} are clearly **{{ "above" if side > 0 else "below" }}** the overall mean?
    options:
      - {text: Ashby, right: 'clear[1]', when: 'leans[1]', mistake: side-of-zero-for-interval}
      - {text: Ashby, when: 'not leans[1]', feedback: 'Ashby is predicted to be on the other side of the overall mean.'}
      - {text: Brook, right: 'clear[2]', when: 'leans[2]', mistake: side-of-zero-for-interval}
      - {text: Brook, when: 'not leans[2]', feedback: 'Brook is predicted to be on the other side of the overall mean.'}
      - {text: Croft, right: 'clear[3]', when: 'leans[3]', mistake: side-of-zero-for-interval}
      - {text: Croft, when: 'not leans[3]', feedback: 'Croft is predicted to be on the other side of the overall mean.'}
      - {text: Denby, right: 'clear[4]', when: 'leans[4]', mistake: side-of-zero-for-interval}
      - {text: Denby, when: 'not leans[4]', feedback: 'Denby is predicted to be on the other side of the overall mean.'}
      - {text: Elton, right: 'clear[5]', when: 'leans[5]', mistake: side-of-zero-for-interval}
      - {text: Elton, when: 'not leans[5]', feedback: 'Elton is predicted to be on the other side of the overall mean.'}
      - {text: Firth, right: 'clear[6]', when: 'leans[6]', mistake: side-of-zero-for-interval}
      - {text: Firth, when: 'not leans[6]', feedback: 'Firth is predicted to be on the other side of the overall mean.'}
      - {text: Glen, right: 'clear[7]', when: 'leans[7]', mistake: side-of-zero-for-interval}
      - {text: Glen, when: 'not leans[7]', feedback: 'Glen is predicted to be on the other side of the overall mean.'}
    hints:
      - An offset of zero is the overall mean. Look at the whole of each interval, not just its point.
  - id: size
    kind: choice
    ask: Which of these {{ story.groups }} has the **{{ size_asked }}** {{ story.members }}?
    options:
      - {text: '{{ tags[wanted] }}', right: true}
      - {text: '{{ tags[opposite] }}', mistake: wide-interval-as-large-group}
      - {text: '{{ tags[others[1]] }}', feedback: 'Go by the widths of the intervals, not by where they lie.'}
      - {text: '{{ tags[others[4]] }}', feedback: 'Go by the widths of the intervals, not by where they lie.'}
    hints:
      - The conditional variance is $\tau^2(1 - \lambda)$. How does it change as a group grows?
  - id: reach
    kind: number
    ask: >
      The model has $\tau^2 = {{ tau2 }}$ and $\sigma^2 = {{ sigma2 }}$. Another {{ story.group }}, not in the plot, has {{ n }}
      {{ story.members }}. What is the conditional standard deviation of its offset?
    key: sqrt(tau2 * sigma2 / (sigma2 + n * tau2))
    also: ['sqrt(tau2 * (1 - round(tau2 / (tau2 + sigma2 / n), 3)))']
    decimals: 2
    unit: '{{ story.unit }}'
    mistakes:
      variance-for-se:
        value: tau2 * sigma2 / (sigma2 + n * tau2)
        feedback: This is the conditional variance. The question asks for the standard deviation.
      prior-for-conditional-variance: sqrt(tau2)
      raw-mean-variance-for-conditional: sqrt(sigma2 / n)
      variance-kept-for-left:
        value: sqrt(tau2^2 / (tau2 + sigma2 / n))
        feedback: You used $\tau^2\lambda$, the part of the variance that the data explain. The question is about the part that they leave.
    hints:
      - Find its weight $\lambda$ first. The data remove that fraction of the variance $\tau^2$.
  - id: reading
    kind: choice
    ask: Which statement about the plot is right?
    options:
      - text: Each point is nearer to zero than the raw deviation of that {{ story.group }}'s mean.
        when: side > 0
        right: true
      - text: The order of neighbouring {{ story.groups }} could well change with fresh data.
        when: side < 0
        right: true
      - text: Each point is that {{ story.group }}'s raw mean minus the overall mean.
        mistake: no-shrinkage
        feedback: The points are predictions. Each keeps only the fraction $\lambda$ of the raw deviation.
      - text: Each interval holds about 95% of that {{ story.group }}'s {{ story.members }}.
        mistake: interval-as-spread-of-members
      - text: The plot establishes the true order of the seven {{ story.groups }}.
        mistake: ranking-taken-as-certain
    hints:
      - The points are BLUPs, and the intervals show how uncertain they are.
mistakes:
  variance-for-se:
    title: A variance for a standard error or SD
    feedback: This is the variance of the estimate. A standard error is its square root.
solution: |
  Only an interval that lies wholly {{ "above" if side > 0 else "below" }} zero counts, and a point on that side is not enough. That
  leaves {{ tags[clear] }}.

  The conditional variance $\tau^2(1 - \lambda)$ falls as a group grows. So {{ tags[wanted] }}, with the
  {{ "widest" if size_asked == "fewest" else "narrowest" }} interval, has the {{ size_asked }} {{ story.members }}: {{ sizes[wanted] }}. With
  {{ n }} {{ story.members }}, $\lambda = {{ 1 - reach^2 / tau2 | 4 }}$ and the conditional standard deviation is
  $\sqrt{ {{ tau2 }} \times {{ reach^2 / tau2 | 4 }} } = {{ reach | 2 }}$ {{ story.unit }}.

  Every point has been shrunk towards zero, and where intervals overlap widely the order is uncertain. These intervals also
  treat the overall mean and the two variances as known, so they are a little too narrow.
