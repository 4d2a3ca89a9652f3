id: read-the-residuals
title: What do the residuals say?
skills: [E4]
given:
  # 1 is a curved mean, 2 a changing spread, 3 persistent residuals, and 4 a sound model.
  kinds: {shuffle: [1, 2, 3, 4], count: 3}
  bend: [-0.15, 0.15]
  asked: [1, 2, 3]
  story:
    - {group: patient, groups: patients, outcome: walking distance, unit: m, level: 300, slope: 8, sd: 10}
    - {group: calf, groups: calves, outcome: weight, unit: kg, level: 60, slope: 5, sd: 1.2}
    - {group: pupil, groups: pupils, outcome: typing speed, unit: words a minute, level: 35, slope: 1.5, sd: 1.5}
let:
  beta: '[[story.level, story.slope - 11 * b, b] for b in bend * story.sd * ifelse(kinds == 1, 1, 0)]'
  carry: ifelse(kinds == 3, 0.85, 0)
  fan: ifelse(kinds == 2, 0.16, 0)
  letter: '["A", "B", "C"][asked]'
  kind: kinds[asked]
  names: '["The mean is curved", "The spread changes with time", "Residuals persist from visit to visit", "No clear fault"]'
  signs: >-
    ["the residuals bend together, to one side of 0 at both ends and to the other in the middle",
    "the residuals stay centred on 0, but fan out as time passes",
    "each line drifts, and stays on one side of 0 for several visits, with no shape that all the lines share",
    "the lines zigzag across 0 in an even band"]
  curved: abs([a.curvature, b.curvature, c.curvature])
  widening: '[a.spread_ratio, b.spread_ratio, c.spread_ratio]'
  lasting: '[a.lag_correlation, b.lag_correlation, c.lag_correlation]'
  # Each is positive where a plot shows the pattern that it should, or lacks the one that it should not.
  bend_is_clear: ifelse(kinds == 1, curved - 0.6, 0.35 - curved)
  spread_is_clear: ifelse(kinds == 2, widening - 2, log(1.7) - abs(log(widening)))
  memory_is_clear: ifelse(kinds == 3, lasting - 0.4, ifelse(kinds == 1, 1, 0.2 - lasting))
