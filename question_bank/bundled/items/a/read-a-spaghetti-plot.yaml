id: read-a-spaghetti-plot
title: Read a spaghetti plot
skills: [A5, A1]
given:
  level: {from: 40, to: 60}
  slope: {from: 1, to: 2.5, step: 0.25}
  highest: [true, false]
  visit: {from: 2, to: 5}
  story:
    - {group: patient, time: week, Time: Week, outcome: mobility score, axis: Mobility score (points), unit: points}
    - {group: pupil, time: month, Time: Month, outcome: reading speed, axis: Words per minute, unit: words per minute}
    - {group: sapling, time: month, Time: Month, outcome: height, axis: Height (cm), unit: cm}
data:
  study:
    formula: y ~ time + (1 | subject)
    groups: {subject: 5}
    columns:
      time: {values: [0, 1, 2, 3, 4, 5]}
    fixed: [level, slope]
    random: {subject: 30}
    residual_variance: 9
    decimals: 1
    download: false
fits:
  fit: y ~ time + (1 | subject)
let:
  ranked: order(fit.blups)
  top: ranked[5]
  bottom: ranked[1]
  asked: top if highest else bottom
  gap: {value: max(fit.blups) - min(fit.blups), decimals: 1}
  rise: {value: fit.fixed.time, decimals: 1}
  start: {value: fit.intercept + min(fit.blups), decimals: 1}
plots:
  lines:
    kind: spaghetti
    of: {x: study.time, y: study.y, group: study.subject, fitted: fit.fitted}
    labels: {x: '{{ story.Time }}', y: '{{ story.axis }}', group: '{{ story.group }}'}
    claims:
      - {that: lines.crossing_share, above: 0, margin: 0.05}
      - {that: 'diff(sort(fit.blups))[4 if highest else 1]', above: 0, margin: 0.3}
text: |
  The {{ story.outcome }} of five {{ story.group }}s was recorded every {{ story.time }}, and a model with one slope for
  time and a random intercept for each {{ story.group }} was fitted. The upper panel joins up each {{ story.group }}'s
  measurements. The lower panel shows the fitted *conditional means*: the overall line plus that {{ story.group }}'s offset.

  {{ lines }}
parts:
  - id: who
    kind: choice
    shuffle: false
    ask: Which {{ story.group }} has the {{ "highest" if highest else "lowest" }} predicted offset?
    options:
      - {text: '{{ fit.levels[1] }}', right: asked == 1, feedback: &level An offset moves a whole line. Compare the lines in the lower panel.}
      - {text: '{{ fit.levels[2] }}', right: asked == 2, feedback: *level}
      - {text: '{{ fit.levels[3] }}', right: asked == 3, feedback: *level}
      - {text: '{{ fit.levels[4] }}', right: asked == 4, feedback: *level}
      - {text: '{{ fit.levels[5] }}', right: asked == 5, feedback: *level}
    hints:
      - The offset is the height of a {{ story.group }}'s line above or below the overall line.
  - id: later
    kind: number
    ask: >
      In the lower panel, the bottom line starts at {{ start }} and rises by {{ rise }} each {{ story.time }}. At
      {{ story.time }} 0 the top line is {{ gap }} above it. From these numbers, how high is the top line at
      {{ story.time }} {{ visit }}?
    key: start + gap + rise * visit
    decimals: 1
    unit: '{{ story.unit }}'
    mistakes:
      offset-left-out:
        value: start + rise * visit
        feedback: This is the height of the bottom line. The offsets do not wear off with time.
      offset-grows-with-time: start + (gap + rise) * visit
    hints:
      - What does this model say about the slopes of two {{ story.group }}s?
      - Find the bottom line at that {{ story.time }}. Then ask what has happened to the gap.
  - id: claims
    kind: choice
    several: true
    ask: Which of these are true of this model?
    options:
      - {text: 'The conditional means of any two {{ story.group }}s stay the same distance apart.', right: true}
      - text: Two {{ story.group }}s' observed lines can cross even if the model is exactly right.
        right: true
        when: visit % 2 == 0
      - text: A {{ story.group }} with a positive offset can still have a measurement below the overall line.
        right: true
        when: visit % 2 == 1
      - {text: 'If the model were right, the observed lines would be parallel too.', mistake: data-thought-parallel}
      - {text: 'As the offsets are random, a line gets a new and arbitrary one at each measurement.', mistake: random-as-arbitrary}
      - {text: The fitted offsets tell us why some lines are higher than others., mistake: offset-as-cause}
    hints:
      - One panel shows mean + offset. The other shows mean + offset + noise.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: >
      A colleague says, "Some lines in the upper panel cross, so a random intercept cannot be the right model." Reply in
      two or three sentences, and say what pattern *would* count against the model.
    answer: >
      The model makes only the conditional means parallel. Each measurement adds its own noise, so {{ story.group }}s with
      similar offsets will often cross. What would count against it is lines that drift steadily apart or together, by
      more than the noise can explain, as that suggests that their slopes differ.
    rubric:
      - Says that only the conditional means are parallel, and that noise makes observed lines cross
      - Names a systematic pattern, such as lines that fan out, as evidence against the model
mistakes:
  offset-grows-with-time:
    title: Offset thought to build up over time
    feedback: You added the gap again at every step. An offset is added once, and is the same at every time.
solution: |
  The {{ "top" if highest else "bottom" }} line of the lower panel belongs to {{ story.group }} {{ fit.levels[asked] }}, whose
  predicted offset is ${{ fit.blups[asked] | 1 }}$.

  The model has one slope, so the conditional means are parallel and the gap of {{ gap }} never changes. At
  {{ story.time }} {{ visit }} the top line is at

  $${{ start }} + {{ rise }} \times {{ visit }} + {{ gap }} = {{ later | 1 }}.$$

  The measurements scatter around those lines, with an estimated standard deviation of {{ fit.sigma | 1 }}, so the observed
  lines are not parallel and some cross. The offsets are "random" because each is one draw from a distribution, which then
  stays with its {{ story.group }}. They describe how much the {{ story.group }}s differ, and not why.
checks:
  - {given: {start: 40, gap: 12.5, rise: 1.5, visit: 4}, keys: {later: 58.5}}
