id: code-simulate-false-positives
title: Simulate the false positives of OLS
skills: [C8, C3]
given:
  m:      {from: 8, to: 14, step: 2}
  n:      {from: 16, to: 30}
  tau2:   {from: 2, to: 4, step: 0.25}
  sigma2: {from: 12, to: 18, step: 0.5}
  runs:   1000
  change: [size, variance, runs]
  story:
    - {groups: clinics, group: clinic, members: patients, outcome: a pain score, unit: points}
    - {groups: schools, group: school, members: pupils, outcome: a reading score, unit: marks}
let:
  N: m * n
  # The OLS residual sum of squares is a weighted sum of two independent chi-squares, one between groups and one within.
  # Satterthwaite's approximation to it gives the rate to about 0.002, which is far inside the error of the simulation.
  spread: n * tau2 + sigma2
  expected: (m - 2) * spread + (N - m) * sigma2
  freedom: expected^2 / ((m - 2) * spread^2 + (N - m) * sigma2^2)
  rate: 2 * pt(-qt(0.975, N - 2) * sqrt(expected / (N - 2) / spread), freedom)
  out_of: 1
text: |
  A trial will randomise {{ m }} {{ story.groups }}, half to each arm, and record {{ story.outcome }} for {{ n }} {{ story.members }} in each. The
  variance is $\tau^2 = {{ tau2 }}$ between {{ story.groups }} and $\sigma^2 = {{ sigma2 }}$ within them, in squared {{ story.unit }}.

  The protocol compares the arms by ordinary least squares, ignoring the {{ story.groups }}. If the treatment does nothing, how often
  will that test claim an effect?
