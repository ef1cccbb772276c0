# Installs the packages in /reprise-r/sources into /reprise-r/new. What else they need is installed already.
# The caller defines `cores` and `sources`: for each its name, its version and, if it is from GitHub, its folder there.
# It has to work on R 3.3 and later.
# nolint start: object_usage_linter.
library_folder <- "/reprise-r/new"
repository <- file.path(tempdir(), "repository")
contrib <- file.path(repository, "src", "contrib")
dir.create(contrib, recursive = TRUE)
wanted <- vapply(sources, `[[`, "", "name")

add_to_repository <- function(source) {
  name <- source[["name"]]
  file <- file.path("/reprise-r/sources", paste0(name, ".tar.gz"))
  target <- file.path(contrib, sprintf("%s_%s.tar.gz", name, source[["version"]]))
  if (is.na(source[["folder"]])) return(file.copy(file, target))
  unpacked <- tempfile()
  utils::untar(file, exdir = file.path(unpacked, "all"))
  previous <- setwd(unpacked)
  on.exit(setwd(previous))
  file.rename(normalizePath(Sys.glob(file.path("all", "*", source[["folder"]]))[1]), name)
  system2("tar", c("-czf", shQuote(target), name))
}
for (source in sources) add_to_repository(source)

# Listing what is installed keeps the installer from looking for it anywhere else.
fields <- c("Package", "Version", "Depends", "Imports", "LinkingTo")
invisible(tools::write_PACKAGES(contrib, type = "source"))
present <- utils::installed.packages(noCache = TRUE)[, c("Package", "Version", "Priority"), drop = FALSE]
present <- present[!duplicated(present[, 1]) & !present[, 1] %in% wanted & !present[, 3] %in% "base", 1:2, drop = FALSE]
index <- rbind(read.dcf(file.path(contrib, "PACKAGES"), fields), cbind(present, matrix(NA, nrow(present), 3)))
unlink(Sys.glob(file.path(contrib, "PACKAGES*")))
write.dcf(index, file.path(contrib, "PACKAGES"))

.libPaths(c(library_folder, .libPaths()))
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = ":"))
options(repos = c(local = paste0("file://", repository)))

load_renv <- function() {
  folder <- file.path(tempdir(), "renv")
  dir.create(folder)
  Sys.setenv(RENV_PATHS_ROOT = file.path(tempdir(), "root"), RENV_WATCHDOG_ENABLED = "FALSE")
  quickly <- c("--no-byte-compile", "--no-docs", "--no-test-load", "-l", folder, "/reprise-r/renv.tar.gz")
  file.exists("/reprise-r/renv.tar.gz") &&
    system2(file.path(R.home("bin"), "R"), c("CMD", "INSTALL", quickly), stdout = FALSE, stderr = FALSE) == 0 &&
    requireNamespace("renv", lib.loc = folder, quietly = TRUE)
}

if (load_renv()) {
  options(
    renv.consent = TRUE, renv.verbose = TRUE, renv.config.install.jobs = cores, renv.config.install.remotes = FALSE,
    renv.config.install.staged = FALSE, renv.config.cache.enabled = FALSE, renv.config.ppm.enabled = FALSE,
    renv.config.crandb.enabled = FALSE, renv.config.sysreqs.check = FALSE, renv.settings.bioconductor.enabled = FALSE
  )
  renv::install(wanted, library = .libPaths(), rebuild = wanted, transactional = FALSE, prompt = FALSE,
                project = tempdir())
} else {
  utils::install.packages(wanted, library_folder, dependencies = FALSE,
                          Ncpus = if (nzchar(Sys.which("make"))) cores else 1L)
}
# nolint end
