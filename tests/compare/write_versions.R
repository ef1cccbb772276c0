# Figures as one version of ggplot2 draws them and as another does: KIND/VARIANT.pdf.
library(ggplot2)

variants <- function(kind, ...) {
  dir.create(kind)
  plots <- list(...)
  for (name in names(plots)) ggsave(file.path(kind, paste0(name, ".pdf")), plots[[name]], width = 6, height = 4)
}
d <- data.frame(x = 1:24, y = (1:24 * 7) %% 11 + 1, group = c("Control", "Treated"), wave = rep(1:3, each = 8))
moved <- d
moved$y[20] <- moved$y[20] + 0.3

points <- function(data) ggplot(data, aes(.data$x, .data$y, colour = .data$group)) + geom_point()
bordered <- function(colour) theme(legend.key = element_rect(colour = colour))
variants("keys", reference = points(d), same = points(d) + bordered("white"), other = points(d) + bordered("red"))

ticked <- function(data) points(data) + theme(axis.ticks.length = unit(4, "pt"))
variants("ticks", reference = points(d), same = ticked(d), other = ticked(moved))

density <- function(data, outline) {
  ggplot(data, aes(.data$y, fill = .data$group)) + geom_density(alpha = 0.5, outline.type = outline)
}
variants("density", reference = density(d, "upper"), same = density(d, "full"), other = density(moved, "full"))

curve <- function(height) {
  curve <- stats::density(d$y)
  ggplot(data.frame(x = curve$x, y = curve$y * height), aes(.data$x, .data$y)) + geom_line() + expand_limits(y = 0)
}
variants("curve", reference = curve(1), same = curve(0.999), other = curve(0.99))

bars <- function(data, ...) {
  ggplot(data, aes((.data$x + 1) %/% 2, .data$y, fill = .data$group)) + geom_col(position = "dodge", ...)
}
variants("bars", reference = bars(d), same = bars(d[24:1, ]), other = bars(moved[24:1, ]))

facets <- function(data, strip) {
  points(data) + facet_wrap(~ wave) + theme_classic() + theme(strip.text = element_text(margin = margin(strip, 0, 4)))
}
variants("facets", reference = facets(d, 4), same = facets(d, 6), other = facets(moved, 6))
