# Reports warnings, and what is known at an uncaught error. Names and types only: never a data value.

describe_object <- function(name, envir) {
  value <- if (bindingIsActive(name, envir)) NULL else tryCatch(get(name, envir), error = function(e) NULL)
  parts <- if (is.list(value)) unclass(value)[seq_len(min(length(unclass(value)), 5000L))]
  columns <- if (is.matrix(value)) colnames(value) else names(parts)
  types <- if (is.list(value) && length(columns)) vapply(parts, function(part) class(part)[1L], "", USE.NAMES = FALSE)
  list(name = name, type = class(value)[1L], columns = I(as.character(columns)), column_types = I(as.character(types)))
}

describe_scope <- function(envir) {
  names <- ls(envir)
  # An argument may be the promise that failed, and reading it would run it again.
  arguments <- unlist(lapply(seq_len(sys.nframe()), function(number) {
    if (identical(sys.frame(number), envir) && !identical(envir, globalenv())) names(formals(sys.function(number)))
  }))
  lapply(names[seq_len(min(length(names), 2000L))], function(name) {
    if (name %in% arguments) list(name = name, type = "argument") else describe_object(name, envir)
  })
}

# The innermost frame of a function that the project defined, else the global environment.
project_frame <- function() {
  is_project_function <- function(number) {
    home <- environment(sys.function(number))
    while (is.environment(home) && environmentName(home) == "") home <- parent.env(home)
    identical(home, globalenv())
  }
  number <- Position(is_project_function, seq_len(sys.nframe()), right = TRUE)
  if (is.na(number)) globalenv() else sys.frame(number)
}

# The package whose code raised the error. Callers are followed, not the stack: an argument that the project wrote is
# evaluated above the package's frames.
failing_package <- function(top) {
  plumbing <- c(
    "base", "stats", "utils", "methods", "graphics", "grDevices", "grid", "tools", "parallel", "rlang", "cli", "vctrs",
    "lifecycle", "glue", "tidyselect", "magrittr", "purrr", "withr", "S7", "evaluate", "knitr", "rmarkdown", "xfun",
    "targets", "drake"
  )
  parents <- sys.parents()
  number <- top
  while (number > 0L && identical(sys.function(number), .handleSimpleError)) number <- number - 1L
  while (number > 0L && !identical(sys.frame(number), globalenv())) {
    home <- environment(sys.function(number))
    name <- if (is.null(home)) "base" else environmentName(topenv(home))
    if (name == "R_GlobalEnv") break
    if (!name %in% plumbing) return(name)
    number <- if (parents[number] < number) parents[number] else 0L
  }
  ""
}

run_probe <- function(envir) {
  path <- "/reprise/runner/probe.R"
  if (!file.exists(path)) return("")
  printed <- utils::capture.output(tryCatch(
    for (statement in parse(path)) {
      result <- .Internal(withVisible(eval(statement, envir)))
      if (result$visible) print(result$value)
    },
    error = function(e) cat("Error:", conditionMessage(e), "\n")
  ))
  substr(paste(printed, collapse = "\n"), 1L, 1e6L)
}

# With `ends_part`, the process may go on, and has failed all the same.
report_failure <- function(..., ends_part = FALSE) {
  frame <- project_frame()
  unlink(unfinished_mark)
  scopes <- unique(list(frame, globalenv()))
  emit(
    if (ends_part || is_delegate) "part-failed" else "error", ...,
    # With options(error = ), R goes on to the next statement and exits with status 0.
    swallowed = !is.null(getOption("error")),
    working_folder = as.character(c(getwd(), "")[1L]),
    attached = I(.packages()),
    objects = unlist(lapply(scopes, describe_scope), recursive = FALSE),
    probe_output = run_probe(frame)
  )
  state$has_failed <- TRUE
}

report_syntax_error <- function(script, ...) {
  report_failure(
    ..., syntax = TRUE, message = script$error$message, line = script$error$line,
    where = list(file = script$file, index = length(script$lines) + 1L, depth = 0L)
  )
}

