# One figure, painted in several orders.

draw <- function(name, rows, family = "Times", groups = rep(1:2, 3), band_first = TRUE) {
  pdf(paste0(name, ".pdf"), family = family)
  plot(c(0, 7), c(0, 40), type = "n")
  if (band_first) rect(2.5, 0, 3.5, 40, col = "grey")
  points(rows, rows^2, pch = 15, col = groups[rows])
  if (!band_first) rect(2.5, 0, 3.5, 40, col = "grey")
  dev.off()
}
draw("reference", 1:6, "Helvetica")
draw("reversed", 6:1)
draw("covered", 6:1, band_first = FALSE)
draw("regrouped", 6:1, groups = rep(2:1, 3))