parts:
  - id: simulate
    kind: code
    points: 4
    ask: |
      Write a function `false_positive_rate(m, n, tau2, sigma2, runs)` that simulates `runs` trials. In each of them:

      1. There are `m` groups **in all**, of `n` members each. Half of the groups are treated.
      2. Each outcome is its group's normal offset, with variance `tau2`, plus its own normal noise, with variance `sigma2`.
         Treatment has no effect.
      3. OLS tests the effect of arm, two-sided, at the 5% level. This is the two-sample $t$ test with equal variances.

      Return the proportion of trials in which the test rejects. Your function is called with `runs` = {{ runs }}, for this design
      and two others, and the marking allows for the error of the simulation.
    function: false_positive_rate
    arguments: {m: m, n: n, tau2: tau2, sigma2: sigma2, runs: runs}
    vary:
      m: [m + 4, 6]
      n: [5, n + 10]
      tau2: [0, 2 * sigma2]
    limits: {cpu_seconds: 30}
    returns:
      rate: {key: out_of * rate, tolerance: {absolute: out_of * (5 * sqrt(rate * (1 - rate) / runs) + 0.002)}}
    mistakes:
      new-offset-each-row:
        instead: {rate: 0.05}
        example: |
          import numpy as np
          from scipy import stats
          def false_positive_rate(m, n, tau2, sigma2, runs):
              y = np.random.normal(0, tau2**0.5, (2, m * n // 2, runs)) + np.random.normal(0, sigma2**0.5, (2, m * n // 2, runs))
              return np.mean(stats.ttest_ind(y[0], y[1]).pvalue < 0.05)
      variance-for-sd:
        instead: {tau2: tau2^2 / sigma2}
      arms-mixed-within-groups:
        instead: {rate: 'max(0.01, 2 * pnorm(-1.96 * sqrt(1 + tau2 / sigma2)))'}
      non-rejections-counted:
        returns: {rate: 1 - rate}
      percentage-for-proportion:
        instead: {out_of: 100}
    hints:
      - Write the code for one trial first. Draw `m` offsets, and repeat each of them `n` times.
      - '`np.repeat(offsets, n)` and `rep(offsets, each = n)` do the repeating. The first half of the rows can then be one arm.'
      - '`scipy.stats.ttest_ind(a, b)` and `t.test(a, b, var.equal = TRUE)` give the p-value of OLS, and are quicker than a regression.'
    starter:
      python: |
        import numpy as np
        from scipy import stats


        def false_positive_rate(m, n, tau2, sigma2, runs):
            rng = np.random.default_rng()
            return None
    solution:
      python: |
        import numpy as np
        from scipy import stats


        def false_positive_rate(m, n, tau2, sigma2, runs):
            rng = np.random.default_rng()
            offsets = rng.normal(0, np.sqrt(tau2), (m, runs))
            y = np.repeat(offsets, n, axis=0) + rng.normal(0, np.sqrt(sigma2), (m * n, runs))
            control, treated = np.split(y, 2)
            return np.mean(stats.ttest_ind(control, treated).pvalue < 0.05)
      r: |
        false_positive_rate <- function(m, n, tau2, sigma2, runs) {
          treated <- rep(c(FALSE, TRUE), each = m * n / 2)
          p <- replicate(runs, {
            y <- rep(rnorm(m, sd = sqrt(tau2)), each = n) + rnorm(m * n, sd = sqrt(sigma2))
            t.test(y[treated], y[!treated], var.equal = TRUE)$p.value
          })
          mean(p < 0.05)
        }
  - id: trend
    kind: choice
    shuffle: false
    ask: >
      What happens to the rate, apart from the error of the simulation, if
      {{ if change == "size" }}each {{ story.group }} recruits four times as many {{ story.members }}?
      {{ elif change == "variance" }}the variance between {{ story.groups }} is a quarter as large?
      {{ else }}you simulate four times as many trials?{{ end }}
    options:
      - text: It rises.
        right: change == "size"
        feedback: The rate follows the design effect. What does this change do to that?
      - text: It stays the same.
        right: change == "runs"
        feedback: The rate follows the design effect. What does this change do to that?
      - text: It falls.
        right: change == "variance"
        feedback: The rate follows the design effect. What does this change do to that?
    hints:
      - Try it with your function, or think about $1 + (n - 1)\rho$.
mistakes:
  variance-for-sd:
    title: Variance used for the SD
    feedback: Both `rnorm` and numpy's `normal` take a standard deviation. The arguments of your function are variances.
  new-offset-each-row:
    title: A new offset for each row
    feedback: >
      Your test rejects about 5% of the time in every design, as it would if the rows were independent. Draw one offset for
      each group and give it to all of that group's rows, and then test the rows themselves, not the group means.
  arms-mixed-within-groups:
    title: Both arms placed in every group
    feedback: >
      Your test rejects *less* than 5% of the time when the groups differ. That happens when every group has rows in both arms, so
      that its offset cancels. Check that the offsets and the arms are repeated in the same pattern.
solution: |
  For this design the rate is about {{ rate | 2 }}, where it should be 0.05. The ICC is only {{ tau2 / (tau2 + sigma2) | 2 }}, but the design
  effect is {{ spread / (tau2 + sigma2) | 1 }}, so the OLS statistic varies about {{ sqrt(spread / (tau2 + sigma2)) | 1 }} times as widely as the test assumes. With {{ runs }} runs, your own
  result has a standard error of about {{ sqrt(rate * (1 - rate) / runs) | 3 }}.

  Larger {{ story.groups }} raise the design effect and make matters worse. A smaller $\tau^2$ lowers the rate, which is 0.05 at $\tau^2 = 0$.
  More runs estimate the same rate more precisely.

  ```python
  import numpy as np
  from scipy import stats

  def false_positive_rate(m, n, tau2, sigma2, runs):
      rng = np.random.default_rng()
      offsets = rng.normal(0, np.sqrt(tau2), (m, runs))  # one column for each trial
      y = np.repeat(offsets, n, axis=0) + rng.normal(0, np.sqrt(sigma2), (m * n, runs))
      control, treated = np.split(y, 2)
      return np.mean(stats.ttest_ind(control, treated).pvalue < 0.05)
  ```

  ```r
  false_positive_rate <- function(m, n, tau2, sigma2, runs) {
    treated <- rep(c(FALSE, TRUE), each = m * n / 2)
    p <- replicate(runs, {
      y <- rep(rnorm(m, sd = sqrt(tau2)), each = n) + rnorm(m * n, sd = sqrt(sigma2))
      t.test(y[treated], y[!treated], var.equal = TRUE)$p.value
    })
    mean(p < 0.05)
  }
  ```
