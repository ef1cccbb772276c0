# Ends only the statement that failed, as the console does. What it would have made is lost, and so is all that uses
# that, so that nothing is computed from a value that is out of date.

lost_words <- "was not made, since an earlier statement failed"

root_name <- function(target) {
  while (is.call(target) && length(target) > 1L) target <- target[[2L]]
  if (is.name(target) || is.character(target)) as.character(target)
}

assigned_names <- function(code) {
  if (!is.call(code) || identical(code[[1L]], as.name("function"))) return(NULL)
  callee <- if (is.name(code[[1L]])) as.character(code[[1L]]) else ""
  assigns <- callee %in% c("<-", "=", "<<-", "%<>%") || (callee == "[" && ":=" %in% all.names(code))
  c(if (assigns) root_name(code[[2L]]), unlist(lapply(Filter(is.call, as.list(code)), assigned_names)))
}

# Reading the name fails, until the script gives it a value again.
lose_name <- function(name, envir) {
  force(name)
  suppressWarnings(rm(list = name, envir = envir))
  makeActiveBinding(name, function(value) {
    if (missing(value)) stop(name, " ", lost_words, ".", call. = FALSE)
    rm(list = name, envir = envir)
    assign(name, value, envir)
  }, envir)
}

# The statement in progress, if the script can go on after it.
losable_statement <- function() {
  if (!plan$goes_on) return(NULL)
  where <- current_statement()
  if (where$depth > 0L) {
    frame <- sys.frame(where$depth)
    list(code = frame$exprs[frame$i], envir = frame$envir, source = where$depth)
  } else if (startsWith(main$file, "/project/")) {
    # R drops the rest of the line as well.
    last <- state$top
    ends <- vapply(attr(main$statements, "srcref"), `[[`, 0L, 8L)
    while (isTRUE(main$lines[last + 1L] == ends[last])) last <- last + 1L
    list(code = main$statements[state$top:last], envir = globalenv(), last = last)
  }
}

follows_from_loss <- function(condition) {
  if (!isTRUE(state$has_failed)) return(FALSE)
  unknown_name <- isTRUE(state$lost_unknown_names) && grepl("not found|could not find", conditionMessage(condition))
  unknown_name || identical(state$lost_at, state$ticks) ||
    grepl(paste0(lost_words, "|lost_plot"), gsub("[[:space:]]+", " ", conditionMessage(condition)))
}

# The app takes no file for a result that was open at this moment.
note_loss <- function(statement) {
  file.create(file.path(exchange, "lost"))
  state$lost_at <- state$ticks
  state$spoiled_devices <- grDevices::dev.list()
  for (name in unique(unlist(lapply(statement$code, assigned_names)))) lose_name(name, statement$envir)
  brings_names <- c("library", "require", "p_load", "load", "attach", "source", "source_url", "source_gist", "assign")
  if (any(brings_names %in% all.names(statement$code))) state$lost_unknown_names <- TRUE
  # ggsave() would save the plot before.
  if (isNamespaceLoaded("ggplot2")) ggplot2::set_last_plot(structure(list(), class = "lost_plot"))
  state$has_losses <- TRUE
  for (number in source_frames()) assign("has_losses", TRUE, sys.frame(number))
}

# Many devices write their file only when they are closed.
note_spoiled_figures <- function() {
  open <- intersect(state$spoiled_devices, grDevices::dev.list())
  if (length(open) < length(state$spoiled_devices)) file.create(file.path(exchange, "spoiled"))
  state$spoiled_devices <- open
}

leave_statement <- function(statement) {
  if (!is.null(statement$source)) {
    inner <- seq(statement$source + 1L, sys.nframe())
    evaluating <- Find(function(number) identical(sys.function(number), base::eval), inner)
    do.call("return", list(quote(invisible())), envir = sys.frame(evaluating))
  }
  # R calls no task callback after an error. The next statement starts once the failed one has cleaned up.
  start_next <- function() {
    if (state$top > statement$last) return()
    state$top <- statement$last
    start_top_statement()
  }
  # A primitive that dispatches, such as `$<-`, has a frame too, and an exit hook on that crashes R.
  outermost <- sys.frame(Find(function(number) typeof(sys.function(number)) == "closure", seq_len(sys.nframe())))
  do.call(on.exit, list(as.call(list(start_next)), add = TRUE), envir = outermost)
  # Rscript ends at an error unless this option is set.
  if (is.null(getOption("error"))) options(error = quote(invisible()))
  invokeRestart("abort")
}
