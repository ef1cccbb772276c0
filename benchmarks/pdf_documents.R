# How papers that TeX set are judged when their lines and pages break elsewhere, and when one result changes.
#   Rscript benchmarks/pdf_documents.R build/bin/reprise FOLDER FIRST_SEED LAST_SEED
# FOLDER keeps the papers. Needs pdflatex with booktabs, hyperref, lineno and threeparttable, and r-cran-jsonlite.
arguments <- commandArgs(TRUE)
program <- normalizePath(arguments[1], mustWork = TRUE)
dir.create(arguments[2], showWarnings = FALSE)
setwd(arguments[2])

vocabulary <- strsplit(paste(
  "the of a in and was were than for with each between participants reported considerably higher lower estimates",
  "neighbourhood heterogeneity well-being follow-up pre- difficult efficient institutional questionnaire suggests",
  "significantly interaction respondents 1990--2004 and/or treatment effect conditional representative sample"
), " ")[[1]]
words <- function(count) paste(sample(vocabulary, count, replace = TRUE), collapse = " ")
number <- function() sprintf("@%.2f@", runif(1, 0.1, 9))
several <- function(count, make, between = " ") paste(replicate(count, make()), collapse = between)

sentence <- function() {
  paste0("We ", words(sample(6:22, 1)), sample(c(
    "", "", paste0(", $b = ", number(), "$, $p < .05$"), paste0(" (M = ", number(), ")"),
    paste0(", see \\url{https://doi.org/10.", sample(1e3:9e3, 1), "/j.study.", sample(1e8, 1), "/files} too")
  ), 1), " here.")
}
paragraph <- function() {
  paste0(several(sample(2:5, 1), sentence), if (runif(1) < 0.3) paste0("\\footnote{", several(2, sentence), "}"))
}
rows <- function(count) {
  several(count, function() paste(words(1), "&", number(), "&", number(), "\\\\"), "\n")
}
heading_row <- "\\toprule Term & Estimate & Error \\\\ \\midrule"
floating_table <- function() {
  paste0("\\begin{table}[", sample(c("t", "htbp", "b"), 1), "]\\centering\\begin{threeparttable}\\caption{The ",
         words(sample(3:12, 1)), "}\\begin{tabular}{lrr}", heading_row, "\n", rows(sample(3:8, 1)),
         "\\bottomrule\\end{tabular}\n",
         if (runif(1) < 0.5) paste("\\begin{tablenotes}\\small\\item Note.", sentence(), "\\end{tablenotes}"),
         "\\end{threeparttable}\\end{table}")
}
long_table <- function() {
  paste0("\\begin{longtable}{lrr}", heading_row, "\\endhead\\bottomrule\\endlastfoot\n", rows(sample(10:40, 1)),
         "\\end{longtable}")
}
figure <- function() {
  paste0("\\begin{figure}\\centering\\includegraphics[width=0.7\\linewidth]{figure}\\caption{", sentence(),
         "}\\end{figure}")
}
section <- function() paste0("\\section{The ", words(3), "}\n", paragraph())

typeset <- function(name, style, body, width, height) {
  writeLines(c(
    sprintf("\\documentclass[%s]{article}", if (style == "columns") "twocolumn" else "11pt"),
    "\\usepackage[T1]{fontenc}\\usepackage{lmodern,booktabs,longtable,threeparttable,graphicx,hyperref}",
    sprintf("\\usepackage[textwidth=%fcm,textheight=%fcm]{geometry}\\emergencystretch=3em", width, height),
    if (style == "manuscript") "\\usepackage{lineno}\\linenumbers\\linespread{1.6}",
    "\\begin{document}", if (style == "report") "\\tableofcontents", gsub("@", "", body), "\\end{document}"
  ), paste0(name, ".tex"), sep = "\n\n")
  for (pass in seq_len(if (style == "report") 3 else 1)) {
    stopifnot(system2("pdflatex", c("-interaction=batchmode", name), stdout = FALSE) == 0)
  }
  paste0(name, ".pdf")
}

# The first two change one value. The last keeps every word and number, and says something else.
changes <- list(
  value = function(values, at) replace(values, at[1], sprintf("%.2f", as.numeric(gsub("@", "", values[at[1]])) + 0.1)),
  sign = function(values, at) replace(values, at[1], paste0("{-}", values[at[1]])),
  exchange = function(values, at) replace(values, at, values[rev(at)])
)
changed <- function(body, change) {
  places <- gregexpr("@[0-9.]+@", body)
  values <- regmatches(body, places)[[1]]
  regmatches(body, places) <- list(change(values, sample(which(!duplicated(values)), 2)))
  body
}

measure <- function(seed) {
  set.seed(seed)
  style <- c("report", "columns", "manuscript", "plain")[seed %% 4 + 1]
  tables <- if (style %in% c("report", "plain") && seed %% 8 < 4) long_table else floating_table
  makers <- sample(c(paragraph, section, tables, figure), 30, replace = TRUE, prob = c(12, 3, 3, 2))
  body <- paste(c(section(), vapply(makers, function(make) make(), "")), collapse = "\n\n")
  bodies <- c(same = body, lapply(changes, changed, body = body))
  width <- runif(1, 15, 17)
  height <- runif(1, 20, 24)
  is_kept <- function(name) file.exists(paste0(seed, "-", name, ".pdf"))
  paper <- function(name, ...) {
    if (is_kept(name)) paste0(seed, "-", name, ".pdf") else typeset(paste0(seed, "-", name), style, ...)
  }
  reference <- paper("reference", body, 16.5, 22)
  verdicts <- vapply(names(bodies), function(name) {
    report <- suppressWarnings(system2(program, c("compare", reference, paper(name, bodies[[name]], width, height),
                                                  "--json"), stdout = TRUE, stderr = FALSE))
    jsonlite::parse_json(paste(report, collapse = "\n"))$outputs[[1]]$verdict
  }, "")
  cat(seed, style, verdicts, "\n")
  verdicts
}

pdf("figure.pdf", 5, 4)
plot(cars, pch = 1:2)
legend("topleft", c("Odd", "Even"), pch = 1:2)
invisible(dev.off())
verdicts <- sapply(seq(as.integer(arguments[3]), as.integer(arguments[4])), measure)
print(table(paper = rownames(verdicts)[row(verdicts)], verdict = verdicts))
