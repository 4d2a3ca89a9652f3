# Answers a JSON list of requests on standard input with what R's own packages give.
suppressMessages(library(lmerTest))
options(warn = -1)
invisible(Sys.setlocale("LC_COLLATE", "C"))

mixed <- function(formula, data, request) {
  tight <- lmerControl("bobyqa", optCtrl = list(rhoend = 1e-10, maxfun = 1e5), check.conv.singular = "ignore")
  fit <- suppressMessages(lmer(formula, data, REML = request$method == "REML", control = tight))
  table <- coef(summary(fit))
  c(effects(fit), list(df = I(table[, "df"]), p = I(table[, 5]), sigma2 = sigma(fit)^2, aic = AIC(fit), bic = BIC(fit)))
}

generalised <- function(formula, data, request) {
  control <- glmerControl("bobyqa", tolPwrss = 1e-12, check.conv.singular = "ignore")
  nodes <- if (request$method == "Laplace") 1 else 25
  found <- effects(glmer(formula, data, request$family, nAGQ = nodes, control = control))
  # With more than one node, lme4 leaves out the saturated model's log-likelihood.
  if (nodes > 1 && request$family == "poisson") found$loglik <- found$loglik + sum(dpois(data$y, data$y, log = TRUE))
  found
}

effects <- function(fit) {
  modes <- as.data.frame(ranef(fit, condVar = TRUE))
  list(
    loglik = as.numeric(logLik(fit)), singular = isSingular(fit), fixed = I(fixef(fit)),
    se = I(sqrt(diag(as.matrix(vcov(fit))))), fitted = fitted(fit), scaled = residuals(fit, "pearson", scaled = TRUE),
    modes = modes
  )
}

answer <- function(request) {
  data <- as.data.frame(request$data, check.names = FALSE, stringsAsFactors = TRUE)
  formula <- as.formula(request$formula)
  switch(request$ask,
    fit = if (request$family == "gaussian") mixed(formula, data, request) else generalised(formula, data, request),
    matrix = with(list(x = model.matrix(formula, data)), list(names = I(colnames(x)), x = unname(x[, , drop = FALSE]))),
    nlme = with(list(fit = nlme::lme(formula, data, as.formula(request$random))), list(df = I(fit$fixDF$X))),
    anova = with(
      list(test = suppressMessages(anova(lmer(formula, data), lmer(as.formula(request$larger), data)))),
      list(statistic = test$Chisq[2], df = test$Df[2], p = test[2, "Pr(>Chisq)"])
    )
  )
}

requests <- jsonlite::fromJSON(file("stdin"), simplifyDataFrame = FALSE)
cat(jsonlite::toJSON(lapply(requests, answer), auto_unbox = TRUE, digits = NA))
