id: code-predict-group-means
title: Shrink group means in code
skills: [D2, D1, D3]
given:
  between: {from: 40, to: 70}
  within:  {from: 60, to: 90, step: 2}
  level:   {from: 170, to: 210}
  m:       {from: 14, to: 18}
data:
  calves:
    formula: kg ~ 1 + (1 | farm)
    groups: {farm: m}
    rows: {from: 2, to: 16}
    fixed: [level]
    random: {farm: between}
    residual_variance: within
    decimals: 1
fits:
  fit: kg ~ 1 + (1 | farm)
let:
  raw: fit.intercept + fit.blups / fit.weights
  smallest: which_min(fit.sizes)
  largest: which_max(fit.sizes)
tables:
  first_rows: {data: calves, head: 4}
text: |
  A breed society records the weaning weight (`kg`) of calves on {{ m }} farms. Some farms sent in only a few calves, so the
  society does not want to publish raw means. The data have a row for each calf, with its `farm`.

  {{ first_rows }}
parts:
  - id: shrink
    kind: code
    points: 4
    ask: |
      Write a function `farm_means(data)` that fits an overall mean and a random intercept for `farm`, by REML. It returns a dict
      (in R, a named list) of:

      - `mu`, the model's estimate of the overall mean;
      - `kept`, the fraction $\lambda$ of its deviation that each farm keeps;
      - `predicted`, each farm's predicted mean weight.

      The last two have an unrounded number for each farm. Label them by farm, or give them in the sorted order of the farms' names.
      In statsmodels, keep the default optimiser: `method="lbfgs"` breaks down on data like these.
    function: farm_means
    arguments: {data: calves}
    returns:
      mu: {key: fit.intercept, tolerance: {coefficient: 'fit.se["(Intercept)"]'}}
      kept: {key: fit.weights, labels: fit.levels, tolerance: {absolute: 0.002}}
      predicted: {key: fit.intercept + fit.blups, labels: fit.levels, tolerance: {absolute: 0.03}, weight: 2}
    mistakes:
      ml-for-reml: {instead: {fit: fit.ml}}
      raw-grand-mean:
        - returns: {mu: mean(calves.kg)}
        - returns: {mu: mean(calves.kg), predicted: mean(calves.kg) + fit.weights * (raw - mean(calves.kg))}
      icc-for-weight:
        returns:
          kept: rep(fit.icc, fit.groups)
          predicted: fit.intercept + fit.icc * (raw - fit.intercept)
      weight-reversed:
        returns:
          kept: 1 - fit.weights
          predicted: fit.intercept + (1 - fit.weights) * (raw - fit.intercept)
      no-shrinkage: {returns: {predicted: raw}}
      shrunk-towards-zero: {returns: {predicted: fit.weights * raw}}
      offset-for-group-mean: {returns: {predicted: fit.blups}}
    hints:
      - The fraction kept is $\tau^2 / (\tau^2 + \sigma^2/n)$, where $n$ is that farm's number of calves.
      - A predicted mean is $\hat\mu + \lambda(\bar y - \hat\mu)$. You can check the second term against `fit.random_effects` in Python, or `ranef(fit)` in R.
    starter:
      python: |
        import statsmodels.formula.api as smf


        def farm_means(data):
            # data is a pandas DataFrame with the columns farm and kg.
            return {"mu": None, "kept": None, "predicted": None}
    solution:
      python: |
        import statsmodels.formula.api as smf


        def farm_means(data):
            fit = smf.mixedlm("kg ~ 1", data, groups="farm").fit()
            mu, tau2 = fit.params["Intercept"], fit.cov_re.iloc[0, 0]
            farms = data.groupby("farm")["kg"]
            kept = tau2 / (tau2 + fit.scale / farms.size())
            return {"mu": mu, "kept": kept, "predicted": mu + kept * (farms.mean() - mu)}
      r: |
        library(lme4)

        farm_means <- function(data) {
          fit <- lmer(kg ~ 1 + (1 | farm), data)
          mu <- fixef(fit)[[1]]
          tau2 <- VarCorr(fit)$farm[1, 1]
          kept <- tau2 / (tau2 + sigma(fit)^2 / tapply(data$kg, data$farm, length))
          list(mu = mu, kept = kept, predicted = mu + kept * (tapply(data$kg, data$farm, mean) - mu))
        }
solution: |
  On your data, $\hat\tau^2 = {{ fit.tau2 | 2 }}$, $\hat\sigma^2 = {{ fit.sigma2 | 2 }}$ and $\hat\mu = {{ fit.intercept | 2 }}$ kg. The plain mean of all the
  calves is {{ mean(calves.kg) | 2 }} kg, which weights the farms by their size and not by their precision.

  | Farm | Calves | Raw mean | $\lambda$ | Predicted mean |
  |---|--:|--:|--:|--:|
  | {{ fit.levels[smallest] }} | {{ fit.sizes[smallest] }} | {{ raw[smallest] | 2 }} | {{ fit.weights[smallest] | 3 }} | {{ fit.intercept + fit.blups[smallest] | 2 }} |
  | {{ fit.levels[largest] }} | {{ fit.sizes[largest] }} | {{ raw[largest] | 2 }} | {{ fit.weights[largest] | 3 }} | {{ fit.intercept + fit.blups[largest] | 2 }} |

  The smaller farm keeps less of its own deviation.

  ```python
  import statsmodels.formula.api as smf

  def farm_means(data):
      fit = smf.mixedlm("kg ~ 1", data, groups="farm").fit()
      mu, tau2 = fit.params["Intercept"], fit.cov_re.iloc[0, 0]
      farms = data.groupby("farm")["kg"]
      kept = tau2 / (tau2 + fit.scale / farms.size())
      return {"mu": mu, "kept": kept, "predicted": mu + kept * (farms.mean() - mu)}
  ```

  ```r
  library(lme4)

  farm_means <- function(data) {
    fit <- lmer(kg ~ 1 + (1 | farm), data)
    mu <- fixef(fit)[[1]]
    tau2 <- VarCorr(fit)[["farm"]][1, 1]
    kept <- tau2 / (tau2 + sigma(fit)^2 / tapply(data[["kg"]], data[["farm"]], length))
    means <- tapply(data[["kg"]], data[["farm"]], mean)
    list(mu = mu, kept = kept, predicted = mu + kept * (means - mu))
  }
  ```
