id: gauss-markov-conditions
title: When is least squares the best you can do?
skills: [C7]
given:
  fault: [clusters, spread, curve, columns]
  left_out: {from: 1, to: 3}
  m:     {from: 5, to: 9}
  n:     {from: 4, to: 7}
  p:     {from: 3, to: 5}
  rss:   {from: 180, to: 900}
  story:
    - {groups: trays, group: tray, members: seedlings, outcome: height, unit: mm, x: fertiliser dose, other_units: 'in grams and again in milligrams'}
    - {groups: batches, group: batch, members: ceramic tiles, outcome: breaking strength, unit: MPa, x: firing time, other_units: 'in hours and again in minutes'}
    - {groups: classes, group: class, members: pupils, outcome: test score, unit: marks, x: revision time, other_units: 'in hours and again in minutes'}
let:
  N: m * n
text: |
  A researcher regresses the {{ story.outcome }} of {{ story.members }}, in {{ story.unit }}, on {{ story.x }} and other predictors. The model is
  $y = X\beta + e$. The Gauss-Markov theorem says when ordinary least squares (OLS) has the smallest variance of all linear
  unbiased estimators of $\beta$.
parts:
  - id: conditions
    kind: choice
    several: true
    ask: Which of these does the theorem require? The list need not hold all of its conditions.
    options:
      - {text: 'The errors have mean zero, whatever the values of the predictors.', right: true, when: left_out != 1}
      - {text: The errors all have the same variance., right: true, when: left_out != 2}
      - {text: The errors of different rows are uncorrelated., right: true}
      - {text: No column of $X$ is a linear combination of the others., right: true, when: left_out != 3}
      - {text: The errors are normally distributed., mistake: normality-as-gauss-markov}
      - text: The predictors are uncorrelated with each other.
        when: left_out != 1
        feedback: Correlated predictors make the coefficients less precise, but OLS is still the best linear unbiased estimator.
      - text: The sample is large.
        when: left_out != 2
        feedback: The theorem is exact, and holds for small samples too.
    hints:
      - One condition lets $\beta$ be estimated at all, and one makes the estimate unbiased. The others describe the covariance matrix of $e$.
  - id: broken
    kind: choice
    ask: >
      Suppose that the only trouble is this:
      {{ if fault == "clusters" }}the {{ story.members }} of one {{ story.group }} share a random offset, which is unrelated to the predictors.
      {{ elif fault == "spread" }}the {{ story.members }} are independent, but their scatter around the line widens as {{ story.x }} increases.
      {{ elif fault == "curve" }}mean {{ story.outcome }} levels off as {{ story.x }} increases, but the model has a straight line.
      {{ else }}the predictors include {{ story.x }} twice, {{ story.other_units }}.{{ end }}
      Which condition fails?
    options:
      - text: Uncorrelated errors
        right: fault == "clusters"
        feedback: This fails when rows share a random part. Does anything here tie one row's error to another's?
      - {text: Equal variances, when: fault == "clusters", mistake: clustering-as-unequal-variance}
      - text: Equal variances
        when: fault != "clusters"
        right: fault == "spread"
        feedback: This fails when some rows are noisier than others. Is that what is described?
      - text: Errors with mean zero at all values of the predictors
        right: fault == "curve"
        feedback: This fails when the model's mean is systematically too high or too low somewhere. Is it?
      - text: Linearly independent columns of $X$
        right: fault == "columns"
        feedback: This condition is about the predictors alone. Does one of them repeat the others?
      - {text: Normal errors, mistake: normality-as-gauss-markov}
      - {text: A large sample, feedback: Would more rows make this trouble go away?}
    hints:
      - Is the trouble in $X$, in the mean of the errors, on the diagonal of their covariance matrix, or off it?
  - id: reml
    kind: number
    ask: >
      In another experiment, with {{ m }} {{ story.groups }} of {{ n }} {{ story.members }}, OLS estimates {{ p }} coefficients (counting the intercept) and
      leaves a residual sum of squares of {{ rss }}. The researcher adds a random intercept for {{ story.group }} and fits by REML, which
      gives $\hat\tau^2 = 0$. What residual variance does it report?
    key: rss / (N - p)
    decimals: 2
    mistakes:
      reml-thought-unlike-ols: rss / N
    hints:
      - Put $\tau^2 = 0$ into the covariance matrix of the rows. Which familiar model is left?
      - REML allows for the coefficients that were estimated, through the degrees of freedom.
  - id: ml
    kind: number
    ask: A fit by ML also gives $\hat\tau^2 = 0$. What residual variance does that report?
    key: rss / N
    also: [reml * (N - p) / N]
    decimals: 2
    mistakes:
      reml-for-ml: rss / (N - p)
    hints:
      - The fitted values, and so the sum of squares, are the same. Only the divisor differs.
solution: |
  The theorem needs linearly independent columns of $X$, and errors that have mean zero, have equal variances and are
  uncorrelated. It does not need normality.

  {{ if fault == "clusters" }}A shared offset gives two rows of one {{ story.group }} the covariance $\tau^2$, so the errors are correlated. Their
  mean is still zero and their variances are still equal. OLS stays unbiased, but its usual standard errors are wrong, and it
  need not be the most precise estimator.
  {{ else }}{{ if fault == "spread" }}Scatter that widens breaks the condition of equal variances.
  {{ elif fault == "curve" }}A straight line through a curve is too high in some places and too low in others, so the errors do not have mean zero everywhere.
  {{ else }}One column is a multiple of another, so the columns of $X$ are dependent, and their two coefficients cannot be told apart.{{ end }}
  Clustering breaks a different condition: a shared offset makes the errors correlated.{{ end }}

  With $\tau^2 = 0$ the covariance matrix is $\sigma^2 I$, and the mixed model is the ordinary regression. REML then gives exactly
  the OLS residual variance, ${{ rss }} / ({{ N }} - {{ p }}) = {{ reml | 2 }}$. ML gives ${{ rss }} / {{ N }} = {{ ml | 2 }}$, which is smaller by
  the factor $(N - p)/N$.
checks:
  - given: {fault: clusters, m: 6, n: 4, p: 4, rss: 240}
    keys: {broken: Uncorrelated, reml: 12, ml: 10}
