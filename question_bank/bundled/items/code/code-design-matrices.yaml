id: code-design-matrices
title: Build X and Z in code
skills: [G1, G2]
given:
  beta0: {from: 4, to: 9, step: 0.1}
  beta1: {from: 0.3, to: 0.9, step: 0.05}
  beta2: {from: 0.5, to: 2.5, step: 0.1}
  m: [3, 4]
data:
  seedlings:
    formula: height ~ light + soil + (1 | tray)
    groups: {tray: m}
    rows: {from: 2, to: 3}
    columns:
      light: {from: 4, to: 14, decimals: 0}
      soil: {levels: [loam, peat]}
    fixed: [beta0, beta1, beta2]
    random: {tray: 1}
    residual_variance: 0.5
    decimals: 1
let:
  beta: '[beta0, beta1, beta2]'
  rows: length(seedlings.light)
  first: ones(rows)
  top_only: c(1, zeros(rows - 1))
  peat: ifelse(seedlings.soil == "peat", 1, 0)
  X: cbind(first, seedlings.light, peat)
  Z: '[[1 if own == tray else 0 for tray in unique(seedlings.tray)] for own in seedlings.tray]'
require:
  - beta1 != beta2
tables:
  all_rows: {data: seedlings}
text: |
  A pilot study grows seedlings in trays. Each seedling has its own hours of `light` a day and its own pot of `soil`, which is
  `loam` or `peat`. Its `height` is measured in cm.

  {{ all_rows }}

  The model is `height ~ light + soil + (1 | tray)`, or $y = X\beta + Zb + e$. The coefficients are the intercept,
  $\beta_0 = {{ beta0 }}$, the slope for light, $\beta_1 = {{ beta1 }}$, and peat minus loam, $\beta_2 = {{ beta2 }}$.
parts:
  - id: design
    kind: code
    points: 4
    ask: |
      Write a function `design(data, beta)`, where `beta` is the vector $(\beta_0, \beta_1, \beta_2)$. Keeping the rows in the
      order of the data, return a dict (in R, a named list) of:

      - `X`, the design matrix of the fixed effects, with `loam` as the reference;
      - `Z`, the design matrix of the random intercepts;
      - `eta`, the vector $X\beta$.

      The columns of a matrix may come in any order. There is nothing to fit.
    function: design
    arguments: {data: seedlings, beta: beta}
    vary:
      beta: [beta + 0.7, beta * 2]
    returns:
      X: {key: X, up_to: column-order}
      Z: {key: Z, up_to: column-order}
      eta: X @ beta
    mistakes:
      intercept-in-first-row:
        instead: {first: top_only}
        example: |
          import numpy as np
          def design(data, beta):
              X = np.column_stack([np.arange(len(data)) == 0, data.light, data.soil == "peat"])
              return {"X": X, "Z": None, "eta": X @ beta}
      zeros-for-ones: {returns: {X: 'cbind(zeros(rows), seedlings.light, peat)'}}
      intercept-left-out:
        returns: {X: 'cbind(seedlings.light, peat)', eta: 'beta[2] * seedlings.light + beta[3] * peat'}
      reference-level-swapped: {instead: {peat: 1 - peat}}
      columns-out-of-step: {returns: {eta: 'X @ beta[[1, 3, 2]]'}}
      reference-group-in-z: {returns: {Z: 'cbind(ones(rows), t(t(Z)[seq(2, m)]))'}}
      new-offset-each-row: {returns: {Z: identity(rows)}}
    hints:
      - $X$ has a column for each coefficient, and $Z$ has one for each tray.
      - Join columns with `np.column_stack` or `cbind`. For $Z$, look at `pd.get_dummies` or `model.matrix(~ 0 + factor(tray), data)`.
      - The matrix product is `X @ beta` in Python and `X %*% beta` in R. The columns must be in the order of `beta`.
    starter:
      python: |
        import numpy as np
        import pandas as pd


        def design(data, beta):
            # data is a pandas DataFrame with the columns tray, light, soil and height.
            return {"X": None, "Z": None, "eta": None}
    solution:
      python: |
        import numpy as np
        import pandas as pd


        def design(data, beta):
            X = np.column_stack([np.ones(len(data)), data["light"], data["soil"] == "peat"])
            Z = pd.get_dummies(data["tray"], dtype=float)
            return {"X": X, "Z": Z, "eta": X @ beta}
      r: |
        design <- function(data, beta) {
          X <- model.matrix(~ light + soil, data)
          Z <- model.matrix(~ 0 + factor(tray), data)
          list(X = X, Z = Z, eta = X %*% beta)
        }
mistakes:
  reference-level-swapped:
    title: The other level taken as the reference
    feedback: Your indicator marks the loam rows. The reference level is the one that gets a 0.
  columns-out-of-step:
    title: Columns of X not in the order of β
    feedback: >
      You multiplied the soil column by the slope for light, and the other way round. Check the order of your columns: patsy puts
      factors before numeric columns, whatever the formula says.
solution: |
  $X$ has a column of ones, the hours of light, and an indicator of peat. $Z$ has an indicator for each tray.

  $$X = {{ X }}, \qquad Z = {{ Z }}.$$

  The column of ones adds $\beta_0 = {{ beta0 }}$ to every row, and $X\beta$ is {{ X @ beta | 2 }}.

  ```python
  import numpy as np
  import pandas as pd

  def design(data, beta):
      X = np.column_stack([np.ones(len(data)), data["light"], data["soil"] == "peat"])
      Z = pd.get_dummies(data["tray"], dtype=float)
      return {"X": X, "Z": Z, "eta": X @ beta}
  ```

  ```r
  design <- function(data, beta) {
    X <- model.matrix(~ light + soil, data)
    Z <- model.matrix(~ 0 + factor(tray), data)
    list(X = X, Z = Z, eta = X %*% beta)
  }
  ```
