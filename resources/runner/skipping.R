# Passes over the scripts that the plan skips, wherever the project starts them.

is_skipped <- function(path) {
  if (!is.character(path) || length(path) != 1L) return(FALSE)
  # These would hide the packages that were provided, and try the network.
  if (grepl("(^|/)(renv/activate|packrat/init)[.]R$", path)) return(TRUE)
  skipped <- length(plan$skipped) > 0L && isTRUE(full_path(path) %in% plan$skipped)
  if (skipped) message("Reprise skipped ", path, ", as the plan says.")
  skipped
}

unless_skipped <- function(original) {
  path <- as.name(names(formals(original))[1L])
  starting_with(original, bquote(if (!missing(.(path)) && .(is_skipped)(.(path))) return(invisible())))
}

pass_over_skipped <- function() {
  replace_in_base("source", unless_skipped(base::source))
  if (length(plan$skipped) == 0L) return()
  if (is_skipped(given_script())) .Internal(quit("no", 0L, FALSE))
  wrap_when_loaded("rmarkdown", "render", unless_skipped)
}
