id: cell-means-interaction
title: Does the mean need an interaction?
skills: [A7]
given:
  base:   {from: 42, to: 62, count: 4, distinct: true}
  gains:  {from: 2, to: 11, count: 4, distinct: true}
  varies: [true, false]
  story:
    - {y: score, g: patient, groups: patients, sites: hospitals, outcome: mobility score, unit: points, treatment: a new exercise programme}
    - {y: score, g: pupil, groups: pupils, sites: schools, outcome: reading score, unit: marks, treatment: extra tutoring}
    - {y: height, g: plant, groups: plants, sites: nurseries, outcome: shoot height, unit: cm, treatment: a new compost}
let:
  treated: base + (gains if varies else rep(gains[1], 4))
tables:
  cells:
    columns: {Site: '["A", "B", "C", "D"]', Control: base, Treated: treated}
text: |
  A trial of {{ story.treatment }} runs at four {{ story.sites }}, which are the only sites of interest. At each, {{ story.groups }}
  are randomised to a control or a treated `group`, and each {{ story.g }} is measured several times. The table gives the mean
  {{ story.outcome }}, in {{ story.unit }}. The trial is so large that you may treat these means as exact.

  {{ cells }}
parts:
  - id: differences
    kind: matrix
    ask: Work out treated minus control at each site, from A to D.
    row_labels: [Site A, Site B, Site C, Site D]
    key: treated - base
    mistakes:
      arms-swapped: base - treated
    hints:
      - Subtract within each row of the table.
  - id: advice
    kind: choice
    ask: >
      A colleague says, "Drop the site × group interaction. The random intercept for each {{ story.g }} accounts for it."
      What is the best reply?
    options:
      - text: Keep it. The effect of treatment differs between sites, and a random intercept cannot make up for a wrong mean.
        right: varies
        feedback: Look again at your four differences. What would they look like with no interaction?
      - text: It can go, but only because the effect of treatment is the same at every site. The random intercept is beside the point.
        right: not varies
        feedback: Look again at your four differences. What would they look like with no interaction?
      - text: It can go, because the random intercept absorbs any differences in the effect of treatment.
        mistake: random-intercept-for-interaction
      - text: Keep it, because the sites have different control means.
        mistake: levels-for-differences
    hints:
      - With no interaction, a site's two means can be high or low, but the gap between them is the same everywhere.
      - Offsets average 0 in every cell of the table. Can they change a cell's mean?
  - id: model
    kind: model
    ask: >
      Write the simplest model that reproduces all eight means and lets the measurements of one {{ story.g }} be correlated.
      The columns are `{{ story.y }}`, `site`, `group` and `id`, which is different for every {{ story.g }}.
    numeric: ['{{ story.y }}']
    factors: [site, group, id]
    values: {site: '["A", "B", "C", "D"]', group: '["control", "treated"]'}
    nested: {id: [site, group]}
    key: '{{ story.y }} ~ site {{ "*" if varies else "+" }} group + (1 | id)'
    mistakes:
      interaction-left-out: {value: '{{ story.y }} ~ site + group + (1 | id)', when: varies}
      levels-for-differences:
        value: '{{ story.y }} ~ site * group + (1 | id)'
        when: not varies
        credit: 0.5
        feedback: This does reproduce the means, but it is not the simplest model that does. Which of its coefficients would be 0?
      ignored-clustering: '{{ story.y }} ~ site {{ "*" if varies else "+" }} group'
      wrong-grouping-column: '{{ story.y }} ~ site {{ "*" if varies else "+" }} group + (1 | site)'
    hints:
      - The fixed part must give the table. The random part must say which rows share an offset.
      - In R, `a + b` gives main effects, and `a * b` adds their interaction.
  - id: why
    kind: essay
    points: 2
    max_words: 100
    ask: In general, why can a random intercept for each {{ story.g }} not stand in for a term that is missing from the mean?
    answer: >
      The offsets are assumed to have mean 0 in every site and group, so they add nothing to any cell's mean: those come
      from the fixed part alone. If a term is missing, the model's means are wrong. The fitted offsets may soak up the
      misfit, but that inflates their variance and hides the pattern, while the model still reports one effect for all sites.
    rubric:
      - Says that the offsets average 0, so that only the fixed part sets the cell means
      - Gives a consequence, such as a wrong effect at some sites or an inflated variance of the offsets
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: This model treats every row as independent. Nothing in it lets the rows of a group share an offset.
  arms-swapped:
    title: Difference taken the wrong way round
    feedback: The sign is reversed. Check which one the question subtracts from which.
solution: |
  Treated minus control is {{ differences[1] }} at site A, {{ differences[2] }} at B, {{ differences[3] }} at C and
  {{ differences[4] }} at D.

  {{ if varies }}
  These are unequal, so the effect of treatment depends on the site, and the interaction must stay:
  `{{ story.y }} ~ site * group + (1 | id)`. Without it the model would report one effect for all four sites.
  {{ else }}
  These are equal, so main effects reproduce the table: `{{ story.y }} ~ site + group + (1 | id)`. The sites differ
  in level, which the main effect of site allows for.
  {{ end }}

  Your colleague's reason would be wrong whatever the table showed. The offsets average 0 in every cell, so they describe how
  {{ story.groups }} vary around the means, and cannot change the means themselves.

  In a smaller trial the differences would vary by chance, and you would judge them against their standard errors.
checks:
  - given: {base: [50, 47, 55, 52], gains: [6, 8, 3, 5], varies: true}
    keys: {differences: [6, 8, 3, 5], advice: Keep it. The effect}
    mistakes: {advice: {random-intercept-for-interaction: absorbs}}
  - {given: {gains: [6, 8, 3, 5], varies: false}, keys: {differences: [6, 6, 6, 6], advice: only because}}
