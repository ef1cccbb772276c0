# What an object says, as opposed to how it is built. `said()` gives a plain list to be listed in the object's place,
# or NULL for an object that is listed as it is.

# Versions differ in which defaults they write into a layer.
chosen_settings <- function(layer) {
  defaults <- c(formals(environment(layer$geom$draw_group)$f), formals(environment(layer$geom$draw_panel)$f),
                list(na.rm = FALSE, orientation = NA, flipped_aes = FALSE))
  is_default <- function(name) {
    identical(layer$geom_params[[name]], defaults[[name]]) || is.symbol(layer$geom_params[[name]])
  }
  chosen <- Filter(Negate(is_default), as.character(names(layer$geom_params)))
  layer$geom_params[sort(chosen, method = "radix")]
}

said_by_ggplot <- function(x) {
  # Jitter is drawn while a plot is built.
  set.seed(1)
  built <- ggplot2::ggplot_build(x)
  plot <- built$plot
  axis <- function(scale) list(at = scale$get_breaks(), labels = as.character(scale$get_labels()))
  said <- list(
    layers = lapply(built$data, function(layer) layer[order(enc2utf8(names(layer)), method = "radix")]),
    geoms = vapply(unname(plot$layers), function(layer) class(layer$geom)[1], ""),
    settings = lapply(unname(plot$layers), chosen_settings),
    labels = lapply(as.list(plot$labels)[sort(names(plot$labels), method = "radix")], as.character),
    panels = built$layout$layout,
    coordinates = class(plot$coordinates)[1],
    ranges = lapply(built$layout$panel_params, function(panel) panel[grep("range$", names(panel))]),
    scales = lapply(c(built$layout$panel_scales_x, built$layout$panel_scales_y,
                      plot$scales$non_position_scales()$scales), axis)
  )
  if (inherits(x, "patchwork")) said$patches <- x$patches$plots
  said
}

# Other settings may then be those of the other version, so they are left to a person.
said_by_ggplot_of_any_version <- function(x) {
  said <- said_by_ggplot(renewed_ggplot(x))
  write_lines("U", "settings of layers", escaped(paste(deparse(said$settings), collapse = "")))
  said[names(said) != "settings"]
}

said_by_flextable <- function(x) {
  cells_of <- function(part) {
    content <- if (is.null(part$content$data)) part$content$content$data else part$content$data
    stopifnot(is.matrix(content))
    # A picture or an equation in a cell has no text.
    text <- vapply(content, function(chunks) {
      stopifnot(!any(lengths(chunks$img_data) > 0 & !is.na(chunks$img_data)), all(is.na(chunks$eq_data)))
      paste0(chunks$txt, ifelse(chunks$bold %in% TRUE, " [bold]", ""),
             ifelse(chunks$italic %in% TRUE, " [italics]", ""),
             ifelse(is.na(chunks$color), "", paste0(" [", chunks$color, "]")), collapse = "")
    }, "")
    looks <- list(bold = part$styles$text$bold$data, italics = part$styles$text$italic$data,
                  colour = part$styles$text$color$data, shading = part$styles$cells$background.color$data)
    for (name in names(looks)) {
      look <- as.character(looks[[name]])
      marked <- !look %in% c("FALSE", "black", "#000000", "transparent", NA)
      if (length(look) == length(text)) text[marked] <- paste0(text, " [", name, " ", look, "]")[marked]
    }
    matrix(text, nrow(content), ncol(content), dimnames = list(NULL, colnames(content)))
  }
  parts <- unclass(x)
  shown <- Filter(function(part) NROW(part$dataset) > 0, parts[c("header", "body", "footer")])
  c(lapply(shown, cells_of), list(caption = parts$caption$value))
}

said_by_gt <- function(x) {
  parts <- unclass(x)
  shown <- c("_heading", "_spanners", "_stubhead", "_footnotes", "_source_notes", "_styles", "_summary")
  c(list(cells = as.data.frame(gt::extract_body(x)), labels = lapply(parts$`_boxhead`$column_label, as.character)),
    parts[intersect(shown, names(parts))])
}

# These need their package, and may fail on an object that another version of it made.
package_readers <- list(
  ggplot = said_by_ggplot, flextable = said_by_flextable, gt_tbl = said_by_gt, lmerMod = said_by_mixed_model,
  glmerMod = said_by_mixed_model, lmerModLmerTest = said_by_mixed_model
)

readers_across_versions <- utils::modifyList(package_readers, list(ggplot = said_by_ggplot_of_any_version))

said <- function(x, readers) {
  reader <- reader_of_fit(x)
  if (!is.null(reader)) return(reader(x))
  known <- intersect(attr(x, "class", exact = TRUE), names(package_readers))
  if (length(known) == 0) return(NULL)
  if (!is.null(readers)) {
    library(methods)
    return(suppressMessages(suppressWarnings(readers[[known[1]]](x))))
  }
  unread <- structure(class = c("unread", "condition"), list(message = known[1], call = NULL))
  signalCondition(unread)
  list(class = known[1], data = attempt(if (known[1] == "ggplot" && is.data.frame(x$data)) x$data))
}
