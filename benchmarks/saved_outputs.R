# Times the comparison of saved fits against readRDS() and all.equal(), and of unchanged PDF figures against their run.
#   Rscript benchmarks/saved_outputs.R build/bin/reprise
# Each figure is the best of three.
program <- normalizePath(commandArgs(TRUE)[1], mustWork = TRUE)
folder <- tempfile()
dir.create(folder)
setwd(folder)
Sys.setenv(REPRISE_JOBS = file.path(folder, "jobs"))

seconds <- function(command, arguments) {
  once <- function() stopifnot(system2(command, arguments, stdout = FALSE, stderr = FALSE) == 0)
  min(replicate(3, system.time(once())[["elapsed"]]))
}
show <- function(name, ours, other, theirs) {
  cat(sprintf("%s: Reprise %.2f s, %s %.2f s, ratio %.2f\n", name, ours, other, theirs, ours / theirs))
}

set.seed(1)
fits <- list(lm = function(d) lm(y ~ ., d), glm = function(d) glm(y > 0 ~ ., binomial, d))
for (rows in c(1e4, 1e5, 5e5)) {
  data <- as.data.frame(matrix(rnorm(rows * 10), rows))
  data$y <- data$V1 + rnorm(rows)
  for (name in names(fits)) {
    saveRDS(fits[[name]](data), "reference.rds")
    saveRDS(fits[[name]](transform(data, V2 = V2 * (1 + 1e-13))), "actual.rds")
    code <- "invisible(all.equal(readRDS('reference.rds'), readRDS('actual.rds')))"
    show(sprintf("%s of %d rows", name, rows), seconds(program, c("compare", "reference.rds", "actual.rds")),
         "all.equal", seconds("Rscript", c("-e", shQuote(code))))
  }
}

dir.create("study/figures", recursive = TRUE)
setwd("study")
writeLines(c("set.seed(1)", "for (i in 1:300) {", "  pdf(sprintf('figures/figure%03d.pdf', i))",
             "  plot(rnorm(200), rnorm(200))", "  dev.off()", "}"), "figures.R")
plain <- seconds("Rscript", "figures.R")
show("A run with 300 unchanged PDF figures", seconds(program, c("run", ".")), "Rscript alone", plain)
