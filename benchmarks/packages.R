# What `reprise repair PACKAGE --yes` makes of each package in a folder, and how long it takes.
#   Rscript benchmarks/packages.R build/bin/reprise FOLDER [REPORTS]
# REPORTS keeps each report and its time, and a package that has one there is not run again. Needs r-cran-jsonlite.
# Installing counts as the job's time, so take the times from a second round, into another REPORTS.
arguments <- commandArgs(TRUE)
program <- normalizePath(arguments[1], mustWork = TRUE)
reports <- c(arguments[-(1:2)], tempfile())[1]
dir.create(reports, showWarnings = FALSE)

measure <- function(package) {
  stored <- file.path(reports, paste0(basename(package), c(".json", ".seconds")))
  if (!all(file.exists(stored))) {
    call <- c("repair", shQuote(package), "--yes", "--json")
    time <- system.time(system2(program, call, stdout = stored[1], stderr = FALSE, stdin = "/dev/null"))
    writeLines(format(time[["elapsed"]]), stored[2])
  }
  report <- jsonlite::read_json(stored[1])
  verdicts <- vapply(report$outputs, `[[`, "", "verdict")
  # The steps of the last run are the repaired code, as bare R would run it in turn.
  bare <- sum(vapply(report$run$steps, `[[`, 0, "seconds"))
  data.frame(package = strtrim(basename(package), 30), verdict = report$verdict,
             match = sum(verdicts %in% c("identical", "close")), look = sum(verdicts %in% c("look", "unreadable")),
             different = sum(verdicts == "different"), not_compared = sum(verdicts %in% c("missing", "unchecked")),
             times_bare = round(as.numeric(readLines(stored[2])) / bare, 1))
}

table <- do.call(rbind, lapply(list.dirs(arguments[2], recursive = FALSE), measure))
print(table, row.names = FALSE)
ended <- table$verdict != "failed"
cat(sprintf("%d of %d run to their end. %d outputs are compared, and %d match.\n", sum(ended), nrow(table),
            sum(table[c("match", "look", "different")]), sum(table$match)))
cat(sprintf("Those that run to their end take a median of %.1f x (target 1.5).\n", median(table$times_bare[ended])))
