id: noisy-or-different
title: Noisy visits, or different subjects?
skills: [E3]
given:
  taus:   {from: 4, to: 12, step: 0.5, count: 2, distinct: true}
  quiet:  {from: 3, to: 6, step: 0.5}
  loud:   {from: 10, to: 16, step: 0.1}
  noisy:  [1, 2]
  visits: {from: 4, to: 12}
  story:
    - {groups: patients, group: patient, outcome: 'systolic blood pressure, in mmHg', unit: mmHg}
    - {groups: pupils, group: pupil, outcome: 'reading speed, in words a minute', unit: words a minute}
    - {groups: runners, group: runner, outcome: 'time over a mile, in seconds', unit: seconds}
let:
  sigmas: c(loud, quiet) if noisy == 1 else c(quiet, loud)
  tau: taus[noisy]
  name: '["P", "Q"][noisy]'
  wider: which_max(taus)
require:
  - abs(taus[1] - taus[2]) >= 2
  - loud > tau + 1
tables:
  studies:
    columns: {Study: '["P", "Q"]', SD of the subject effects: {value: taus, decimals: 1}, SD of the residuals: {value: sigmas, decimals: 1}}
text: |
  Two studies of {{ story.groups }} measure {{ story.outcome }}, on many occasions. Each has a random intercept for the
  {{ story.group }}, independent residuals and no trend. Study {{ name }} takes its measurements under less controlled conditions.

  {{ studies }}
parts:
  - id: differ
    kind: choice
    ask: In which study do the {{ story.groups }}' own long-run levels differ more?
    shuffle: false
    options:
      - {text: Study P, right: true, when: wider == 1}
      - {text: Study P, when: wider == 2 and noisy == 2, mistake: noise-rules-out-differences}
      - {text: Study P, when: wider == 2 and noisy == 1, mistake: noise-as-subject-differences}
      - {text: Study Q, right: true, when: wider == 2}
      - {text: Study Q, when: wider == 1 and noisy == 1, mistake: noise-rules-out-differences}
      - {text: Study Q, when: wider == 1 and noisy == 2, mistake: noise-as-subject-differences}
      - {text: 'Study {{ name }} is too noisy to have any such differences', mistake: noise-rules-out-differences}
    hints:
      - One column describes where a {{ story.group }}'s measurements are centred. The other describes how they scatter around that centre.
  - id: change
    kind: number
    ask: In study {{ name }}, what is the standard deviation of the difference between two measurements of the same {{ story.group }}?
    key: sqrt(2 * loud^2)
    decimals: 1
    tolerance: 0.01
    unit: '{{ story.unit }}'
    mistakes:
      offset-left-in-contrast: sqrt(2 * loud^2 + 2 * tau^2)
      one-mean-for-difference: loud
      sds-for-variances: 2 * loud
    hints:
      - Write each measurement as mean + subject effect + residual, and subtract.
      - The variance of a difference of independent terms is the sum of their variances.
  - id: share
    kind: number
    ask: >
      Study {{ name }} now averages {{ visits }} measurements of each {{ story.group }}. What proportion of the variance of those
      averages is due to real differences between {{ story.groups }}?
    key: tau^2 / (tau^2 + loud^2 / visits)
    decimals: 3
    proportion: true
    mistakes:
      noise-not-averaged: tau^2 / (tau^2 + loud^2)
      sds-for-variances: tau / (tau + loud / visits)
    hints:
      - The average carries the whole subject effect, and the average of {{ visits }} independent residuals.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      A reviewer writes, "The residual variance in study {{ name }} is so large that there can be no real differences between its
      {{ story.groups }}." Reply, using the numbers above.
    answer: >
      The residual SD of {{ loud }} describes scatter around each {{ story.group }}'s own level, and the SD of {{ tau }} describes how those
      levels differ. They are separate, and one being large does not make the other 0. Noise hides the differences in a single
      measurement, but it averages out and they do not: they make up {{ 100 * share | 0 }}% of the variance of a mean of {{ visits }}.
    rubric:
      - Says that the two variances describe separate things, and that the subject SD is not 0
      - Says that repeated measurements average out the noise, but not the subject effects
mistakes:
  noise-as-subject-differences:
    title: Noise read as differences between subjects
    feedback: The measurements of that study are noisy, but noise averages out in the long run. Which column describes what is left?
solution: |
  Long-run levels differ by the subject effects alone. Their SD is {{ taus[1] | 1 }} in study P and {{ taus[2] | 1 }} in study Q, so they differ
  more in {{ ["P", "Q"][wider] }}, whatever the residuals do.

  The subject effect cancels from the difference of two measurements, which leaves two independent residuals. In study {{ name }} its SD
  is $\sqrt{2 \times {{ loud }}^2} = {{ change | 1 }}$ {{ story.unit }}.

  Only {{ 100 * tau^2 / (tau^2 + loud^2) | 0 }}% of the variance of a single measurement there lies between {{ story.groups }}. Averaging divides
  the residual variance by {{ visits }} and leaves the subject effect whole, so the proportion becomes

  $$\frac{ {{ tau }}^2 }{ {{ tau }}^2 + {{ loud }}^2 / {{ visits }} } = {{ share | 3 }}.$$

  A large $\sigma^2$ makes real differences harder to see. It does not remove them.
checks:
  - given: {taus: [8, 5], quiet: 3, loud: 12, noisy: 1, visits: 9}
    keys: {differ: Study P, change: 16.97, share: 0.800}