data:
  study_a:
    formula: y ~ week + I(week^2) + (1 | id)
    groups: {id: 8}
    columns:
      week: {values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    fixed: beta[1]
    random: {id: 25 * story.sd^2}
    residual_variance: story.sd^2
    autocorrelation: carry[1]
    spread: 1 + {{ fan[1] }} * (week - 5)
    download: false
  study_b:
    formula: y ~ week + I(week^2) + (1 | id)
    groups: {id: 8}
    columns:
      week: {values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    fixed: beta[2]
    random: {id: 25 * story.sd^2}
    residual_variance: story.sd^2
    autocorrelation: carry[2]
    spread: 1 + {{ fan[2] }} * (week - 5)
    download: false
  study_c:
    formula: y ~ week + I(week^2) + (1 | id)
    groups: {id: 8}
    columns:
      week: {values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    fixed: beta[3]
    random: {id: 25 * story.sd^2}
    residual_variance: story.sd^2
    autocorrelation: carry[3]
    spread: 1 + {{ fan[3] }} * (week - 5)
    download: false
fits:
  fit_a: {formula: y ~ week + (1 | id), data: study_a}
  fit_b: {formula: y ~ week + (1 | id), data: study_b}
  fit_c: {formula: y ~ week + (1 | id), data: study_c}
plots:
  a:
    kind: residuals
    of: {x: study_a.week, residuals: fit_a.residuals, group: study_a.id, join: true}
    labels: {title: Study A, x: Week, y: 'Residual ({{ story.unit }})', group: '{{ story.group }}'}
    claims:
      - {that: 'min(bend_is_clear[1], spread_is_clear[1], memory_is_clear[1])', above: 0, margin: 0.02}
  b:
    kind: residuals
    of: {x: study_b.week, residuals: fit_b.residuals, group: study_b.id, join: true}
    labels: {title: Study B, x: Week, y: 'Residual ({{ story.unit }})', group: '{{ story.group }}'}
    claims:
      - {that: 'min(bend_is_clear[2], spread_is_clear[2], memory_is_clear[2])', above: 0, margin: 0.02}
  c:
    kind: residuals
    of: {x: study_c.week, residuals: fit_c.residuals, group: study_c.id, join: true}
    labels: {title: Study C, x: Week, y: 'Residual ({{ story.unit }})', group: '{{ story.group }}'}
    claims:
      - {that: 'min(bend_is_clear[3], spread_is_clear[3], memory_is_clear[3])', above: 0, margin: 0.02}
text: |
  Three studies each recorded the {{ story.outcome }} of eight {{ story.groups }} for twelve weeks. Each fitted a straight line in time, with
  a random intercept for each {{ story.group }} and independent noise of constant variance. The plots show what is left once the
  line and the predicted offsets are subtracted, with each {{ story.group }}'s residuals joined up.

  {{ a }}

  {{ b }}

  {{ c }}
parts:
  - id: diagnosis
    kind: matching
    points: 3
    ask: Match each study with the best description of its plot. One description is not needed.
    pairs:
      - {prompt: Study A, option: '{{ names[kinds[1]] }}'}
      - {prompt: Study B, option: '{{ names[kinds[2]] }}'}
      - {prompt: Study C, option: '{{ names[kinds[3]] }}'}
    extra: ['{{ names[10 - sum(kinds)] }}']
    hints:
      - First follow the middle of the bundle of lines from left to right. Then follow its width.
      - If both are steady, follow single lines. Independent residuals change sign at about every other step.
  - id: remedy
    kind: choice
    ask: What should study {{ letter }} try next?
    options:
      - text: Add a term in the square of time to the fixed effects.
        right: kind == 1
        feedback: That helps when the average residual bends away from 0 and back. Does it in study {{ letter }}?
      - text: Let the residual variance depend on time.
        right: kind == 2
        feedback: That helps when the band of residuals clearly widens or narrows. Does it in study {{ letter }}?
      - text: Let the residuals of neighbouring visits be correlated, as in an AR(1) model.
        right: kind == 3
        feedback: That helps when each line drifts in its own way. It does not repair a shape that all the lines share, or a band of changing width.
      - text: Keep the model, as this plot gives no reason to change it.
        right: kind == 4
        feedback: Look again at study {{ letter }}. Check the middle of the band, its width, and how often each line crosses 0.
      - text: Replace the random intercepts with fixed ones.
        feedback: That would move each line up or down a little, and leave its shape as it is.
    hints:
      - A pattern in the average residual is a fault of the fixed part. A pattern in their size or their order is a fault of the noise.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      A colleague says, "The random intercept already makes a {{ story.group }}'s measurements correlated, so there is no need to look
      for correlation in the residuals." Reply in two or three sentences.
    answer: >
      A random intercept gives every pair of a {{ story.group }}'s visits the same correlation, however far apart they are. Visits that
      are close in time may be more alike than that, because a good or bad spell lasts for some weeks. This shows as runs in the
      residuals after the offset is removed, and if it is ignored, the standard error of the slope is usually too small.
    rubric:
      - Says that a random intercept implies one correlation for all pairs of visits, whatever the gap
      - Says that nearby visits can be more alike than that, which shows as runs in the residuals
solution: |
  If the model is right, the residuals form an even band around 0, and one says little about the next.

  - **Study A.** {{ names[kinds[1]] }}: {{ signs[kinds[1]] }}.
  - **Study B.** {{ names[kinds[2]] }}: {{ signs[kinds[2]] }}.
  - **Study C.** {{ names[kinds[3]] }}: {{ signs[kinds[3]] }}.

  {{ if kind == 1 }}
  All the lines of study {{ letter }} share one bend, so the fault is in the mean, and a squared term is the thing to try. A missed
  curve also makes neighbouring residuals alike, which is why the mean is repaired first.
  {{ elif kind == 2 }}
  In study {{ letter }} the residuals of the last third have {{ widening[asked] | 1 }} times the standard deviation of those of the
  first. One $\sigma^2$ cannot serve both, so let it depend on time.
  {{ elif kind == 3 }}
  In study {{ letter }} each residual has a correlation of {{ lasting[asked] | 2 }} with the next. A random intercept cannot describe a
  likeness that fades with time, so try correlated residuals. A random slope would be worth comparing with them.
  {{ else }}
  Study {{ letter }} shows no bend, no clear change of spread and no long runs, so this plot gives no reason to change its model. That
  does not prove the model right.
  {{ end }}
checks:
  - given: {kinds: [3, 1, 4], asked: 2}
    keys: {diagnosis: [persist, curved, No clear], remedy: square of time}
