# Shows each target of a targets or drake pipeline as a statement. Both catch errors before a global handler can.

target_place <- function(name) {
  # A branch has a suffix after the name that the code gives it.
  for (stem in unique(c(name, sub("_[^_]*$", "", name), sub("_.*", "", name)))) {
    for (form in c("tar_\\w+\\(\\s*(name\\s*=\\s*)?\\Q%s\\E\\s*,", "^\\s*(name\\s*=\\s*)?\\Q%s\\E\\s*[,=]")) {
      for (path in state$scripts) {
        lines <- suppressWarnings(readLines(path))
        found <- grep(sprintf(form, stem), lines, perl = TRUE, useBytes = TRUE)
        found <- found[found >= min(grep("tar_|_plan\\(", lines, useBytes = TRUE), Inf)]
        if (length(found)) return(list(file = path, line = found[1L]))
      }
    }
  }
  list(file = state$scripts[1L], line = 0L)
}

# A warning that the code catches never gets here, and neither does an error.
observed <- function(code) {
  withCallingHandlers(code, warning = on_warning, error = function(condition) on_error(condition, ends_part = TRUE))
}

# Stands in for withCallingHandlers() in the function that evaluates a target's command.
handlers_of_target <- function(name) {
  function(command, ...) {
    place <- target_place(name)
    state$chunk <- list(file = place$file, index = 1L, depth = sys.nframe(), line = 0L, frame = environment())
    on.exit(state$chunk <- NULL)
    emit("script", file = place$file, lines = I(place$line))
    state$file <- ""
    start_statement(place$file, 1L)
    withCallingHandlers(observed(command), ...)
  }
}

watch_targets <- function() {
  watching <- function(name) {
    function(original) starting_with(original, bquote(assign("withCallingHandlers", .(handlers_of_target)(.(name)))))
  }
  wrap_when_loaded("targets", "build_init", watching(quote(tar_name())))
  wrap_when_loaded("drake", c("with_call_stack", "drake_with_call_stack_8a6af5"), watching(quote(target)))
}

# Each runs in this process, where the runner can see it.
run_targets <- function(script) {
  if (plan$goes_on) targets::tar_option_set(error = "continue")
  wrapper <- tempfile(fileext = ".R")
  writeLines(sprintf(".reprise$observed(source(%s)$value)", deparse(script)), wrapper)
  targets::tar_make(callr_function = NULL, envir = globalenv(), script = wrapper)
}

run_drake <- function(script) {
  config <- source(script)$value
  if (plan$goes_on) config$settings$keep_going <- TRUE
  drake::make_impl(config)
}
