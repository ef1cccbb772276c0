# How many everyday results match when two installations of R print, save and draw them.
#   Rscript benchmarks/across_versions.R build/bin/reprise OLDER_RSCRIPT NEWER_RSCRIPT
# Both need dplyr, ggplot2 and knitr. A result whose package one of them lacks is left out. Needs r-cran-jsonlite.
arguments <- commandArgs(TRUE)
own_file <- normalizePath(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))

write_results <- function() {
  suppressMessages(library(dplyr))
  for (line in readLines(file.path(dirname(own_file), "everyday_results.txt"))) {
    name <- sub(" =.*", "", line)
    code <- sub("^\\w+ = ", "", line)
    utils::capture.output(result <- try(eval(parse(text = code), globalenv())))
    if (inherits(result, "try-error")) next
    saveRDS(result, sprintf("saved/%s.rds", name))
    knitted <- knitr::knit(text = c("Text", "```{r}", code, "```"), quiet = TRUE, envir = globalenv())
    writeLines(knitted, sprintf("printed/%s.md", name))
  }
}

# nolint start: object_usage_linter.
write_figures <- function(folder, shift) {
  library(ggplot2)
  spread <- function(step) (1:60 * step * 7919) %% 1009 / 1009
  d <- data.frame(x = 18 + 60 * spread(3), y = qnorm(0.02 + 0.96 * spread(11), 5, 2), g = c("Control", "Treated"),
                  w = rep(c("First", "Second", "Third"), each = 20))
  m <- data.frame(e = c(0.3, 0.9, 0.5, 1.2, 0.7, 0.2), g = c("Control", "Treated"), k = rep(1:3, each = 2))
  moved <- order(d$y)[c(20, 31, 45)]
  d$y[moved] <- d$y[moved] + 0.7 * shift
  m$e[3] <- m$e[3] + 0.04 * shift
  cases <- ggplot(d, aes(x, y, colour = g))
  values <- ggplot(d, aes(y, fill = g))
  means <- ggplot(m, aes(k, e, ymin = e - 0.3, ymax = e + 0.3, fill = g))
  apart <- position_dodge(0.9)
  plots <- list(
    cases + geom_point(), cases + geom_point(aes(shape = w)), cases + geom_point() + facet_wrap(~ w),
    cases + geom_point() + geom_smooth(method = "lm", formula = y ~ x), cases + geom_boxplot(aes(x = w)),
    cases + geom_violin(aes(x = g)), values + geom_density(alpha = 0.5), values + geom_histogram(binwidth = 0.5),
    means + geom_col(position = apart) + geom_errorbar(position = apart, width = 0.2), means + geom_area(),
    means + geom_pointrange(aes(colour = g), position = apart) + coord_flip(),
    means + geom_ribbon(alpha = 0.3) + geom_line(aes(linetype = g)), ggplot(m, aes(k, g, fill = e)) + geom_tile()
  )
  themes <- list(theme_grey(), theme_bw(), theme_minimal() + theme(legend.position = "bottom"), theme_classic())
  for (i in seq_along(plots)) {
    for (j in seq_along(themes)) {
      ggsave(sprintf("%s/%d-%d.pdf", folder, i, j), plots[[i]] + themes[[j]], width = 6.5, height = 4.5)
    }
  }
}
# nolint end

count_matches <- function(folders, kind, newer = kind) {
  report <- suppressWarnings(system2(arguments[1], c("compare", file.path(folders, c(kind, newer)), "--json"),
                                     stdout = TRUE, stderr = FALSE))
  outputs <- jsonlite::fromJSON(paste(report, collapse = "\n"))$outputs
  verdicts <- outputs$verdict[!outputs$verdict %in% c("new", "missing")]
  cat(sprintf("%s: %d of %d match\n", newer, sum(verdicts %in% c("identical", "close")), length(verdicts)))
}

if (length(arguments) == 1) {
  setwd(arguments)
  for (kind in c("printed", "saved", "drawn", "moved")) dir.create(kind)
  write_results()
  write_figures("drawn", 0)
  write_figures("moved", 1)
} else {
  folders <- c(tempfile(), tempfile())
  for (i in 1:2) {
    dir.create(folders[i])
    # This R's variables would lead the other to this R's libraries.
    kept <- shQuote(paste0(c("PATH", "HOME", "LANG"), "=", Sys.getenv(c("PATH", "HOME", "LANG"))))
    status <- system2("env", c("-i", kept, arguments[i + 1], own_file, folders[i]), stdout = FALSE, stderr = FALSE)
    stopifnot(status == 0)
  }
  for (kind in c("printed", "saved", "drawn")) count_matches(folders, kind)
  count_matches(folders, "drawn", "moved")
}
