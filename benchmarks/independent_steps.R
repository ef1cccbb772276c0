# A repair of an unbroken project with four independent steps, against bare Rscript running them in turn.
#   Rscript benchmarks/independent_steps.R build/bin/reprise [ROUNDS]
arguments <- commandArgs(TRUE)
program <- normalizePath(arguments[1], mustWork = TRUE)
rounds <- as.integer(c(arguments[-1], 3)[1])
folder <- tempfile()
dir.create(file.path(folder, "study", "results"), recursive = TRUE)
setwd(file.path(folder, "study"))
Sys.setenv(REPRISE_JOBS = file.path(folder, "jobs"), OPENBLAS_NUM_THREADS = 1, OMP_NUM_THREADS = 1)

scripts <- sprintf("%d_bootstrap.R", 1:4)
for (step in 1:4) {
  writeLines(c(sprintf("set.seed(%d)", step),
               "draws <- replicate(8000, coef(lm(mpg ~ wt, mtcars[sample(32, replace = TRUE), ])))",
               sprintf("write.csv(rowMeans(draws), 'results/table%d.csv')", step)), scripts[step])
}
seconds <- function(command, arguments) {
  system.time(stopifnot(system2(command, arguments, stdout = FALSE, stderr = FALSE) == 0))[["elapsed"]]
}
ratios <- replicate(rounds, {
  bare <- sum(vapply(scripts, seconds, 0, command = "Rscript"))
  cat(sprintf("Bare Rscript: %.1f s\n", bare))
  seconds(program, c("repair", ".", "--yes")) / bare
})
cat(sprintf("Reprise: %.2f x, from %.2f to %.2f (target 0.7)\n", median(ratios), min(ratios), max(ratios)))
