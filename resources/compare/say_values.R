# What an object says, as opposed to how it is built. `said()` gives a plain list to be listed in the object's place,
# or NULL for an object that is listed as it is.

# The working parts of a fit. Its estimates rest on them, and they hold little but copies of the data and rounding.
fit_internals <- c(
  "residuals", "fitted.values", "fitted", "effects", "qr", "R", "model", "x", "y", "X", "data", "weights",
  "prior.weights", "linear.predictors", "working_residuals", "scores", "offset", "assign", "call", "call_env", "terms",
  "control", "iter", "niter", "iterations", "method", "na.action", "boundary", "lp", "hessian", "Hessian", "sumFE",
  "fixef_id", "obs_selection", "model_info", "env", "groups", "formula", "m", "convInfo", "optinfo", "devcomp", "rV"
)

attempt <- function(value) tryCatch(suppressMessages(suppressWarnings(value)), error = function(error) NULL)

# A saved fit does not load the package that has its summary().
fit_packages <- c(
  felm = "lfe", plm = "plm", fixest = "fixest", lm_robust = "estimatr", iv_robust = "estimatr", ivreg = "AER",
  coxph = "survival", polr = "MASS", negbin = "MASS", rlm = "MASS", svyglm = "survey", clm = "ordinal",
  gam = "mgcv", survfit = "survival", survdiff = "survival", summary.coxph = "survival", summary.gam = "mgcv",
  summary.merMod = "lme4", lme = "nlme"
)

load_package_of <- function(x) {
  for (package in fit_packages[intersect(class(x), names(fit_packages))]) attempt(loadNamespace(package))
}

# No code of the project is loaded here, so a class that has a method is a package's.
is_result_of_package <- function(x) {
  if (!is.list(x) || is.data.frame(x) || is.null(names(x))) return(FALSE)
  load_package_of(x)
  any(vapply(class(x), function(name) !is.null(utils::getS3method("print", name, optional = TRUE)), TRUE))
}

coefficient_table <- function(x) {
  load_package_of(x)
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
  kept <- parts[!names(parts) %in% fit_internals & !vapply(parts, is_working, TRUE)]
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
  parts <- parts[!names(parts) %in% c("call", "control", "convInfo", "optinfo", "devcomp")]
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
       converged = slots$optim$converged, covariances = said_by_covariances(slots$vcov$vcov),
       tests = lapply(slots$test, function(test) unlist(test[c("stat", "df", "pvalue")])),
       baseline = unname(unlist(slots$baseline$test[[1]][c("stat", "df")])))
}

# Versions differ in which defaults they write into a layer.
chosen_settings <- function(layer) {
  defaults <- c(formals(environment(layer$geom$draw_group)$f), formals(environment(layer$geom$draw_panel)$f),
                list(na.rm = FALSE, orientation = NA, flipped_aes = FALSE))
  is_default <- function(name) {
    identical(layer$geom_params[[name]], defaults[[name]]) || is.symbol(layer$geom_params[[name]])
  }
  chosen <- Filter(Negate(is_default), as.character(names(layer$geom_params)))
  layer$geom_params[sort(chosen, method = "radix")]
}

said_by_ggplot <- function(x) {
  # Jitter is drawn while a plot is built.
  set.seed(1)
  built <- ggplot2::ggplot_build(x)
  plot <- built$plot
  axis <- function(scale) list(at = scale$get_breaks(), labels = as.character(scale$get_labels()))
  said <- list(
    layers = lapply(built$data, function(layer) layer[order(enc2utf8(names(layer)), method = "radix")]),
    geoms = vapply(unname(plot$layers), function(layer) class(layer$geom)[1], ""),
    settings = lapply(unname(plot$layers), chosen_settings),
    labels = lapply(as.list(plot$labels)[sort(names(plot$labels), method = "radix")], as.character),
    panels = built$layout$layout,
    coordinates = class(plot$coordinates)[1],
    ranges = lapply(built$layout$panel_params, function(panel) panel[grep("range$", names(panel))]),
    scales = lapply(c(built$layout$panel_scales_x, built$layout$panel_scales_y,
                      plot$scales$non_position_scales()$scales), axis)
  )
  if (inherits(x, "patchwork")) said$patches <- x$patches$plots
  said
}

