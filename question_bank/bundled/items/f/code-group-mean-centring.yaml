id: code-group-mean-centring
title: Separate a slope within groups from the slope between them
skills: [F6]
given:
  slopes: [[0.8, 2.6], [1, 2.8], [1.2, 3], [2.4, 0.6], [2.6, 0.8], [2.8, 1]]
  level:  {from: 28, to: 36}
  tau2:   {from: 8, to: 14}
  m:      {from: 16, to: 22}
data:
  pupils:
    formula: score ~ I(hours - ave(hours, school)) + I(ave(hours, school)) + (1 | school)
    groups: {school: m}
    rows: {from: 8, to: 14}
    columns:
      hours: {mean: 11, sd: 1.5, between_sd: 1.8}
    fixed: [level, 'slopes[1]', 'slopes[2]']
    random: {school: tau2}
    residual_variance: 16
    decimals: 0
fits:
  fit: score ~ I(hours - ave(hours, school)) + I(ave(hours, school)) + (1 | school)
  common: {formula: score ~ hours + (1 | school), wrong: true}
  inside: {formula: 'score ~ I(hours - ave(hours, school)) + (1 | school)', wrong: true}
let:
  within: fit.beta[2]
  between: fit.beta[3]
require:
  - abs(within - between) > 0.3
  - min(pupils.hours) > 0
tables:
  first_rows: {data: pupils, head: 5}
text: |
  A survey of {{ m }} schools recorded each pupil's `school`, weekly `hours` of homework and exam `score` in marks.

  {{ first_rows }}

  Some schools set much more homework than others. The researcher wants two slopes: one that compares pupils of the same school
  who do different amounts, and one that compares schools whose averages differ.
parts:
  - id: fitting
    kind: code
    points: 3
    ask: |
      Write a function `fit_homework(data)` that fits one model with both slopes and a random intercept for each school, by
      REML. Take each school's average from its pupils in `data`. Return the fitted model itself: the result of `.fit()` in
      statsmodels, or of `lmer` or `lme` in R.

      In statsmodels, keep the default optimiser: `method="lbfgs"` breaks down on data like these.
    function: fit_homework
    arguments: {data: pupils}
    returns:
      fit: {model: fit}
    mistakes:
      centrings-treated-as-one:
        instead: {fit: common}
        example: |
          import statsmodels.formula.api as smf
          def fit_homework(data):
              return smf.mixedlm("score ~ centred", data.assign(centred=data.hours - data.hours.mean()), groups="school").fit()
      group-means-left-out: {instead: {fit: inside}}
      ml-for-reml: {instead: {fit: fit.ml}}
      ignored-clustering: {instead: {fit: fit.ols}}
    hints:
      - Split `hours` into two columns that add up to it. One of them is the same for all the pupils of a school.
      - '`data.groupby("school")["hours"].transform("mean")` in Python, and `ave(data$hours, data$school)` in R, give each row its school''s mean.'
    starter:
      python: |
        import statsmodels.formula.api as smf


        def fit_homework(data):
            # data is a pandas DataFrame with the columns school, hours and score.
            return None
      r: |
        library(lme4)

        fit_homework <- function(data) {
          # data is a data frame with the columns school, hours and score.
          NULL
        }
    solution:
      python: |
        import statsmodels.formula.api as smf


        def fit_homework(data):
            average = data.groupby("school")["hours"].transform("mean")
            data = data.assign(average=average, extra=data["hours"] - average)
            return smf.mixedlm("score ~ extra + average", data, groups="school").fit()
      r: |
        library(lme4)

        fit_homework <- function(data) {
          data$average <- ave(data$hours, data$school)
          data$extra <- data$hours - data$average
          lmer(score ~ extra + average + (1 | school), data)
        }
  - id: larger
    kind: choice
    ask: On your own data, which estimated difference in mean score is larger?
    options:
      - text: That between two pupils of one school, whose homework differs by an hour.
        right: within > between
        feedback: &read Print the coefficients. The slope of the deviations from a school's mean compares pupils, and the slope of the means compares schools.
      - text: That between two schools, whose average homework differs by an hour.
        right: within < between
        feedback: *read
      - text: They must be equal, since centring never changes a slope.
        mistake: centrings-treated-as-one
    hints:
      - If your model has `hours` itself beside the school's mean, the mean's coefficient is the *difference* of the two slopes.
mistakes:
  ignored-clustering:
    title: Ignored the clustering
    feedback: This model treats every row as independent. Nothing in it lets the rows of a group share an offset.
  group-means-left-out:
    title: Group means not put back
    feedback: >
      Your model has only the slope within schools. Centring at each school's mean took the differences between schools out of
      the predictor, and nothing in the model puts them back.
solution: |
  Split each pupil's hours into the school's average and the pupil's deviation from it, and give each its own slope.

  ```python
  import statsmodels.formula.api as smf

  def fit_homework(data):
      average = data.groupby("school")["hours"].transform("mean")
      data = data.assign(average=average, extra=data["hours"] - average)
      return smf.mixedlm("score ~ extra + average", data, groups="school").fit()
  ```

  ```r
  fit_homework <- function(data) {
    data$average <- ave(data$hours, data$school)
    data$extra <- data$hours - data$average
    lme4::lmer(score ~ extra + average + (1 | school), data)
  }
  ```

  On your data the slope is ${{ within | 2 }}$ marks an hour within schools (SE {{ values(fit.se)[2] | 2 }}), and ${{ between | 2 }}$
  between them (SE {{ values(fit.se)[3] | 2 }}). These are associations, and neither need be the effect of doing more homework.

  `score ~ hours + average` is the same model, in which the coefficient of `average` is the difference, ${{ between - within | 2 }}$.
  Subtracting one constant from `hours` does not separate the slopes. Whatever the constant, it gives the single slope
  ${{ common.beta[2] | 2 }}$, which is a blend of the two.
