# Draws seeded figures for figures_test.cpp, each in several variants: KIND-NUMBER/VARIANT.SUFFIX.
#   Rscript write_figures.R COUNT SEED
library(ggplot2)
arguments <- as.integer(commandArgs(TRUE))
colours <- c("#1b6ca8", "#d1495b")

base_figures <- list(
  scatter = function(d) {
    plot(d$x, d$y, col = d$colours[d$group], pch = d$symbol, xlab = "Age", ylab = "Trust", main = "Trust by age")
    legend("topleft", levels(d$group), col = colours, pch = d$symbol)
  },
  intervals = function(d) {
    plot(d$estimate, 1:6, xlim = range(d$low, d$high), pch = 19, col = rep(d$colours, 3),
         xlab = "Effect", ylab = "Model")
    segments(d$low, 1:6, d$high, 1:6, col = rep(d$colours, 3))
    abline(v = 0, lty = 2)
  },
  lines = function(d) {
    matplot(matrix(d$y, ncol = 2), type = "l", lty = 1, col = d$colours, xlab = "Wave", ylab = "Support")
  },
  bars = function(d) {
    barplot(matrix(d$high - min(d$limits), 2), beside = TRUE, col = d$colours, names.arg = c("Low", "Middle", "High"),
            legend.text = levels(d$group), ylab = "Share")
  },
  panels = function(d) {
    par(mfrow = c(1, 2))
    for (i in 1:2) plot(split(d$x, d$group)[[i]], split(d$y, d$group)[[i]], col = d$colours[i], xlab = "x", ylab = "y")
  }
)

points_of <- function(d) data.frame(x = d$x, y = d$y, group = d$group)
models_of <- function(d) {
  data.frame(term = paste("Term", LETTERS[1:6]), estimate = d$estimate, low = d$low, high = d$high,
             group = factor(levels(d$group)), wave = rep(c("First", "Second", "Third"), each = 2))
}
# Exchanging the colours leaves the legend as it was, as exchanging the groups' data would.
coloured <- function(data, d) {
  if (!identical(d$colours, colours)) data$group <- factor(rev(levels(data$group))[data$group], levels(data$group))
  data
}
ggplot_figures <- list(
  ggscatter = function(d) {
    ggplot(coloured(points_of(d), d), aes(x, y, colour = group)) + geom_point() + labs(title = "Trust by age")
  },
  ggintervals = function(d) {
    ggplot(coloured(models_of(d), d), aes(estimate, term, xmin = low, xmax = high, colour = group)) +
      geom_pointrange() + geom_vline(xintercept = 0, linetype = 2)
  },
  ggsmooth = function(d) {
    ggplot(coloured(points_of(d), d), aes(x, y, colour = group)) + geom_point() +
      geom_smooth(method = "lm", formula = y ~ x)
  },
  ggbars = function(d) {
    ggplot(coloured(models_of(d), d), aes(wave, estimate, ymin = low, ymax = high, fill = group)) +
      geom_col(position = "dodge") + geom_errorbar(position = position_dodge(0.9), width = 0.2)
  },
  ggfacets = function(d) {
    ggplot(coloured(points_of(d), d), aes(x, y, colour = group)) + geom_point() + facet_wrap(~ x > 50)
  }
)
themes <- list(theme_grey, theme_bw, theme_minimal, theme_classic)

draw <- function(kind, d, file, device = pdf, family = "Helvetica") {
  device(file, width = d$width, height = d$height, family = family)
  on.exit(dev.off())
  if (kind %in% names(base_figures)) {
    base_figures[[kind]](d)
  } else {
    print(ggplot_figures[[kind]](d) + themes[[d$theme]]() + theme(legend.position = d$legend))
  }
}

# By a hundredth to a twentieth of the range: from about three points on paper.
moved <- function(d) {
  step <- function(values) diff(range(values)) * runif(1, 0.01, 0.05) * sample(c(-1, 1), 1)
  i <- sample(length(d$y), 1)
  d$y[i] <- d$y[i] + step(d$y)
  j <- sample(6, 1)
  d$high[j] <- d$high[j] + step(c(d$low, d$high))
  d
}

kinds <- c(names(base_figures), names(ggplot_figures))
for (number in seq_len(arguments[1])) {
  set.seed(arguments[2] * 1000 + number)
  kind <- kinds[(number - 1) %% length(kinds) + 1]
  n <- 2 * sample(8:30, 1)
  estimate <- rnorm(6)
  d <- list(x = runif(n, 18, 80), y = rnorm(n, 5, 2), group = factor(rep_len(c("Control", "Treated"), n)),
            estimate = estimate, low = estimate - runif(6, 0.3, 1), high = estimate + runif(6, 0.3, 1),
            colours = colours, symbol = sample(c(1, 2, 16, 17, 19), 1), theme = sample(length(themes), 1),
            legend = sample(c("right", "bottom"), 1), width = sample(6:8, 1), height = sample(4:6, 1))
  d$limits <- range(d$low, d$high)
  folder <- sprintf("%s-%d", kind, number)
  dir.create(folder)
  file <- function(name) file.path(folder, name)
  swapped <- modifyList(d, list(colours = rev(colours)))
  family <- sample(c("Times", "Palatino", "Courier"), 1)
  draw(kind, d, file("reference.pdf"))
  draw(kind, d, file("same-font.pdf"), family = family)
  draw(kind, d, file("same-device.pdf"), cairo_pdf, "sans")
  draw(kind, moved(d), file("other-place.pdf"))
  draw(kind, moved(d), file("other-place-font.pdf"), family = family)
  draw(kind, moved(d), file("other-place-device.pdf"), cairo_pdf, "sans")
  draw(kind, swapped, file("other-colours.pdf"))
  draw(kind, swapped, file("other-colours-device.pdf"), cairo_pdf, "sans")
}
