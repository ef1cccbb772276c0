# What Reprise costs beside bare Rscript. Usage: Rscript benchmarks/repair_speed.R build/bin/reprise [ROUNDS] [SECONDS]
# Each round times every kind of work once, so that a change in the machine's load hits them alike.

arguments <- commandArgs(trailingOnly = TRUE)
reprise <- normalizePath(arguments[1L])
rounds <- as.integer(c(arguments[-1L], 7L)[1L])
work_seconds <- as.numeric(c(arguments[-(1:2)], 20)[1L])
root <- tempfile("repair-speed")
Sys.setenv(XDG_DATA_HOME = file.path(root, "data"), OPENBLAS_NUM_THREADS = 1L, OMP_NUM_THREADS = 1L)

model_statement <- function(number) {
  sprintf("print(coef(glm(outcome ~ v1 + v2 + v3 + v%d, binomial, survey[seq_len(2e5), ])))", 4L + number %% 20L)
}

# The columns come from a binary file, so a wrong name shows only at run time.
study <- function(models) {
  c(
    "survey <- readRDS(\"data/survey.rds\")",
    "labels <- read.csv(\"data/labels.csv\")",
    "sink(\"results.txt\")",
    vapply(seq_len(models), model_statement, ""),
    "print(mean(survey[, \"household_income\"]))",
    "print(median(survey[, \"respondent_age\"]))",
    "print(quantile(survey[, \"years_of_school\"], c(0.1, 0.9)))",
    "print(sd(survey[, \"political_trust\"]))",
    "print(range(survey[, \"commute_minutes\"]))",
    "print(nrow(labels))",
    "sink()"
  )
}

with_faults <- function(lines, faults) {
  for (right in names(faults)) {
    stopifnot(any(grepl(right, lines, fixed = TRUE)))
    lines <- sub(right, faults[[right]], lines, fixed = TRUE)
  }
  lines
}

visible_faults <- c(
  "data/survey.rds" = "C:/Users/author/data/survey.rds", "read.csv(" = "readcsv(", "c(0.1, 0.9)" = "c(0.1 0.9)",
  "data/labels.csv" = "Data/Labels.csv", "print(nrow(labels))" = "print(nrow(labels)"
)
late_faults <- c(
  household_income = "houshold_income", respondent_age = "respondant_age", years_of_school = "years_of_shool",
  political_trust = "politcal_trust", commute_minutes = "comute_minutes"
)

write_project <- function(name, lines, data = NULL) {
  folder <- file.path(root, name)
  dir.create(folder, recursive = TRUE)
  if (!is.null(data)) file.copy(data, folder, recursive = TRUE)
  writeLines(lines, file.path(folder, "main.R"))
  folder
}

make_data <- function() {
  set.seed(1)
  survey <- as.data.frame(matrix(rnorm(30 * 850000), ncol = 30L))
  names(survey) <- c(paste0("v", 1:24), names(late_faults), "outcome")
  survey$outcome <- as.numeric(survey$outcome + survey$v1 > 0)
  folder <- file.path(root, "shared", "data")
  dir.create(folder, recursive = TRUE)
  saveRDS(survey, file.path(folder, "survey.rds"), compress = FALSE)
  write.csv(data.frame(name = names(survey)), file.path(folder, "labels.csv"))
  timing <- system.time(capture.output(for (number in 1:3) eval(str2lang(model_statement(number)))))
  list(folder = folder, models = ceiling(work_seconds / (timing[["elapsed"]] / 3)))
}

time_rscript <- function(folder) {
  old <- setwd(folder)
  on.exit(setwd(old))
  system.time(stopifnot(system2("Rscript", "main.R", stdout = FALSE) == 0L))[["elapsed"]]
}

time_reprise <- function(words, exit_code = 0L) {
  on.exit(unlink(file.path(root, "data"), recursive = TRUE))
  system.time(stopifnot(system2(reprise, words, stdout = FALSE, stderr = FALSE) == exit_code))[["elapsed"]]
}

data <- make_data()
right <- study(data$models)
bare <- write_project("bare", right, data$folder)
unbroken <- write_project("unbroken", right, data$folder)
visible <- write_project("visible", with_faults(right, visible_faults), data$folder)
late <- write_project("late", with_faults(right, late_faults), data$folder)
short <- write_project("short", sprintf("x <- %d + 1", 1:10000))
references <- file.path(root, "references")
dir.create(references)

times <- t(replicate(rounds, {
  bare_seconds <- time_rscript(bare)
  file.copy(file.path(bare, "results.txt"), references)
  against <- c("--reference", references)
  c(
    bare = bare_seconds,
    unbroken = time_reprise(c("run", unbroken, against)),
    visible = time_reprise(c("repair", visible, "--method", "rules", against)),
    late = time_reprise(c("repair", late, "--method", "rules", against)),
    short_bare = time_rscript(short),
    short = time_reprise(c("run", short), exit_code = 4L)
  )
}))
print(round(times, 2L))

typical <- apply(times, 2L, median)
describe_ratio <- function(work) {
  ratios <- times[, work] / times[, "bare"]
  sprintf("%.2f x, from %.2f to %.2f", median(ratios), min(ratios), max(ratios))
}
cat(
  sprintf("Bare Rscript: %.1f s, %d models\n", typical[["bare"]], data$models),
  sprintf("Unbroken, reprise run: %s (target 1.05)\n", describe_ratio("unbroken")),
  sprintf("Five faults visible without running: %s (target 1.2)\n", describe_ratio("visible")),
  sprintf("Five faults after the slow part: %s (target 2.3)\n", describe_ratio("late")),
  sprintf("10,000 short statements: %.2f s more (target 1.5)\n", typical[["short"]] - typical[["short_bare"]]),
  sep = ""
)
