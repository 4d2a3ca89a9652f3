id: code-compare-standard-errors
title: Compare OLS and mixed-model standard errors in code
skills: [C5, C3]
given:
  between: {from: 16, to: 30}
  within:  {from: 5, to: 9, step: 0.5}
  m:       {from: 16, to: 24, step: 2}
  effect:  {from: 2, to: 6}
  term:    [arm, week]
data:
  recovery:
    formula: grip ~ arm + week + (1 | patient)
    groups: {patient: m}
    columns:
      arm:  {levels: [control, treated], per: patient}
      week: {values: [0, 1, 2, 3, 4]}
    fixed: [30, effect, 0.8]
    random: {patient: between}
    residual_variance: within
    decimals: 1
fits:
  fit: grip ~ arm + week + (1 | patient)
require:
  # Below this, statsmodels' method="lbfgs", which its manual shows, steps onto the boundary and returns nonsense.
  - fit.icc > 0.5
tables:
  first_rows: {data: recovery, head: 6}
text: |
  After wrist surgery, {{ m }} patients were randomised to a `control` or a `treated` `arm`. Each `patient` then had their `grip`
  strength measured, in kg, at five weekly visits. So `arm` varies only between patients, and `week` only within them.

  {{ first_rows }}
parts:
  - id: errors
    kind: code
    points: 4
    ask: |
      Write a function `standard_errors(data)` that fits `grip` on `arm` and `week` (as a number, with no interaction) twice: by
      ordinary least squares, and by REML with a random intercept for `patient`. It returns a dict (in R, a named list) of four
      unrounded standard errors:

      - `ols_arm` and `mixed_arm`, for the difference between the arms;
      - `ols_week` and `mixed_week`, for the slope.
    function: standard_errors
    arguments: {data: recovery}
    returns:
      ols_arm:    {key: fit.ols.se.armtreated, tolerance: se}
      ols_week:   {key: fit.ols.se.week, tolerance: se}
      mixed_arm:  {key: fit.se.armtreated, also: [fit.se_hessian.armtreated], tolerance: se, weight: 2}
      mixed_week: {key: fit.se.week, also: [fit.se_hessian.week], tolerance: se, weight: 2}
    mistakes:
      ignored-clustering:
        returns: {mixed_arm: fit.ols.se.armtreated, mixed_week: fit.ols.se.week}
      ml-for-reml:
        - returns: {mixed_arm: fit.ml.se.armtreated, mixed_week: fit.ml.se.week}
          example: |
            import statsmodels.formula.api as smf
            def standard_errors(data):
                ols = smf.ols("grip ~ arm + week", data).fit().bse
                mixed = smf.mixedlm("grip ~ arm + week", data, groups="patient").fit(reml=False).bse
                return {"ols_arm": ols.iloc[1], "ols_week": ols["week"], "mixed_arm": mixed.iloc[1], "mixed_week": mixed["week"]}
        # nlme's summary of an ML fit multiplies its standard errors by √(N / (N − p)).
        - returns:
            mixed_arm: fit.ml.se.armtreated * sqrt(fit.rows / (fit.rows - 3))
            mixed_week: fit.ml.se.week * sqrt(fit.rows / (fit.rows - 3))
      variance-for-se:
        returns:
          ols_arm: fit.ols.se.armtreated^2
          ols_week: fit.ols.se.week^2
          mixed_arm: fit.se.armtreated^2
          mixed_week: fit.se.week^2
      intercept-for-effect:
        returns: {ols_arm: 'fit.ols.se["(Intercept)"]', mixed_arm: 'fit.se["(Intercept)"]'}
      sd-for-se:
        returns: {ols_arm: fit.ols.sigma, ols_week: fit.ols.sigma, mixed_arm: fit.sigma, mixed_week: fit.sigma}
    hints:
      - The two fits have the same fixed effects. Use `smf.ols` and `smf.mixedlm` in Python, or `lm` and `lmer` in R.
      - statsmodels keeps the standard errors in `bse`. In R, they are a column of `coef(summary(fit))`.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def standard_errors(data):
            # data is a pandas DataFrame with the columns patient, arm, week and grip.
            return {"ols_arm": None, "ols_week": None, "mixed_arm": None, "mixed_week": None}
    solution:
      python: |
        import statsmodels.formula.api as smf


        def standard_errors(data):
            ols = smf.ols("grip ~ arm + week", data).fit().bse
            mixed = smf.mixedlm("grip ~ arm + week", data, groups="patient").fit().bse
            arm = "arm[T.treated]"
            return {"ols_arm": ols[arm], "ols_week": ols["week"], "mixed_arm": mixed[arm], "mixed_week": mixed["week"]}
      r: |
        library(lme4)

        standard_errors <- function(data) {
          ols <- coef(summary(lm(grip ~ arm + week, data)))[, "Std. Error"]
          mixed <- coef(summary(lmer(grip ~ arm + week + (1 | patient), data)))[, "Std. Error"]
          list(ols_arm = ols[[2]], ols_week = ols[[3]], mixed_arm = mixed[[2]], mixed_week = mixed[[3]])
        }
  - id: reading
    kind: choice
    shuffle: false
    ask: Run your function on your own data. What would be wrong with reporting the OLS test of `{{ term }}`?
    options:
      - {text: 'Its standard error is too small, so it overstates the evidence.', right: term == "arm", mistake: ols-always-too-small}
      - text: Its standard error is too large, so it understates the evidence.
        right: term == "week"
        feedback: Compare the two standard errors for this term again. The mixed model's is the one to trust.
      - {text: Its estimate is biased., mistake: ols-estimate-thought-biased}
      - {text: 'Nothing, because its larger residual SD makes up for counting every row.', mistake: larger-sigma-cancels}
    hints:
      - Does a patient's offset cancel from this comparison, or is it repeated on one side of it?
solution: |
  | Standard error | OLS | Mixed model |
  |---|--:|--:|
  | `arm` | {{ fit.ols.se.armtreated | 3 }} | {{ fit.se.armtreated | 3 }} |
  | `week` | {{ fit.ols.se.week | 3 }} | {{ fit.se.week | 3 }} |

  OLS errs in both directions at once. For `arm` it counts {{ 5 * m }} independent rows where there are {{ m }} patients, so its standard
  error is too small. For `week` the offsets cancel, but OLS leaves their variance in its residual, so its standard error is too
  large. The design is balanced, so the two fits give the same estimates.

  ```python
  import statsmodels.formula.api as smf

  def standard_errors(data):
      ols = smf.ols("grip ~ arm + week", data).fit().bse
      mixed = smf.mixedlm("grip ~ arm + week", data, groups="patient").fit().bse
      arm = "arm[T.treated]"
      return {"ols_arm": ols[arm], "ols_week": ols["week"], "mixed_arm": mixed[arm], "mixed_week": mixed["week"]}
  ```

  ```r
  library(lme4)

  standard_errors <- function(data) {
    ols <- coef(summary(lm(grip ~ arm + week, data)))[, "Std. Error"]
    mixed <- coef(summary(lmer(grip ~ arm + week + (1 | patient), data)))[, "Std. Error"]
    list(ols_arm = ols[[2]], ols_week = ols[[3]], mixed_arm = mixed[[2]], mixed_week = mixed[[3]])
  }
  ```
