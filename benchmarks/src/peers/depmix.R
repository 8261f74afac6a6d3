# Times depmixS4 on a Gaussian and a categorical column, with or without a covariate on the transitions.
# The argument is a JSON file, and the output is JSON.
suppressMessages(library(depmixS4))

request <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE), simplifyDataFrame = FALSE)
spec <- request$spec
gaussian_factor <- spec$emission$factors[[1]]
categorical_factor <- spec$emission$factors[[2]]
data <- data.frame(value = request$values, label = factor(request$labels, levels = categorical_factor$symbols))
has_covariate <- !is.null(request$covariate)
transition <- spec$transition
if (has_covariate) {
  # Its logits are relative to the first state.
  tables <- list(log(transition$base), transition$coefficients$covariate)
  transition <- do.call(cbind, lapply(tables, function(table) table - table[, 1]))
}
response <- cbind(gaussian_factor$means, sqrt(gaussian_factor$variances), categorical_factor$probabilities)

create_model <- function(covariate) {
  if (has_covariate) data$covariate <- covariate
  model <- depmix(
    list(value ~ 1, label ~ 1),
    transition = if (has_covariate) ~covariate else ~1,
    data = data, nstates = length(spec$start), family = list(gaussian(), multinomial("identity"))
  )
  setpars(model, c(spec$start, t(transition), t(response)))
}

# A covariate governs the transition into its step in `viterbi`, but the one out of it in forward-backward.
viterbi_model <- create_model(request$covariate)
model <- create_model(c(request$covariate[-1], 0))

# Returns the score of the result of `run`, and the minimum time of its calls.
measure_call <- function(run, compute_score) {
  times <- c()
  while (length(times) < 2 || sum(times) < request$seconds) {
    start <- Sys.time()
    result <- run()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  list(score = compute_score(result), seconds = min(times))
}

# Its loop counts from 0 to `maxit`, inclusive.
measure_em <- function(iteration_count) {
  control <- em.control(maxit = iteration_count - 1, tol = 0, random.start = FALSE)
  run <- function() {
    capture.output(fitted <- fit(model, emcontrol = control, verbose = FALSE))
    fitted
  }
  measure_call(run, function(fitted) as.numeric(logLik(fitted)))
}

four <- measure_em(4)
cat(jsonlite::toJSON(list(
  decode = measure_call(function() viterbi(viterbi_model), function(result) sum(result$state == 1)),
  posteriors = measure_call(function() forwardbackward(model), function(result) sum(result$gamma[, 1])),
  train = list(score = four$score, seconds = (four$seconds - measure_em(1)$seconds) / 3)
), auto_unbox = TRUE, digits = NA))
