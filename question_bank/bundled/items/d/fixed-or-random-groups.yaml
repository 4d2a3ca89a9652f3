id: fixed-or-random-groups
title: Should the groups be fixed or random?
skills: [D5, A6]
given:
  m:    {from: 12, to: 45}
  n:    {from: 4, to: 12}
  case: [new, level, few, confounded]
  story:
    - {group: school, groups: schools, members: pupils, y: score, x: homework, about: 'test `score` to weekly hours of `homework`',
       trait: whether it is rural, confounder: 'better-funded schools both set more homework and score higher for other reasons'}
    - {group: clinic, groups: clinics, members: patients, y: mobility, x: sessions, about: '`mobility` to the number of physiotherapy `sessions`',
       trait: whether it has a pool, confounder: 'clinics with frailer patients both give more sessions and record lower mobility'}
    - {group: farm, groups: farms, members: cows, y: milk, x: feed, about: 'daily `milk` to the amount of concentrate `feed`',
       trait: whether it is organic, confounder: 'farms with better pasture both give less concentrate and get more milk'}
let:
  N: m * n
text: |
  A study relates {{ story.about }}, for {{ n }} {{ story.members }} from each of {{ m }} {{ story.groups }}. The predictor varies within every
  {{ story.group }}, and the column `{{ story.group }}` holds the names of the {{ story.groups }}. Each {{ story.group }} is to have a level of its own, with one slope
  for all. That can be done with fixed effects (dummy variables) or with a random intercept.
parts:
  - id: dummies
    kind: number
    ask: In a model that has an intercept, how many dummy variables do fixed effects for the {{ story.groups }} need?
    key: m - 1
    mistakes:
      dummy-for-every-group: m
    hints:
      - The intercept already gives one {{ story.group }} its level.
  - id: residual
    kind: number
    ask: How many residual degrees of freedom does that model have?
    key: N - dummies - 2
    mistakes:
      groups-cost-no-degrees-of-freedom: N - 2
    hints:
      - Take one from the number of rows for each coefficient. Remember the intercept and the slope.
  - id: model
    kind: model
    ask: Write the other model, in which the {{ story.groups }} are random.
    numeric: ['{{ story.y }}', '{{ story.x }}']
    factors: ['{{ story.group }}']
    key: '{{ story.y }} ~ {{ story.x }} + (1 | {{ story.group }})'
    mistakes:
      grouping-factor-as-fixed: '{{ story.y }} ~ {{ story.x }} + {{ story.group }}'
      slope-for-random-intercept: '{{ story.y }} ~ {{ story.x }} + ({{ story.x }} | {{ story.group }})'
      ignored-clustering: '{{ story.y }} ~ {{ story.x }}'
    hints:
      - One variance takes the place of all the dummies.
  - id: pooling
    kind: matching
    ask: Match each way of handling the {{ story.groups }} with the level that it gives to one {{ story.group }}.
    pairs:
      - {prompt: Fixed effects, option: 'Its own data decide its level (no pooling)'}
      - {prompt: A random intercept, option: 'Its level is pulled towards the overall level (partial pooling)'}
      - {prompt: 'No term for {{ story.group }}', option: 'It gets the same level as all the others (complete pooling)'}
    extra: ['Its level is pushed away from the overall level']
    hints:
      - Think of the weight $\lambda$ on a group's own data as being 1, 0, or something between.
  - id: choose
    kind: choice
    ask: >
      {{ if case == "new" }}The {{ story.groups }} are a random sample, and you want a range for the level of a {{ story.group }} that was not in the study.
      {{ elif case == "level" }}You also want the effect of a feature of a whole {{ story.group }}: {{ story.trait }}.
      {{ elif case == "few" }}A follow-up study has only three {{ story.groups }}, chosen on purpose, with plenty of {{ story.members }} in each. Only those three are of interest.
      {{ else }}You want only the slope within {{ story.groups }}, and you suspect that {{ story.confounder }}.{{ end }}
      Which of the two models suits this, and why?
    options:
      - text: Random, because it describes the population that the {{ story.groups }} came from.
        when: case != "level"
        right: case == "new"
        mistake: random-groups-always-better
      - text: Random, because dummies would leave no variation between {{ story.groups }} for another predictor to explain.
        right: case == "level"
        feedback: That matters for a predictor that is constant within each group. Is there one here?
      - text: Fixed, because there are too few {{ story.groups }} to estimate a variance well.
        right: case == "few"
        when: case != "confounded"
        feedback: That is the trouble with a handful of groups. How many are there here, and could dummies answer the question?
      - text: Fixed, because a random intercept assumes that the offsets are unrelated to the predictor.
        right: case == "confounded"
        when: case in ["confounded", "new"]
        feedback: It does assume that, but nothing here puts it in doubt. Could dummies answer the question?
      - text: Fixed, because its results carry over to other {{ story.groups }}.
        mistake: fixed-groups-generalise
      - text: Random, because a model with fewer parameters is always better.
        mistake: random-groups-always-better
    hints:
      - Dummies assume nothing about the offsets, but they absorb every difference between the groups and describe no others.
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: This model treats every row as independent. Nothing in it lets the rows of a group share an offset.
solution: |
  One {{ story.group }} is the reference, so there are ${{ m }} - 1 = {{ dummies }}$ dummies. With the intercept and the slope that makes {{ m + 1 }}
  coefficients, and leaves ${{ N }} - {{ m + 1 }} = {{ residual }}$ residual degrees of freedom. The model
  `{{ story.y }} ~ {{ story.x }} + (1 | {{ story.group }})` replaces the dummies with one variance.

  Dummies do not pool at all, and leaving the {{ story.groups }} out pools them completely. A random intercept pools them partly.

  {{ if case == "new" }}To say anything about a new {{ story.group }} you need the distribution of the offsets, which only the **random** model has.
  {{ elif case == "level" }}A feature of a whole {{ story.group }} is a linear combination of the intercept and the dummies, so its effect cannot be
  separated from theirs. The **random** model can estimate it.
  {{ elif case == "few" }}Three groups give a very poor estimate of a variance, and there is no wider population to describe. Use **fixed** effects.
  {{ else }}Offsets that are correlated with the predictor bias the random model's slope, which mixes comparisons within and between
  {{ story.groups }}. **Fixed** effects use only those within. Adding each {{ story.group }}'s mean of `{{ story.x }}` to the random model would also repair it.{{ end }}
checks:
  - given: {m: 8, n: 12, case: confounded}
    keys: {dummies: 7, residual: 87, choose: unrelated to the predictor}