unparsable_sourced_script <- function() {
  frames <- source_frames()
  frame <- if (length(frames)) sys.frame(max(frames))
  if (is.null(frame) || !is.null(frame$i) || !nzchar(path <- sourced_path(frame))) return(NULL)
  script <- outline(path)
  if (!is.null(script$error)) script
}

report_error <- function(condition, calls, ends_part) {
  stack <- vapply(calls, call_text, "")
  failed_call <- call_text(conditionCall(condition))
  # A watched function is called as `original` by its wrapper, which has the name that the user knows.
  wrapped <- which(startsWith(stack, "original("))
  if (startsWith(failed_call, "original(") && length(wrapped)) failed_call <- stack[max(wrapped) - 1L]
  report_failure(
    message = substr(conditionMessage(condition), 1L, 8000L), call = failed_call,
    condition_classes = I(class(condition)), stack = I(stack[!startsWith(stack, "original(")]),
    where = current_statement(), package = failing_package(length(stack)), ends_part = ends_part
  )
}

# The script or the statement that a run which goes on can leave behind.
way_on <- function() {
  ending <- quietly(ending_script())
  if (!is.null(ending)) return(list(script = ending))
  lost <- quietly(losable_statement())
  if (!is.null(lost)) list(statement = lost)
}

go_on <- function(way, condition) {
  cat("Error: ", conditionMessage(condition), "\nReprise goes on after ",
      if (is.null(way$script)) "this statement" else basename(way$script$path), ".\n", sep = "", file = stderr())
  if (!is.null(way$script)) go_on_after(way$script)
  quietly(note_loss(way$statement))
  leave_statement(way$statement)
}

is_worth_reporting <- function(condition, way) {
  if (!is.null(way$script)) return(TRUE)
  # A pipeline raises the error of a target once more.
  !identical(state$failed_at, state$ticks) && !(!is.null(way) && follows_from_loss(condition))
}

# A global handler is reached only by errors that no try() or tryCatch() takes.
on_error <- function(condition, ends_part = FALSE) {
  calls <- sys.calls()[seq_len(sys.nframe() - if (ends_part) 2L else 1L)]
  has_ended <- !is_delegate && state$top > length(main$lines)
  if (Sys.getpid() != own_process || has_ended || inherits(condition, "tar_condition_cancel")) return()
  way <- if (!ends_part) way_on()
  quietly({
    script <- unparsable_sourced_script()
    in_part <- ends_part || !is.null(way)
    is_new <- is_worth_reporting(condition, way)
    if (!is.null(script)) {
      report_syntax_error(script, ends_part = in_part)
    } else if (is_new) {
      report_error(condition, calls, in_part)
    }
    if (ends_part) state$failed_at <- state$ticks else if (!in_part && is_new) checkpoint_at_failure()
  })
  # With no failure on record, a script that went on to its end would pass for sound.
  if (!is.null(way) && isTRUE(state$has_failed)) go_on(way, condition)
}

on_warning <- function(condition, ...) {
  # A worker that is killed raises no error at all.
  if (grepl("did not deliver (a )?results?", conditionMessage(condition))) report_swallowed(condition)
  if (!identical(state$warned_at, state$ticks)) state$warnings <- min(state$warnings, max_warnings - 5L)
  if (state$warnings >= max_warnings) return()
  state$warned_at <- state$ticks
  state$warnings <- state$warnings + 1L
  tryCatch(
    emit("warning", message = substr(conditionMessage(condition), 1L, 2000L), call = call_text(condition$call), ...),
    error = function(e) NULL
  )
}

# Some packages tell of a fragile fit only in a message.
on_message <- function(condition, ...) {
  fragile <- "singular\\)? fit|rank.deficient|(not|failed to) converge|because of collinearity"
  if (isTRUE(grepl(fragile, conditionMessage(condition), useBytes = TRUE))) on_warning(condition, ...)
}

on_error_before_r4 <- function() {
  for (message in names(baseenv()$last.warning)) on_warning(simpleWarning(message))
  text <- sub("\nCalls: .*", "", geterrmessage())
  on_error(simpleError(trimws(sub("^Error( in .*? )?:", "", text, perl = TRUE))))
  .Internal(quit("no", 1L, FALSE))
}
