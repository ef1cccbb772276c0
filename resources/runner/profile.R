# R's site profile for an observed run. The runner's files share one environment.
# An R that Make, a shell script or Quarto starts for a step is observed like any step. One that the project's own
# system() call starts reports nothing but its errors.
if (!"--vanilla" %in% commandArgs() && file.exists(file.path(R.home("etc"), "Rprofile.site"))) {
  sys.source(file.path(R.home("etc"), "Rprofile.site"), globalenv(), keep.source = FALSE)
}

local({
  runner <- new.env(parent = baseenv())
  runner$is_delegate <- nzchar(Sys.getenv("REPRISE_DELEGATE"))
  own <- if (nzchar(Sys.getenv("REPRISE_SCRIPT")) || runner$is_delegate) {
    c("checkpoints.R", "failures.R", "going_on.R", "losses.R", "delegating.R", "targets.R", "looks.R", "observe.R")
  } else {
    "child.R"
  }
  if (dir.exists("/reprise/downloads")) own <- c("downloads.R", own)
  eval(do.call(c, lapply(file.path("/reprise/runner", c("common.R", "swallowed.R", "skipping.R", own)), parse)), runner)
  Sys.unsetenv(c("R_PROFILE", "REPRISE_SCRIPT", "REPRISE_TICK", "REPRISE_DELEGATE", if (runner$is_delegate) "R_TESTS"))
  if (nzchar(Sys.getenv("REPRISE_OWN_PACKAGE"))) sys.source("/reprise/runner/own_package.R", runner)
  runner$start_observing()
  invisible()
}, envir = new.env(parent = baseenv()))
