id: code-covariance-matrix
title: Build the covariance matrix in code
skills: [A3, A2]
given:
  tau2:   {from: 2.25, to: 12, step: 0.05}
  sigma2: {from: 1.5, to: 8, step: 0.05}
  ids:    {shuffle: [1, 1, 1, 2, 2]}
  story:
    - {group: patient, outcome: 'grip strength, in kg'}
    - {group: cow, outcome: 'daily milk yield, in litres'}
    - {group: pupil, outcome: 'spelling score, in marks'}
let:
  same: '[[1 if p == q else 0 for q in ids] for p in ids]'
  eye: identity(length(ids))
  V: tau2 * same + sigma2 * eye
require:
  - abs(tau2 - sigma2) >= 0.5
text: |
  A study measures each {{ story.group }}'s {{ story.outcome }}, more than once. Its model has a random intercept with variance
  $\tau^2 = {{ tau2 }}$ and independent noise with variance $\sigma^2 = {{ sigma2 }}$. The rows of the data are in the order in
  which they were collected, and the first five belong to {{ story.group }}s {{ ids }}.
parts:
  - id: matrices
    kind: code
    points: 4
    ask: |
      Write a function `implied(group, tau2, sigma2)`. `group` is a vector with the group number of each row (in Python, a numpy
      array), and the other two are the variances. Return a dict (in R, a named list) of two square matrices, with a row and a
      column for each row of the data, in order:

      - `covariance`, the covariance matrix that the model implies;
      - `correlation`, the correlation matrix.

      It must work for any number of rows and groups, in any order.
    function: implied
    arguments: {group: ids, tau2: tau2, sigma2: sigma2}
    vary:
      ids: ['c(3, ids, 3, 7)', 'c(rev(ids) + 4, 2)']
      tau2: [tau2 + 7.5, tau2 / 4]
      sigma2: [sigma2 / 2, sigma2 + 3]
    returns:
      covariance: V
      correlation: cov2cor(V)
    mistakes:
      offset-variance-left-out:
        instead: {V: tau2 * (same - eye) + sigma2 * eye}
        example: |
          import numpy as np
          def implied(group, tau2, sigma2):
              v = tau2 * np.equal.outer(group, group)
              np.fill_diagonal(v, sigma2)
              return {"covariance": v, "correlation": v / sigma2}
      offset-shared-across-groups: {instead: {V: tau2 + sigma2 * eye}}
      rows-thought-independent: {instead: {V: (tau2 + sigma2) * eye}}
      sd-for-covariance: {instead: {V: sqrt(tau2) * (same - eye) + (tau2 + sigma2) * eye}}
      variances-squared-again: {instead: {V: tau2^2 * same + sigma2^2 * eye}}
      correlation-for-covariance: {returns: {covariance: cov2cor(V)}}
      covariance-for-correlation: {returns: {correlation: V}}
    hints:
      - Start with a matrix that has a 1 where two rows are in the same group, and a 0 elsewhere.
      - '`np.equal.outer(group, group)` makes it in Python, and `outer(group, group, "==")` in R. The noise adds to the diagonal only.'
    starter:
      python: |
        import numpy as np


        def implied(group, tau2, sigma2):
            return {"covariance": None, "correlation": None}
    solution:
      python: |
        import numpy as np


        def implied(group, tau2, sigma2):
            covariance = tau2 * np.equal.outer(group, group) + sigma2 * np.eye(len(group))
            return {"covariance": covariance, "correlation": covariance / (tau2 + sigma2)}
      r: |
        implied <- function(group, tau2, sigma2) {
          covariance <- tau2 * outer(group, group, "==") + sigma2 * diag(length(group))
          list(covariance = covariance, correlation = cov2cor(covariance))
        }
mistakes:
  variances-squared-again:
    title: A variance squared again
    feedback: The arguments `tau2` and `sigma2` are variances already, so they need no squaring.
solution: |
  Two rows share $\tau^2$ if they belong to the same {{ story.group }}, and nothing otherwise. The noise adds $\sigma^2$ to the
  diagonal. For your five rows that gives

  $$V = {{ V | 2 }}.$$

  Every row has variance {{ tau2 + sigma2 | 2 }}, so dividing by it gives the correlations: {{ tau2 / (tau2 + sigma2) | 3 }} within
  a {{ story.group }}, and 0 otherwise.

  ```python
  import numpy as np

  def implied(group, tau2, sigma2):
      covariance = tau2 * np.equal.outer(group, group) + sigma2 * np.eye(len(group))
      return {"covariance": covariance, "correlation": covariance / (tau2 + sigma2)}
  ```

  ```r
  implied <- function(group, tau2, sigma2) {
    covariance <- tau2 * outer(group, group, "==") + sigma2 * diag(length(group))
    list(covariance = covariance, correlation = cov2cor(covariance))
  }
  ```
