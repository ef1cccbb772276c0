# What R itself says about in.R or in.txt, written to out.txt with tabs between the fields.

# Each statement of the form `value <- ...` gives one line.
values <- function() {
  session <- new.env()
  lines <- character()
  for (statement in parse("in.R")) {
    result <- eval(statement, session)
    if (identical(statement[[2]], quote(value))) lines <- c(lines, paste(result, collapse = "\t"))
  }
  lines
}

tokens <- function() {
  data <- getParseData(parse("in.R", keep.source = TRUE, encoding = "UTF-8"))
  data <- data[data$terminal & data$token != "COMMENT", ]
  paste(data$line1, gsub("\n", " ", getParseText(data, data$id)), sep = "\t")
}

# For each name that a package of R's own exports: the name and its parameters.
parameters <- function() {
  homes <- c("base", "stats", "utils", "grDevices", "parallel", "foreign")
  unlist(lapply(readLines("in.txt"), function(name) {
    home <- Find(function(package) name %in% getNamespaceExports(package), homes)
    if (!is.null(home)) paste(c(name, names(formals(args(getExportedValue(home, name))))), collapse = "\t")
  }))
}

writeLines(switch(commandArgs(TRUE), values = values(), tokens = tokens(), parameters = parameters()), "out.txt")
