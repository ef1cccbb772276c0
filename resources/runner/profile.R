# R's site profile for an observed run. The runner's files share one environment.
# A child R process gets it only from the project's own system() calls, and then reports nothing but its errors.
if (file.exists(file.path(R.home("etc"), "Rprofile.site"))) {
  sys.source(file.path(R.home("etc"), "Rprofile.site"), globalenv(), keep.source = FALSE)
}

local({
  runner <- new.env(parent = baseenv())
  own <- if (nzchar(Sys.getenv("REPRISE_SCRIPT"))) c("checkpoints.R", "failures.R", "observe.R") else "child.R"
  if (dir.exists("/reprise/downloads")) own <- c("downloads.R", own)
  eval(do.call(c, lapply(file.path("/reprise/runner", c("common.R", "swallowed.R", own)), parse)), runner)
  Sys.unsetenv(c("R_PROFILE", "REPRISE_SCRIPT", "REPRISE_TICK"))
  runner$start_observing()
  invisible()
}, envir = new.env(parent = baseenv()))
