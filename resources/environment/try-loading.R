# Loads the packages `wanted`, which the caller defines, and prints a line for each that fails.
for (name in wanted) { # nolint: object_usage_linter.
  tryCatch(suppressWarnings(suppressMessages(loadNamespace(name))), error = function(e) {
    cat("\n@failed ", name, " ", gsub("[[:space:]]+", " ", conditionMessage(e)), "\n", sep = "")
  })
}
