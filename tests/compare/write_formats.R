# Saves one study three times for formats_test.cpp: as the reference, again in another way, and with one value changed.
library(ggplot2)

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
  saveRDS(glm(dist ~ speed, poisson, data, control = list(maxit = 20 + level)), "fit.rds")
}

data <- head(cars, 12)
save_all("reference", data, 1)
save_all("again", data, 6)
data$dist[3] <- 9
save_all("changed", data, 1)
