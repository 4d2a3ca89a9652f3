id: code-logistic-groups
title: From logistic coefficients to probabilities, in code
skills: [F7, F4]
given:
  beta0: {from: -2.4, to: -1.4, step: 0.01}
  beta1: {from: 0.02, to: 0.05, step: 0.001}
  tau2:  {from: 0.4, to: 0.8, step: 0.01}
  age:   {from: 48, to: 80, without: [65]}
let:
  beta: c(beta0, beta1)
  eta: beta[1] + beta[2] * (age - 65)
  step: sqrt(tau2)
  z: seq(-6, 6, 0.25)
  average: sum(expit(eta + step * z) * dnorm(z)) / sum(dnorm(z))
text: |
  An audit of many hospitals models the probability $p$ that a patient is readmitted within a month. Its fitted model is

  $$\operatorname{logit} p = \beta_0 + \beta_1(\text{age} - 65) + b, \qquad b \sim N(0, \tau^2),$$

  with age in years and one $b$ for each hospital. The estimates are $\beta_0 = {{ beta0 }}$, $\beta_1 = {{ beta1 }}$ and
  $\tau^2 = {{ tau2 }}$. The report will describe a patient aged {{ age }}.
parts:
  - id: risks
    kind: code
    points: 4
    ask: |
      Write a function `readmission(beta, tau2, age)`, where `beta` is the vector $(\beta_0, \beta_1)$. It must work for other
      estimates and ages too. Return a dict (in R, a named list) of these, unrounded:

      - `odds_ratio`, for a patient ten years older than another at the same hospital;
      - `risks`, the three probabilities at that `age` in a hospital whose $b$ is one standard deviation below 0, is 0, and is one
        standard deviation above 0;
      - `average`, the probability at that age averaged over the distribution of hospitals, to within 0.003. Integrate
        numerically, or simulate a million hospitals.
    function: readmission
    arguments: {beta: beta, tau2: tau2, age: age}
    vary:
      beta: ['c(beta0 + 0.5, beta1 / 2)', 'c(-beta0, -beta1)']
      tau2: [tau2 + 1.5, tau2 + 0.8]
      age: [age + 6.5, age - 7.5]
    returns:
      odds_ratio: exp(10 * beta[2])
      risks: {key: 'expit(eta + step * c(-1, 0, 1))', weight: 2}
      average: {key: average, tolerance: {absolute: 0.003}}
    mistakes:
      coefficient-as-ratio: {returns: {odds_ratio: '10 * beta[2]'}}
      ratio-for-one-unit:
        - returns: {odds_ratio: 'exp(beta[2])'}
        - returns: {odds_ratio: '10 * exp(beta[2])'}
      intercept-read-at-zero: {instead: {eta: 'beta[1] + beta[2] * age'}}
      shift-added-to-probability: {returns: {risks: 'expit(eta) + step * c(-1, 0, 1)'}}
      odds-for-probability: {returns: {risks: 'exp(eta + step * c(-1, 0, 1))'}}
      conditional-as-marginal: {returns: {average: expit(eta)}}
      variance-for-sd:
        instead: {step: tau2}
        example: |
          import numpy as np
          def readmission(beta, tau2, age):
              def risk(z): return 1 / (1 + np.exp(-(beta[0] + beta[1] * (age - 65) + tau2 * z)))
              average = risk(np.random.normal(size=10**6)).mean()
              return {"odds_ratio": np.exp(10 * beta[1]), "risks": risk(np.array([-1, 0, 1])), "average": average}
    hints:
      - Work on the log-odds scale for as long as you can. `scipy.special.expit` in Python, and `plogis` in R, undo the link.
      - For the average, find the probability for each of many values of $b$, and only then take their mean.
    starter:
      python: |
        import numpy as np


        def readmission(beta, tau2, age):
            return {"odds_ratio": None, "risks": None, "average": None}
      r: |
        readmission <- function(beta, tau2, age) {
          list(odds_ratio = NA, risks = NA, average = NA)
        }
    solution:
      python: |
        import numpy as np
        from scipy.special import expit


        def readmission(beta, tau2, age):
            eta, tau = beta[0] + beta[1] * (age - 65), np.sqrt(tau2)
            return {
                "odds_ratio": np.exp(10 * beta[1]),
                "risks": expit(eta + tau * np.array([-1, 0, 1])),
                "average": expit(np.random.default_rng().normal(eta, tau, 10**6)).mean(),
            }
      r: |
        readmission <- function(beta, tau2, age) {
          eta <- beta[1] + beta[2] * (age - 65)
          tau <- sqrt(tau2)
          list(
            odds_ratio = exp(10 * beta[2]),
            risks = plogis(eta + tau * c(-1, 0, 1)),
            average = integrate(function(z) plogis(eta + tau * z) * dnorm(z), -Inf, Inf)$value
          )
        }
mistakes:
  shift-added-to-probability:
    title: Log-odds added to a probability
    feedback: >
      The random intercept is on the log-odds scale, so it cannot be added to a probability. It belongs in the linear predictor,
      before the link is undone.
  ratio-for-one-unit:
    title: Ratio for one unit used for several
    feedback: You started from the odds ratio for one year. Each of the ten years multiplies the odds by that factor again.
solution: |
  Ten years add $10\beta_1 = {{ 10 * beta1 }}$ to the log-odds, so the odds ratio is {{ exp(10 * beta1) | 3 }}.

  At age {{ age }} and $b = 0$, the log-odds are ${{ beta0 }} + {{ beta1 }} \times {{ age - 65 | brackets }} = {{ eta | 3 }}$. One standard
  deviation is $\sqrt{ {{ tau2 }} } = {{ step | 3 }}$. Moving that far each way and then undoing the link gives the probabilities
  {{ expit(eta + step * c(-1, 0, 1)) | 3 }}.

  The step up is larger than the step down, because the logistic curve bends upwards here. So the average over hospitals,
  {{ average | 3 }}, is above the {{ expit(eta) | 3 }} of a hospital with $b = 0$.

  ```python
  import numpy as np
  from scipy.special import expit

  def readmission(beta, tau2, age):
      eta, tau = beta[0] + beta[1] * (age - 65), np.sqrt(tau2)
      return {
          "odds_ratio": np.exp(10 * beta[1]),
          "risks": expit(eta + tau * np.array([-1, 0, 1])),
          "average": expit(np.random.default_rng().normal(eta, tau, 10**6)).mean(),
      }
  ```

  ```r
  readmission <- function(beta, tau2, age) {
    eta <- beta[1] + beta[2] * (age - 65)
    tau <- sqrt(tau2)
    list(
      odds_ratio = exp(10 * beta[2]),
      risks = plogis(eta + tau * c(-1, 0, 1)),
      average = integrate(function(z) plogis(eta + tau * z) * dnorm(z), -Inf, Inf)$value
    )
  }
  ```
