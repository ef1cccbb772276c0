# What a fitted model, its summary or a test says. See say_values.R.

# The working parts of a fit. Its estimates rest on them, and they hold little but copies of the data and rounding.
fit_internals <- c(
  "residuals", "fitted.values", "fitted", "effects", "qr", "R", "model", "x", "y", "X", "data", "weights",
  "prior.weights", "linear.predictors", "working_residuals", "scores", "offset", "assign", "call", "call_env", "terms",
  "control", "iter", "niter", "iterations", "method", "na.action", "boundary", "lp", "hessian", "Hessian", "sumFE",
  "fixef_id", "obs_selection", "model_info", "env", "groups", "formula"
)

# In any other object, a part of such a name may be a result.
internals_by_class <- list(
  nls = c("m", "convInfo"), gam = "rV", summary.nls = c("control", "convInfo"), summary.merMod = c("optinfo", "devcomp")
)

attempt <- function(value) tryCatch(suppressMessages(suppressWarnings(value)), error = function(error) NULL)

# A saved fit does not load the package that has its summary().
fit_packages <- c(
  felm = "lfe", plm = "plm", fixest = "fixest", lm_robust = "estimatr", iv_robust = "estimatr", ivreg = "AER",
  coxph = "survival", polr = "MASS", negbin = "MASS", rlm = "MASS", svyglm = "survey", clm = "ordinal",
  gam = "mgcv"
)

coefficient_table <- function(x) {
  for (package in fit_packages[intersect(class(x), names(fit_packages))]) attempt(loadNamespace(package))
  table <- attempt(if (inherits(x, "gam")) cbind(stats::coef(x), sqrt(diag(x$Vp))) else stats::coef(summary(x)))
  if (is.matrix(table)) table
}

is_fit <- function(x) {
  is.list(x) && is.object(x) && !is.data.frame(x) && ("coefficients" %in% names(x) || inherits(x, "nls")) &&
    any(c("call", "terms") %in% names(x)) && !any(startsWith(class(x), "summary"))
}

# A covariance is small or large only beside its two variances. Shifted, a correlation near zero is judged likewise.
said_by_covariances <- function(part) {
  if (!is.matrix(part) || !is.double(part) || nrow(part) < 2 || !isSymmetric(unname(part), tol = 1e-8) ||
        !isTRUE(all(diag(part) > 0, na.rm = TRUE))) {
    return(part)
  }
  list(variances = diag(part), "correlations + 2" = part / sqrt(outer(diag(part), diag(part))) + 2)
}

said_by_fit <- function(x) {
  parts <- unclass(x)
  table <- coefficient_table(x)
  # Without its package's summary(), any part of a fit may be what its standard errors come from.
  if (is.null(table)) return(NULL)
  # The standard errors of a perfect fit are nothing but rounding.
  if (isTRUE(attempt(max(abs(parts$residuals)) < 1e-9 * max(abs(parts$fitted.values))))) {
    table <- table[, 1, drop = FALSE]
  }
  # Whatever has a row for each observation is a working part too, under any name.
  cases <- NROW(parts$residuals)
  is_working <- function(part) is.atomic(part) && cases > 2 * nrow(table) && NROW(part) == cases
  internals <- c(fit_internals, unlist(internals_by_class[class(x)]))
  kept <- parts[!names(parts) %in% internals & !vapply(parts, is_working, TRUE)]
  # felm keeps the statistics of each outcome a second time.
  if (inherits(x, "felm") && length(kept$STATS) == 1) kept$STATS <- NULL
  kept <- lapply(kept, said_by_covariances)
  # Aliased terms are NA among the coefficients, and absent from the table.
  if (is.numeric(kept$coefficients) && !anyNA(kept$coefficients)) kept$coefficients <- NULL
  c(list("coefficient table" = table, class = class(x), formula = attempt(format(stats::formula(x))),
         observations = attempt(stats::nobs(x)), sigma = if (ncol(table) > 1) attempt(stats::sigma(x))),
    kept, attributes(x)[setdiff(names(attributes(x)), c("names", "class"))])
}

# How the fit was asked for and found is no part of what its summary says.
said_by_summary <- function(x) {
  parts <- unclass(x)
  parts <- parts[!names(parts) %in% c("call", unlist(internals_by_class[class(x)]))]
  if (inherits(x, "summary.merMod")) {
    attr(parts$vcov, "factors") <- NULL
    parts$AICtab <- unname(parts$AICtab)
    parts$varcor <- lapply(parts$varcor, function(block) block[, , drop = FALSE])
  }
  c(lapply(parts, said_by_covariances), attributes(x)[names(attributes(x)) != "names"])
}

