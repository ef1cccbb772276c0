# Saves one study three times for formats_test.cpp: as the reference, again in another way, and with one value changed.
library(ggplot2)

# As a plot of another version of ggplot2 does, it then holds code that cannot run.
aged <- function(plot, author = asNamespace("ggplot2")) {
  method <- function(...) stop("no such function")
  environment(method) <- author
  assign("compute_statistic", method, plot$layers[[1]])
  plot
}

save_plots <- function(data, as_saved, is_changed) {
  plot <- function(data) ggplot(data, aes(speed, dist, colour = dist > 10)) # nolint: object_usage_linter.
  saveRDS(as_saved(plot(data) + geom_point() + scale_x_log10() + facet_wrap(~ speed > 9)), "aged-plot.rds")
  colours <- if (is_changed) c("red", "blue") else c("blue", "red")
  saveRDS(as_saved(plot(cars) + geom_point() + scale_colour_manual(values = colours)), "aged-scale.rds")
  saveRDS(as_saved(plot(cars) + geom_step(direction = if (is_changed) "vh" else "hv")), "aged-steps.rds")
  authors <- list2env(list(is_changed = is_changed), parent = globalenv())
  saveRDS(aged(plot(cars) + geom_point(), authors), "own-method.rds")
}

save_all <- function(folder, data, level) {
  dir.create(folder)
  old <- setwd(folder)
  on.exit(setwd(old))
  write.csv(data, xzfile("table.csv.xz", compression = level))
  write.csv(data, bzfile("table.csv.bz2", compression = level))
  write.csv(data, "table.csv", quote = level > 1)
  tar("results.tar.gz", "table.csv", compression = "gzip", tar = "tar")
  writeLines(c("# Cars", "", knitr::kable(data)), "table.md")
  for (name in c("table.rtf", "table.odt", "slides.pptx")) system2("pandoc", c("-s", "table.md", "-o", name))
  # These carry the environment in which they were made, and with it `level`.
  saveRDS(ggplot(data, aes(speed, dist)) + geom_point(), "plot.rds") # nolint: object_usage_linter.
  save_plots(data, if (folder == "reference") aged else identity, folder == "changed")
  saveRDS(glm(dist ~ speed, poisson, data, control = list(maxit = 20 + level)), "fit.rds")
}

data <- head(cars, 12)
save_all("reference", data, 1)
save_all("again", data, 6)
data$dist[3] <- 9
save_all("changed", data, 1)
