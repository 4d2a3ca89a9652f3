id: intercept-only-model
title: A model with nothing but an intercept
skills: [G4, G1]
given:
  beta0: {from: 0.2, to: 2.4, step: 0.01, without: [1]}
  xs: {from: 2, to: 9, count: 3, distinct: true}
  story:
    - {link: identity, model: linear model with the identity link, rows: lambs, row: lamb, outcome: 'the weight gained in a week, in kg', mean: mean gain, x: age_weeks}
    - {link: log, model: Poisson model with a log link, rows: ponds, row: pond, outcome: the number of newts caught, mean: expected count, x: depth_m}
    - {link: logit, model: binomial model with a logit link, rows: patients, row: patient, outcome: whether a wound heals within a month, mean: probability of healing, x: width_cm}
let:
  x: sort(xs)
  top_only: '[1, 0, 0]'
text: |
  A study of {{ story.rows }} records {{ story.outcome }}. It also has a column `{{ story.x }}`, which for the first three
  {{ story.rows }} is {{ x[1] }}, {{ x[2] }} and {{ x[3] }}.

  As a baseline, the analyst fits a {{ story.model }} and no random effects, using the formula `y ~ 1`. Its one
  coefficient is $\beta_0 = {{ beta0 }}$.
parts:
  - id: design
    kind: matrix
    ask: Write this model's design matrix $X$ for those three {{ story.rows }}.
    key: ones(3, 1)
    any_columns: true
    mistakes:
      intercept-in-first-row: top_only
      zeros-for-ones: zeros(3)
      mean-follows-unused-column: cbind(ones(3), x)
    hints:
      - $X$ has a row for each {{ story.row }} and a column for each coefficient.
  - id: eta
    kind: matrix
    ask: Compute the linear predictors, $\eta = X\beta$.
    key: beta0 * ones(3)
    decimals: 2
    mistakes:
      intercept-in-first-row: beta0 * top_only
      intercept-left-out: zeros(3)
      mean-follows-unused-column: beta0 * x
    hints:
      - Multiply each row of $X$ by $\beta_0$.
  - id: third
    kind: number
    ask: What is the model's {{ story.mean }} for the third {{ story.row }}?
    key: exp(eta[3]) if story.link == "log" else expit(eta[3]) if story.link == "logit" else eta[3]
    decimals: 3
    mistakes:
      link-not-undone: {value: 'eta[3]', when: story.link != "identity"}
      odds-for-probability: {value: 'exp(eta[3])', when: story.link == "logit"}
      intercept-in-first-row: 1 if story.link == "log" else 0.5 if story.link == "logit" else 0
    hints:
      - This model has the {{ story.link }} link. How does that turn a linear predictor into a mean?
  - id: claims
    kind: choice
    several: true
    ask: Which of these does the model say?
    options:
      - {text: 'Every {{ story.row }} has the same {{ story.mean }}.', right: true}
      - text: The {{ story.mean }} is $\beta_0$ itself.
        right: story.link == "identity"
        mistake: link-not-undone
      - {text: 'Every {{ story.row }} has the same observed outcome.', mistake: equal-means-as-equal-data}
      - {text: 'The {{ story.mean }} rises with `{{ story.x }}`.', mistake: mean-follows-unused-column}
      - {text: 'The intercept describes the first {{ story.row }} only.', mistake: intercept-in-first-row}
    hints:
      - Rows of $X$ that are the same must give the same mean.
solution: |
  The `1` in the formula is a column of ones, and $X$ has no other:

  $$\eta = {{ ones(3) | column }} \times {{ beta0 }} = {{ eta | 2 | column }}.$$

  {{ if story.link == "log" }}
  Undoing the log link gives an expected count of $e^{ {{ beta0 }} } = {{ third | 3 }}$
  {{ elif story.link == "logit" }}
  Undoing the logit link gives a probability of $1 / (1 + e^{ {{ -beta0 | 2 }} }) = {{ third | 3 }}$
  {{ else }}
  With the identity link the mean is the linear predictor, {{ beta0 }} kg,
  {{ end }}
  for every {{ story.row }}. `{{ story.x }}` is in the data but not in $X$, so it plays no part. The outcomes still differ from one
  {{ story.row }} to the next: it is only their means that are equal.
checks:
  - given: {beta0: 0.6}
    keys: {design: [1, 1, 1], eta: [0.6, 0.6, 0.6]}
    mistakes: {eta: {intercept-in-first-row: [0.6, 0, 0], intercept-left-out: [0, 0, 0]}}
