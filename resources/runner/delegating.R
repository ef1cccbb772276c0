# Follows a step into the R processes that Make, a shell script or Quarto starts for it.
# They write to the same events as the driver that waits for them, and go on with its count of statements.

shared_ticks <- function() {
  files <- Filter(file.exists, c(tick_files, file.path(exchange, "count")))
  max(0L, as.integer(unlist(lapply(files, readLines))))
}

# A shell script may go on after an R that died, which cannot tell of that. So each leaves a mark while it works.
unfinished_mark <- file.path(exchange, paste0("unfinished-", own_process))

report_unfinished <- function() {
  last <- state$ticks
  for (mark in list.files(exchange, "^unfinished-", full.names = TRUE)) {
    noted <- readLines(mark)
    state$ticks <- as.integer(noted[2L])
    emit("part-failed", kind = "crash", where = list(file = noted[1L], line = 0L),
         message = "R ended before the script's last statement finished. The log may say why.")
    unlink(mark)
  }
  state$ticks <- last
}

delegate <- function(program, arguments) {
  writeLines(as.character(state$ticks), file.path(exchange, "count"))
  observing <- c("R_PROFILE=/reprise/runner/profile.R", "R_TESTS=/reprise/runner/vanilla.R", "REPRISE_DELEGATE=1")
  status <- suppressWarnings(system2(program, shQuote(arguments), env = observing))
  state$ticks <- shared_ticks()
  state$file <- ""
  report_unfinished()
  if (status != 0L) stop(sprintf("%s ended with exit status %d.", program, status), call. = FALSE)
}

# What the run is given counts as up to date, whatever its time of change; what is withheld has to be made.
run_make <- function(makefile) {
  given <- utils::head(list.files(recursive = TRUE), 5000L)
  goal <- if (any(grepl("^all *:", readLines(makefile, warn = FALSE), useBytes = TRUE))) "all"
  delegate("make", c(if (plan$goes_on) "--keep-going", "--file", makefile, paste0("--old-file=", given), goal))
}
