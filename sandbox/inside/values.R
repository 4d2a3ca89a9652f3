# Turns whatever an R function returned into the JSON that sandbox.replies describes.

MOST_CELLS <- 250000

strings <- function(x) {
  x <- iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "?")
  x[is.na(x)] <- "NA"
  x <- gsub('(["\\\\])', "\\\\\\1", substr(x, 1, 5000))
  x <- gsub("[[:cntrl:]]", " ", gsub("\n", "\\n", x, fixed = TRUE))
  sprintf('"%s"', x)
}
numbers <- function(x) {
  x <- as.double(x)
  replace(sprintf("%.17g", x), !is.finite(x), "null")
}
listed <- function(x) paste0("[", paste(x, collapse = ","), "]")
object <- function(...) {
  fields <- c(...)
  paste0("{", paste(sprintf('"%s":%s', names(fields), fields), collapse = ","), "}")
}
kind <- function(name, ...) object(kind = sprintf('"%s"', name), ...)
labelled <- function(labels) if (is.null(labels)) "null" else listed(strings(labels))
pairs <- function(x, each) listed(sprintf("[%s,%s]", strings(names(x)), vapply(x, each, "")))
words <- function(x) kind("words", cells = listed(strings(x)))
is_numbers <- function(x) (is.numeric(x) || is.logical(x)) && length(x) <= MOST_CELLS

encode <- function(x, depth = 0) {
  # A fit that cannot be described must not spoil the numbers that were returned beside it.
  if (inherits(x, c("merMod", "lme", "lm"))) return(tryCatch(model(x), error = function(error) other(x)))
  if (isS4(x) && inherits(x, "Matrix") && prod(dim(x)) <= MOST_CELLS) x <- Matrix::as.matrix(x)
  if (is.data.frame(x) && prod(dim(x)) <= MOST_CELLS) {
    column <- function(values) if (is_numbers(values) && NCOL(values) == 1) cells(as.vector(values)) else words(values)
    named <- is.character(attr(x, "row.names"))
    return(kind("table", columns = pairs(as.list(x), column), labels = labelled(if (named) rownames(x))))
  }
  if (is_numbers(x) && length(dim(x)) > 2) x <- drop(x)
  if (is_numbers(x) && length(dim(x)) <= 2) return(cells(x))
  if ((is.character(x) || is.factor(x)) && length(x) <= MOST_CELLS) return(words(x))
  if (is.list(x) && depth < 2 && length(x) <= 50000) {
    x <- unclass(x)
    if (!is.null(names(x))) return(kind("record", fields = pairs(x, function(each) encode(each, depth + 1))))
    if (length(x) && all(lengths(x) == 1) && is_numbers(unlist(x))) return(cells(unname(unlist(x))))
  }
  other(x)
}

other <- function(x) kind("other", type = strings(if (is.list(x) && is.null(names(x))) "list without names" else class(x)[1]))

cells <- function(x) {
  square <- length(dim(x)) == 2
  kind("array",
    shape = listed(sprintf("%d", if (square) dim(x) else length(x))),
    cells = listed(numbers(if (square) t(unclass(x)) else x)),
    labels = labelled(if (square) rownames(x) else names(x))
  )
}

model <- function(fit) {
  parts <- if (inherits(fit, "merMod")) {
    design <- lme4::getME(fit, "X")
    list(
      reml = lme4::isREML(fit), coefficients = ncol(design), variances = length(lme4::getME(fit, "theta")),
      means = design %*% lme4::fixef(fit), random = stats::sigma(fit)^2 * Matrix::colSums(lme4::getME(fit, "A")^2)
    )
  } else if (inherits(fit, "lme")) {
    list(
      reml = fit$method == "REML", coefficients = length(nlme::fixef(fit)),
      variances = length(stats::coef(fit$modelStruct)), means = fit$fitted[, "fixed"], random = lme_variances(fit)
    )
  } else {
    means <- stats::predict(fit)
    list(reml = NULL, coefficients = fit$rank, variances = 0, means = means, random = 0 * means)
  }
  free_scale <- !inherits(fit, "glm") || !fit$family$family %in% c("binomial", "poisson")
  kind("model",
    reml = if (is.null(parts$reml)) "null" else tolower(parts$reml),
    coefficients = parts$coefficients, variance_parameters = parts$variances,
    residual_variance = numbers(if (free_scale) stats::sigma(fit)^2 else 1),
    means = listed(numbers(parts$means)), random_variances = listed(numbers(parts$random))
  )
}

lme_variances <- function(fit) {
  structure <- fit$modelStruct$reStruct
  design <- stats::model.matrix(structure, nlme::getData(fit))
  level <- rep(seq_along(structure), attr(design, "ncols"))
  shares <- lapply(seq_along(structure), function(i) {
    z <- design[, level == i, drop = FALSE]
    rowSums((z %*% as.matrix(structure[[i]])) * z)
  })
  fit$sigma^2 * Reduce(`+`, shares)
}
