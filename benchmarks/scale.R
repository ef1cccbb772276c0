# Whether cost grows faster than the work. Usage: Rscript benchmarks/scale.R build/bin/reprise [SCALE] [ROUNDS]
# At scale 1 the large project has 2 GB of data, 20,000 files and 500 scripts; the small one a tenth of each.
# With REPRISE_KEEP_PROJECTS=FOLDER the projects are written there and stay.

arguments <- commandArgs(trailingOnly = TRUE)
reprise <- normalizePath(arguments[1L])
scale <- as.numeric(c(arguments[-1L], 1)[1L])
rounds <- as.integer(c(arguments[-(1:2)], 3L)[1L])
root <- Sys.getenv("REPRISE_KEEP_PROJECTS", tempfile("scale"))
jobs <- tempfile("jobs")
Sys.setenv(XDG_DATA_HOME = jobs)

write_to <- function(folder, path, lines) {
  dir.create(dirname(file.path(folder, path)), showWarnings = FALSE, recursive = TRUE)
  writeLines(lines, file.path(folder, path))
}

site_file <- function(number) sprintf("data/region%03d/site%05d.csv", number %/% 100L, number)

analysis <- function(number, input) {
  c(
    sprintf("site <- read.csv(\"%s\")", input),
    sprintf("site$scaled%d <- site$value * %d", 1:30, 1:30),
    sprintf("write.csv(colMeans(site), \"tables/table%03d.csv\")", number)
  )
}

# A master script sources every analysis. One in fifty has a wrong path, so the repair grows with the project too.
write_project <- function(name, share) {
  folder <- file.path(root, name)
  if (dir.exists(folder)) return(folder)
  set.seed(1)
  scripts <- seq_len(round(500 * share))
  for (number in seq_len(round(19000 * share))) write_to(folder, site_file(number), c("value", round(runif(9L), 4L)))
  for (number in seq_len(round(20 * share))) {
    writeBin(runif(12.5e6), file.path(folder, "data", sprintf("scan%02d.bin", number)))
  }
  sources <- sprintf("code/analysis%03d.R", scripts)
  write_to(folder, "master.R", sprintf("source(\"%s\")", sources))
  for (number in scripts) write_to(folder, sources[number], analysis(number, site_file(number)))
  dir.create(file.path(folder, "tables"))
  old <- setwd(folder)
  on.exit(setwd(old))
  source("master.R", local = new.env())
  for (number in scripts[scripts %% 50L == 1L]) {
    write_to(folder, sources[number], analysis(number, paste0("C:/study/", site_file(number))))
  }
  folder
}

timed <- function(program, words, exit_code = 0L) {
  dir.create(jobs)
  on.exit(unlink(jobs, recursive = TRUE))
  # Or else each command would pay for writing out the files of the one before.
  system2("sync")
  times <- system.time(stopifnot(system2(program, words, stdout = FALSE, stderr = FALSE) %in% exit_code))
  times[["elapsed"]]
}

# The plain copy shows how the disk itself scales. A job makes two such copies.
measure <- function(folder) {
  c(
    copy = timed("cp", c("-r", folder, jobs)),
    scan = timed(reprise, c("scan", folder), 0:1),
    run = timed(reprise, c("run", folder), 3L),
    repair = timed(reprise, c("repair", folder, "--method", "rules"))
  )
}

folders <- c(small = write_project("small", scale / 10), large = write_project("large", scale))
times <- apply(replicate(rounds, sapply(folders, measure)), 1:2, median)
print(round(cbind(times, "large / small" = times[, "large"] / times[, "small"]), 2L))