# Other settings may then be those of the other version, so they are left to a person.
said_by_ggplot_of_any_version <- function(x) {
  said <- said_by_ggplot(renewed_ggplot(x))
  write_lines("U", "settings of layers", escaped(paste(deparse(said$settings), collapse = "")))
  said[names(said) != "settings"]
}

said_by_flextable <- function(x) {
  cells_of <- function(part) {
    content <- if (is.null(part$content$data)) part$content$content$data else part$content$data
    stopifnot(is.matrix(content))
    # A picture or an equation in a cell has no text.
    text <- vapply(content, function(chunks) {
      stopifnot(!any(lengths(chunks$img_data) > 0 & !is.na(chunks$img_data)), all(is.na(chunks$eq_data)))
      paste0(chunks$txt, ifelse(chunks$bold %in% TRUE, " [bold]", ""),
             ifelse(chunks$italic %in% TRUE, " [italics]", ""),
             ifelse(is.na(chunks$color), "", paste0(" [", chunks$color, "]")), collapse = "")
    }, "")
    looks <- list(bold = part$styles$text$bold$data, italics = part$styles$text$italic$data,
                  colour = part$styles$text$color$data, shading = part$styles$cells$background.color$data)
    for (name in names(looks)) {
      look <- as.character(looks[[name]])
      marked <- !look %in% c("FALSE", "black", "#000000", "transparent", NA)
      if (length(look) == length(text)) text[marked] <- paste0(text, " [", name, " ", look, "]")[marked]
    }
    matrix(text, nrow(content), ncol(content), dimnames = list(NULL, colnames(content)))
  }
  parts <- unclass(x)
  shown <- Filter(function(part) NROW(part$dataset) > 0, parts[c("header", "body", "footer")])
  c(lapply(shown, cells_of), list(caption = parts$caption$value))
}

said_by_gt <- function(x) {
  parts <- unclass(x)
  shown <- c("_heading", "_spanners", "_stubhead", "_footnotes", "_source_notes", "_styles", "_summary")
  c(list(cells = as.data.frame(gt::extract_body(x)), labels = lapply(parts$`_boxhead`$column_label, as.character)),
    parts[intersect(shown, names(parts))])
}

# These need their package, and may fail on an object that another version of it made.
package_readers <- list(
  ggplot = said_by_ggplot, flextable = said_by_flextable, gt_tbl = said_by_gt, lmerMod = said_by_mixed_model,
  glmerMod = said_by_mixed_model, lmerModLmerTest = said_by_mixed_model
)

readers_across_versions <- utils::modifyList(package_readers, list(ggplot = said_by_ggplot_of_any_version))

said <- function(x, readers) {
  if (isS4(x) && identical(class(x)[1], "lavaan")) return(said_by_structural_model(x))
  if (is_fit(x)) return(said_by_fit(x))
  if (class(x)[1] %in% c("rma.uni", "rma.mv") && is.list(x) && all(c("beta", "zval", "yi") %in% names(x))) {
    return(said_by_meta_analysis(x))
  }
  if (is.list(x) && inherits(x, "htest")) return(said_by_test(x))
  if (is.list(x) && startsWith(class(x)[1], "summary.") && any(c("coefficients", "p.table") %in% names(x))) {
    return(said_by_summary(x))
  }
  if (is.data.frame(x) && inherits(x, "anova") && "-2*log(L)" %in% names(x)) {
    return(stats::setNames(x, replace(names(x), names(x) == "-2*log(L)", "deviance")))
  }
  known <- intersect(attr(x, "class", exact = TRUE), names(package_readers))
  if (length(known) == 0) return(NULL)
  if (!is.null(readers)) {
    library(methods)
    return(suppressMessages(suppressWarnings(readers[[known[1]]](x))))
  }
  unread <- structure(class = c("unread", "condition"), list(message = known[1], call = NULL))
  signalCondition(unread)
  list(class = known[1], data = attempt(if (known[1] == "ggplot" && is.data.frame(x$data)) x$data))
}
