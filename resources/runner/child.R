# Watches an R process that the project started itself, for the errors that its parent would never see.

parent_tick <- as.integer(Sys.getenv("REPRISE_TICK", "0"))
child <- new.env()
child$statement <- 1L

child_script <- given_script()

child_place <- function() {
  lines <- tryCatch(
    vapply(attr(suppressWarnings(parse(child_script, keep.source = TRUE)), "srcref"), `[[`, 0L, 7L),
    error = function(e) integer()
  )
  if (is.na(lines[child$statement])) return(list(tick = parent_tick, depth = sys.nframe()))
  list(tick = parent_tick, depth = 0L, file = child_script, line = lines[child$statement])
}

start_observing <- function() {
  pass_over_skipped()
  watch_swallowed_errors(child_place)
  addTaskCallback(function(...) {
    child$statement <- child$statement + 1L
    TRUE
  }, name = "reprise")
  if (exists("globalCallingHandlers")) {
    globalCallingHandlers(error = function(condition) report_swallowed(condition, ended_script = TRUE))
  }
}
