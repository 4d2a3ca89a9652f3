id: design-matrices-by-hand
title: Write X and Z for a small data set
skills: [G1]
given:
  order_of: {shuffle: [1, 1, 2, 2, 3]}
  owners: [[1, 1, 1, 2, 2], [1, 1, 2, 2, 2], [1, 2, 1, 2, 1], [1, 2, 2, 1, 2], [1, 1, 2, 2, 1], [1, 2, 1, 1, 2]]
  beta0: {from: 20, to: 40, step: 0.5}
  shifts: {from: -4, to: 6, step: 0.5, without: [0], count: 2, distinct: true}
  b: {from: -3, to: 3, step: 0.1, without: [0], count: 2, distinct: true}
  story:
    - {group: patient, Group: Patient, factor: drug, Factor: Drug, outcome: 'pain score, in points'}
    - {group: cow, Group: Cow, factor: feed, Factor: Feed, outcome: 'daily milk yield, in litres'}
    - {group: batch, Group: Batch, factor: coating, Factor: Coating, outcome: 'time to rust, in days'}
let:
  levels: '["A", "B", "C"]'
  is_a: ifelse(order_of == 1, 1, 0)
  is_b: ifelse(order_of == 2, 1, 0)
  is_c: ifelse(order_of == 3, 1, 0)
  X: cbind(ones(5), is_b, is_c)
  Z: cbind(2 - owners, owners - 1)
  top_only: '[1, 0, 0, 0, 0]'
  from_factor: shifts[1] * is_b + shifts[2] * is_c
require:
  # With C first, a 1 in the first row only would be C's own indicator, and two mistakes could not be told apart.
  - order_of[1] != 3
tables:
  rows:
    columns: {Row: 'seq(1, 5)', Group: owners, Level: 'levels[order_of]'}
    headings: [Row, '{{ story.Group }}', '{{ story.Factor }}']
text: |
  These five rows come from a study of {{ story.outcome }}. The model is $y = X\beta + Zb + e$. Its fixed part has an
  intercept and the factor *{{ story.factor }}*, and its random part has an intercept for each {{ story.group }}.

  {{ rows }}
parts:
  - id: fixed
    kind: matrix
    ask: Write $X$, with its rows in the order of the table. Use any coding of the factor that leaves no column redundant.
    key: X
    up_to: coding
    any_columns: true
    mistakes:
      intercept-in-first-row: cbind(top_only, is_b, is_c)
      intercept-left-out: cbind(is_b, is_c)
      zeros-for-ones: cbind(zeros(5), is_b, is_c)
      factor-coded-as-number: cbind(ones(5), order_of)
      indicator-for-every-level: cbind(ones(5), is_a, is_b, is_c)
    hints:
      - $X$ has a column for each coefficient. How many coefficients does it take to give three levels a mean each?
      - Start with the column for the intercept. Then take A as the reference, and add a column of 0s and 1s for each other level.
  - id: random
    kind: matrix
    ask: Write $Z$ for these rows.
    key: Z
    up_to: column-order
    any_columns: true
    mistakes:
      group-labels-for-indicators: owners
      new-offset-each-row: identity(5)
      offset-in-first-row-of-group: cbind(top_only, ifelse(seq(1, 5) == which(owners == 2)[1], 1, 0))
      reference-group-in-z: cbind(ones(5), owners - 1)
    hints:
      - $Z$ has a column for each offset in $b$.
      - Row $i$ of $Z$, multiplied by $(b_1, b_2)$, must pick out the offset of that row's {{ story.group }}.
  - id: eta
    kind: matrix
    ask: >
      With A as the reference, the intercept is ${{ beta0 }}$, the coefficient of B is ${{ shifts[1] | 1 }}$ and that of C is
      ${{ shifts[2] | 1 }}$. Compute $X\beta$.
    row_labels: [Row 1, Row 2, Row 3, Row 4, Row 5]
    key: beta0 + from_factor
    decimals: 1
    mistakes:
      intercept-in-first-row: beta0 * top_only + from_factor
      intercept-left-out: from_factor
      intercept-for-reference-only: beta0 * is_a + from_factor
    hints:
      - Multiply each row of $X$ by $\beta$. A coefficient of a level is its difference from the reference.
  - id: conditional
    kind: matrix
    ask: The offsets are $b_1 = {{ b[1] | 1 }}$ and $b_2 = {{ b[2] | 1 }}$. Compute the conditional means, $X\beta + Zb$.
    row_labels: [Row 1, Row 2, Row 3, Row 4, Row 5]
    key: eta + b[owners]
    decimals: 1
    mistakes:
      offset-left-out: eta
    hints:
      - $Zb$ hands each row the offset of its own {{ story.group }}.
mistakes:
  intercept-for-reference-only:
    title: Intercept given to the reference level only
    feedback: The other levels get the intercept too. Their coefficients are differences from the reference, not means.
solution: |
  With A as the reference, $X$ has a column of ones and an indicator each for B and C. $Z$ has an indicator for each
  {{ story.group }}, and no reference:

  $$X = {{ X }}, \qquad Z = {{ Z }}.$$

  Another reference level, or sum-to-zero coding, gives another $X$ for the same model. The column of ones adds the
  intercept to every row:

  $$X\beta = X {{ c(beta0, shifts) | 1 | column }} = {{ eta | 1 | column }}.$$

  Then each row gets the offset of its {{ story.group }}:

  $$X\beta + Zb = {{ eta | 1 | column }} + {{ b[owners] | 1 | column }} = {{ conditional | 1 | column }}.$$
checks:
  - given: &small {order_of: [1, 2, 3, 1, 2], owners: [1, 1, 1, 2, 2], beta0: 30, shifts: [2, -1.5], b: [0.4, -1]}
    keys:
      fixed: [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0], [1, 1, 0]]
      random: [[1, 0], [1, 0], [1, 0], [0, 1], [0, 1]]
      eta: [30, 32, 28.5, 30, 32]
      conditional: [30.4, 32.4, 28.9, 29, 31]
  - given: *small
    keys: {fixed: [[1, 1, 0], [1, 0, 1], [1, -1, -1], [1, 1, 0], [1, 0, 1]]}
