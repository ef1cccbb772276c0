# One figure in the looks of other themes, and with looks that say something else.
library(ggplot2)

draw <- function(name, ..., greys = c("grey20", "grey60"), widths = c(0.5, 1), sizes = 3, inks = "black") {
  d <- data.frame(x = 1:6, y = c(2, 3, 5, 4, 7, 6) / 10, group = c("Control", "Treated"), name = letters[1:6])
  plot <- ggplot(d, aes(.data$x, .data$y)) +
    geom_linerange(aes(ymin = .data$y - 0.1, ymax = .data$y + 0.1),
                   colour = rep(greys, 3), linewidth = rep(widths, 3)) +
    geom_text(aes(.data$x + 0.2, label = .data$name), size = sizes, colour = inks) +
    geom_point(aes(shape = .data$group)) +
    theme(legend.position = c(0.8, 0.2), legend.background = element_rect(colour = "black"))
  ggsave(paste0(name, ".pdf"), plot + list(...), width = 6, height = 5)
}
draw("reference")
draw("same-greys", theme(axis.ticks = element_line(colour = "black"), axis.text = element_text(colour = "black"),
                         legend.key = element_rect(fill = "grey90")))
draw("same-digits", scale_y_continuous(labels = function(at) sprintf("%.3f", at)))
draw("same-sizes", sizes = 4)
draw("same-widths", widths = c(0.75, 1.5))
draw("other-scale-of-widths", widths = c(0.6, 1.8))
draw("other-scale-of-greys", greys = c("grey30", "grey50"))
draw("same-legend", theme(legend.spacing.y = unit(0, "pt")))
draw("other-greys", greys = c("grey60", "grey20"))
draw("other-one-grey", greys = c("grey40", "grey40"))
draw("other-widths", widths = c(1, 0.5))
draw("other-sizes", sizes = c(4, 3, 3, 3, 3, 3))
draw("other-inks", inks = c("grey40", rep("black", 5)))
draw("other-digits", scale_y_continuous(labels = function(at) sprintf("%.0f", at * 100)))
draw("other-order", scale_x_continuous(breaks = c(2, 4, 6), labels = c(6, 4, 2)))
draw("other-names", scale_shape(labels = c("Treated", "Control")), theme(text = element_text(family = "Times")))
