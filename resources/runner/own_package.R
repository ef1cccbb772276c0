# Installs a project that is itself an R package, as it stands now, for this R process and those that it starts.

install_own_package <- function() {
  name <- Sys.getenv("REPRISE_OWN_PACKAGE")
  Sys.unsetenv("REPRISE_OWN_PACKAGE")
  # The build writes beside its sources, so it gets a copy.
  copy <- file.path(tempfile(), name)
  library_folder <- tempfile()
  for (folder in c(copy, library_folder)) dir.create(folder, recursive = TRUE)
  parts <- file.path("/project", c("DESCRIPTION", "NAMESPACE", "R", "src", "data", "inst", "configure"))
  file.copy(parts[file.exists(parts)], copy, recursive = TRUE)
  arguments <- c("CMD", "INSTALL", "--no-docs", "--no-byte-compile", "--no-test-load", "-l", library_folder, copy)
  log <- suppressWarnings(system2(file.path(R.home("bin"), "R"), shQuote(arguments), stdout = TRUE, stderr = TRUE))
  if (!is.null(attr(log, "status"))) message(paste(log, collapse = "\n"))
  .libPaths(c(library_folder, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = ":"))
}

install_own_package()
