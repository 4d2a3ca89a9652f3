id: write-a-random-intercept
title: From a study to its model
skills: [A6]
given:
  m: {from: 12, to: 40}
  n: {from: 4, to: 9}
  adjusted: [true, false]
  story:
    - y: pressure
      x: week
      w: age
      g: patient
      other: nurse
      groups: patients
      rows: visits
      about: systolic blood pressure, in mmHg
      x_is: weeks since the start of treatment
      w_is: the patient's age at the start, in years
      other_is: which of the nurses on duty took the reading
    - y: score
      x: homework
      w: age
      g: school
      other: marker
      groups: schools
      rows: pupils
      about: the pupil's maths score, in marks
      x_is: hours of homework a week
      w_is: the pupil's age, in months
      other_is: which examiner marked the script
    - y: mass
      x: day
      w: clutch
      g: nest
      other: observer
      groups: nests
      rows: visits
      about: the mean mass of the chicks, in grams
      x_is: days since hatching
      w_is: the number of eggs laid in the nest
      other_is: who did the weighing
    - y: strength
      x: hours
      w: heat
      g: batch
      other: rig
      groups: batches
      rows: samples
      about: the strength of a glued joint, in MPa
      x_is: how many hours it was left to cure
      w_is: the curing temperature, in °C
      other_is: which test rig broke it
let:
  mean_part: story.y + " ~ " + story.x + (" + " + story.w if adjusted else "")
text: |
  A study has {{ n }} {{ story.rows }} for each of {{ m }} {{ story.groups }}. The {{ story.rows }} are the rows of the
  data, and the columns are:

  - `{{ story.y }}`: {{ story.about }};
  - `{{ story.x }}`: {{ story.x_is }};
  - `{{ story.w }}`: {{ story.w_is }};
  - `{{ story.g }}`: a label for the {{ story.g }};
  - `{{ story.other }}`: {{ story.other_is }}.

  The analysis plan says that mean `{{ story.y }}` follows a straight line in `{{ story.x }}`{{ if adjusted }}, with a linear
  adjustment for `{{ story.w }}` and no interaction{{ end }}. The {{ story.groups }} are a sample from a larger population.
  They differ in their general level, but not in their slopes. The plan uses no other column.
parts:
  - id: model
    kind: model
    points: 2
    ask: Write the planned model.
    numeric: ['{{ story.y }}', '{{ story.x }}', '{{ story.w }}']
    factors: ['{{ story.g }}', '{{ story.other }}']
    key: '{{ mean_part }} + (1 | {{ story.g }})'
    mistakes:
      grouping-factor-as-fixed: '{{ mean_part }} + {{ story.g }}'
      slope-for-random-intercept: '{{ mean_part }} + ({{ story.x }} | {{ story.g }})'
      wrong-grouping-column: '{{ mean_part }} + (1 | {{ story.other }})'
      ignored-clustering: '{{ mean_part }}'
    hints:
      - Write the mean first, as for an ordinary regression. Then ask which rows share an offset.
      - In lme4, a random term is `(what varies | the column that makes the groups)`, and `1` stands for the intercept.
  - id: size
    kind: matching
    ask: Count the pieces of the planned model.
    pairs:
      - {prompt: 'Fixed coefficients, with the intercept', option: '{{ 3 if adjusted else 2 }}'}
      - {prompt: Variances that describe the differences between groups, option: '1'}
      - {prompt: Offsets, option: '{{ m }}'}
      - {prompt: Noise terms, option: '{{ m * n }}'}
    extra: ['{{ m - 1 }}', '{{ n }}', '{{ 2 if adjusted else 3 }}']
    mistakes:
      new-offset-each-row: ['{{ 3 if adjusted else 2 }}', '1', '{{ m * n }}', '{{ m * n }}']
    hints:
      - An offset belongs to a {{ story.g }}, and a noise term belongs to a row.
      - The offsets are draws from one distribution, whose mean is 0.
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: This model treats every row as independent. Nothing in it lets the rows of a group share an offset.
solution: |
  The fixed part is `{{ mean_part }}`. Rows of one {{ story.g }} share an offset, and only the level varies, so the random
  part is an intercept for each {{ story.g }}. Any of these will do:

  ```
  lme4         {{ mean_part }} + (1 | {{ story.g }})
  nlme         lme({{ mean_part }}, random = ~ 1 | {{ story.g }}, data = dat)
  Stata        mixed {{ story.y }} {{ story.x }}{{ " " + story.w if adjusted else "" }} || {{ story.g }}:, reml
  statsmodels  smf.mixedlm("{{ mean_part }}", dat, groups="{{ story.g }}")
  ```

  Stata uses ML unless it is given `reml`; the others use REML.

  The model has {{ 3 if adjusted else 2 }} fixed coefficients. Its {{ m }} offsets are described by one variance, $\tau^2$, and
  its {{ m * n }} noise terms by another, $\sigma^2$. Entering `{{ story.g }}` as a fixed factor would instead spend
  {{ m - 1 }} coefficients on these particular {{ story.groups }}, and say nothing about any others.
checks:
  - given: {adjusted: false, story: &trial {y: y, x: x, w: w, g: id, other: site}}
    keys: {model: y ~ x + (1 | id)}
    mistakes:
      model:
        grouping-factor-as-fixed: y ~ x + id
        slope-for-random-intercept: y ~ x + (x | id)
        wrong-grouping-column: y ~ x + (1 | site)
  - {given: {adjusted: false, story: *trial}, keys: {model: 'lme(y ~ x, random = ~ 1 | id, data = dat)'}}
  - {given: {adjusted: false, story: *trial}, keys: {model: 'mixed y x || id:'}}
  - {given: {adjusted: true, story: *trial}, keys: {model: 'smf.mixedlm("y ~ w + x", dat, groups="id")'}}
