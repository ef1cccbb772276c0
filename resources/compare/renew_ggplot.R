# A saved ggplot carries the code of the ggplot2 that made it, which another version cannot run. Its data, mappings
# and settings still say what it shows, and are put into parts of the installed version.

# A part that was added to a plot is a copy, which inherits its settings from the one that the code made.
settings_of_part <- function(part, installed) {
  parent <- if (exists("super", part, inherits = FALSE)) get("super", part)()
  inherited <- if (identical(class(parent), class(part)) && !identical(parent, installed)) {
    settings_of_part(parent, installed)
  }
  own <- mget(setdiff(ls(part), c("super", "range", "range_c")), part)
  may_be_functions <- c("palette", "oob", "rescaler", "labels", "breaks", "minor_breaks", "limits", "data")
  is_method <- vapply(own, is.function, TRUE) & !names(own) %in% may_be_functions
  # A method that the authors wrote has no counterpart in the installed version.
  homes <- vapply(own[is_method], function(method) environmentName(topenv(environment(method))), "")
  stopifnot(homes %in% c("ggplot2", "scales", "base"))
  own <- own[!is_method]
  c(own, inherited[setdiff(names(inherited), names(own))])
}

renewed_part <- function(part) {
  if (!inherits(part, "ggproto")) return(part)
  installed <- get(setdiff(class(part), "LayerInstance")[1], asNamespace("ggplot2"), inherits = FALSE)
  settings <- settings_of_part(part, installed)
  if (inherits(part, c("Geom", "Stat"))) return(installed)
  renewed <- ggplot2::ggproto(NULL, installed)
  list2env(lapply(settings, renewed_part), renewed)
  class(renewed) <- unique(c(class(part)[1], class(renewed)))
  renewed
}

renewed_ggplot <- function(x) {
  if (!is.list(x)) return(x)
  stopifnot(!inherits(x, "patchwork"))
  parts <- unclass(x)
  plot <- ggplot2::ggplot(parts$data, ggplot2::aes(!!!parts$mapping))
  for (layer in lapply(parts$layers, renewed_part)) {
    layer$constructor <- quote(layer())
    plot <- plot + layer
  }
  for (scale in get("scales", parts$scales)) plot <- plot + renewed_part(scale)
  plot + renewed_part(parts$coordinates) + renewed_part(parts$facet) + ggplot2::labs(!!!parts$labels)
}
