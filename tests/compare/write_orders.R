# One figure, painted in several orders.

draw <- function(name, rows, family = "Times", groups = rep(1:2, 3), band_first = TRUE, sides = 1:2) {
  pdf(paste0(name, ".pdf"), family = family)
  plot(c(0, 7), c(0, 40), type = "n", ann = FALSE)
  for (side in sides) mtext(c("Wave", "Support")[side], side, line = 3)
  if (band_first) rect(2.5, 0, 3.5, 40, col = "grey")
  points(rows, rows^2, pch = 15, col = groups[rows])
  if (!band_first) rect(2.5, 0, 3.5, 40, col = "grey")
  dev.off()
}
draw("reference", 1:6, "Helvetica")
draw("reversed", 6:1, sides = 2:1)
draw("covered", 6:1, band_first = FALSE)
draw("regrouped", 6:1, groups = rep(2:1, 3))