# R has reworded some tests, and some keep a copy of their data.
said_by_test <- function(x) {
  parts <- unclass(x)
  parts$method <- trimws(gsub("(exact|asymptotic) (?=test|one-|two-)", "", tolower(parts$method), perl = TRUE))
  if (length(parts$estimate) == 1 && grepl("t-test", parts$method[1])) parts$estimate <- unname(parts$estimate)
  parts["null.value"] <- list(unname(parts$null.value))
  parts[names(parts) != "data"]
}

# metafor's fits keep their data several times, in parts that change with its version. Any other part is compared.
meta_analysis_internals <- c(
  "b", "tau2.fix", "tau2.f", "vt", "QMdf", "k.f", "k.eff", "k.all", "p", "p.eff", "parms", "int.only", "int.incl",
  "intercept", "allvipos", "coef.na", "X", "weights", "yi.f", "vi.f", "X.f", "weights.f", "M", "outdat.f", "ni",
  "ni.f", "ids", "not.na", "subset", "slab.null", "model", "weighted", "dfs", "ddf", "s2w", "btt", "m", "digits",
  "control", "verbose", "add", "to", "drop00", "data", "formula.yi", "formula.mods", "version", "call", "time", "V",
  "W", "V.f", "W.f", "G", "H", "hessian", "vvc", "sparse", "dist", "vc.fix", "withS", "withG", "withH", "withR",
  "formulas", "sigma2s", "tau2s", "rhos", "gamma2s", "phis", "s.names", "g.names", "h.names", "s.levels",
  "s.levels.f", "s.nlevels", "s.nlevels.f", "g.nlevels.f", "g.nlevels", "h.nlevels.f", "h.nlevels", "g.levels.f",
  "g.levels.k", "g.levels.comb.k", "h.levels.f", "h.levels.k", "h.levels.comb.k", "struct", "Rfix", "R", "Rscale",
  "mf.r", "mf.s", "mf.g", "mf.g.f", "mf.h", "mf.h.f", "Z.S", "Z.G1", "Z.G2", "Z.H1", "Z.H2", "random", "chksumyi",
  "chksumvi", "chksumX", "QEdf", "vccon", "chksumV", "optbeta"
)

said_by_meta_analysis <- function(x) {
  parts <- unclass(x)
  estimates <- c("beta", "se", "zval", "pval", "ci.lb", "ci.ub")
  table <- matrix(unlist(parts[estimates]), ncol = length(estimates), dimnames = list(rownames(parts$beta), estimates))
  c(list("coefficient table" = table, class = class(x), covariances = said_by_covariances(parts$vb),
         studies = cbind(yi = as.numeric(parts$yi), vi = as.numeric(parts$vi))),
    parts[setdiff(names(parts), c(estimates, "vb", "yi", "vi", meta_analysis_internals))])
}

said_by_mixed_model <- function(x) {
  list("coefficient table" = stats::coef(summary(x)), formula = format(stats::formula(x)),
       family = stats::family(x), observations = stats::nobs(x), likelihood = as.numeric(stats::logLik(x)),
       variances = as.data.frame(lme4::VarCorr(x)), effects = lapply(lme4::ranef(x, condVar = FALSE), as.matrix))
}

# Its other slots hold the data, the options and how long each stage took.
said_by_structural_model <- function(x) {
  slots <- attributes(x)
  columns <- c("lhs", "op", "rhs", "group", "level", "label", "est", "se")
  table <- as.data.frame(slots$ParTable[intersect(columns, names(slots$ParTable))], stringsAsFactors = FALSE)
  list(parameters = table, observations = attr(slots$Data, "nobs"), estimator = slots$Options$estimator,
       draws = slots$boot$coef, converged = slots$optim$converged,
       covariances = said_by_covariances(slots$vcov$vcov),
       tests = lapply(slots$test, function(test) unlist(test[c("stat", "df", "pvalue")])),
       baseline = unname(unlist(slots$baseline$test[[1]][c("stat", "df")])))
}

# lme4 has renamed a column.
said_by_anova <- function(x) stats::setNames(x, replace(names(x), names(x) == "-2*log(L)", "deviance"))

# None of these needs a package. Fits of other kinds are listed as they are.
reader_of_fit <- function(x) {
  kind <- class(x)[1]
  if (isS4(x) && kind == "lavaan") return(said_by_structural_model)
  if (!is.list(x)) return(NULL)
  if (is_fit(x)) return(said_by_fit)
  if (kind %in% c("rma.uni", "rma.mv") && all(c("beta", "zval", "yi") %in% names(x))) return(said_by_meta_analysis)
  if (inherits(x, "htest")) return(said_by_test)
  if (inherits(x, "anova") && is.data.frame(x)) return(said_by_anova)
  if (startsWith(kind, "summary.") && any(c("coefficients", "p.table") %in% names(x))) said_by_summary
}

# The names of its parts are its package's choice. Those of other lists may be groups in the data.
has_fixed_parts <- function(x) {
  !is.data.frame(x) && (!is.null(reader_of_fit(x)) || inherits(x, c("survfit", "survdiff")))
}
