# Loads an R submission and calls its function. Each action takes one string and returns JSON.

FILE <- "your code"
state <- new.env()
state$arguments <- list()

# What a script written for RStudio may call, and a marking server cannot do.
stand_ins <- list(
  install.packages = function(...) message("install.packages() does nothing here: only installed packages load."),
  View = function(x, ...) print(utils::head(x, 20)),
  readline = function(...) stop(structure(class = c("asks_for_input", "error", "condition"), list(message = "")))
)

exercise <- "
  f <- function(data) {
    fit <- lme4::lmer(y ~ arm + (1 | g), data)
    for (i in 1:2) utils::capture.output(print(summary(fit)), as.data.frame(lme4::VarCorr(fit)), vcov(fit), ranef(fit))
    other <- nlme::lme(y ~ arm, random = ~ 1 | g, data = data)
    summary(other); summary(lm(y ~ arm, data)); aggregate(y ~ g, data, mean); nlme::VarCorr(other)
    if (isNamespaceLoaded('lmerTest')) summary(lmerTest::lmer(y ~ arm + (1 | g), data))
    list(a = fit, b = other, c = data, d = vcov(fit), e = sigma(fit))
  }"

warm_up <- function(text) {
  for (needed in c("nlme", "lme4")) {
    if (!suppressMessages(require(needed, character.only = TRUE, quietly = TRUE, warn.conflicts = FALSE))) {
      return(object(problem = strings(paste("R lacks the package", needed))))
    }
  }
  for (optional in c("lmerTest", "ggplot2", "MASS", "dplyr", "parallel")) requireNamespace(optional, quietly = TRUE)
  attach(stand_ins, name = "marking", warn.conflicts = FALSE)
  options(device = function(...) grDevices::pdf(NULL), warn = 1)
  name_function("f")
  # Twice, because R compiles a function when it is called again.
  for (round in 1:2) {
    load_source(exercise)
    add_frame(text)
    call_function("")
  }
  rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
  gc()
  version <- sprintf("R %s, lme4 %s", getRversion(), utils::packageVersion("lme4"))
  object(version = strings(version), libraries = listed(strings(.libPaths())), share = strings(R.home("share")))
}

begin <- function(text) {
  order <- eval(str2lang(text))
  set.seed(order$seed)
  if (order$plots) {
    folder <- getwd()
    opened <- 0
    options(device = function(...) {
      opened <<- opened + 1
      name <- sprintf("%s/.plot-%02d-%%03d.png", folder, opened)
      grDevices::png(name, width = 700, height = 500, res = 100, type = "cairo")
    })
  }
  "{}"
}

name_function <- function(text) {
  state$name <- text
  "{}"
}

close_plots <- function(text) {
  grDevices::graphics.off()
  "{}"
}

# Returns list(value), or list(fault) with the lines of the submission that were running.
attempt <- function(work, outermost = NULL) {
  lines <- outermost
  note_lines <- function(error) {
    for (call in sys.calls()) {
      place <- attr(call, "srcref")
      if (!is.null(place) && identical(attr(place, "srcfile")$filename, FILE)) lines <<- c(lines, place[1])
    }
  }
  tryCatch(
    list(value = withCallingHandlers(work, error = note_lines)),
    error = function(error) describe(error, utils::tail(unique(lines), 8))
  )
}

describe <- function(error, lines) {
  said <- paste(conditionMessage(error), collapse = "\n")
  line <- sprintf("%d", as.integer(c(0, lines)[length(lines) + 1]))
  if (inherits(error, "asks_for_input")) return(list(fault = kind("input", line = line), fatal = TRUE))
  if (grepl("cannot allocate|memory exhausted|could not allocate|bad_alloc", said)) {
    return(list(fault = kind("memory"), fatal = TRUE))
  }
  steps <- sprintf("  Line %d\n    %s\n", as.integer(lines), substr(trimws(state$lines[lines]), 1, 300))
  text <- paste0(paste(steps, collapse = ""), "Error: ", substr(said, 1, 2000))
  list(fault = kind("exception", line = line, text = strings(text)), fatal = FALSE)
}

# A top-level statement that fails, such as setwd() to a folder on the student's laptop, is passed over.
load_source <- function(text) {
  Encoding(text) <- "UTF-8"
  state$lines <- strsplit(text, "\n", fixed = TRUE)[[1]]
  code <- tryCatch(parse(text = state$lines, srcfile = srcfilecopy(FILE, state$lines), keep.source = TRUE), error = identity)
  if (inherits(code, "error")) {
    said <- sub(paste0("^", FILE, ":([0-9]+):[0-9]+:"), "Line \\1:", conditionMessage(code))
    return(object(fault = kind("syntax", text = strings(said))))
  }
  skipped <- character()
  for (i in seq_along(code)) {
    outcome <- attempt(outermost = attr(code, "srcref")[[i]][1], {
      result <- withVisible(eval(code[[i]], globalenv()))
      if (result$visible) print(result$value)
      NULL
    })
    if (isTRUE(outcome$fatal)) return(object(fault = outcome$fault))
    skipped <- c(skipped, outcome$fault)
  }
  state$f <- get0(state$name, globalenv(), mode = "function", inherits = FALSE)
  if (!is.null(state$f)) return(object(skipped = listed(skipped)))
  defined <- Filter(function(name) is.function(globalenv()[[name]]), ls(globalenv()))
  object(skipped = listed(skipped), fault = kind("missing", defined = listed(strings(utils::head(defined, 20)))))
}

append_argument <- function(value) {
  state$arguments <- c(state$arguments, list(value))
  "{}"
}
add <- function(text) append_argument(eval(str2lang(text)))
add_frame <- function(text) append_argument(utils::read.csv(text = text, encoding = "UTF-8"))

call_function <- function(text) {
  arguments <- state$arguments
  state$arguments <- list()
  takes <- names(formals(state$f))
  if (length(takes) < length(arguments) && !"..." %in% takes) return(object(fault = kind("arguments")))
  # By name, or each warning and each fitted model would hold the whole data set as the text of its call.
  names(arguments) <- sprintf(".argument%d", seq_along(arguments))
  caller <- list2env(c(arguments, stats::setNames(list(state$f), state$name)), parent = globalenv())
  outcome <- attempt(encode(eval(as.call(lapply(c(state$name, names(arguments)), as.name)), caller)))
  object(value = outcome$value, fault = outcome$fault)
}

here <- environment()
function(action, text) here[[action]](text)
