# Lists every value of some files that only R reads, as tab-separated lines:
#   T title       opens a table
#   R cells...    a row of it; the first is the header
#   F path value  a single value
#   U name hash   what was not read as values
#   N name        what was set aside
#   end           all of one file was listed
# Text that would read as NA or as a decimal number is in quotes.
# Apart from what `said()` knows, it reads attributes and not methods, so no package need be installed.

depth_limit <- 200
short_vector <- 1

# These tell how an object was stored, not what it holds.
storage_attributes <- c(
  "names", "dim", "dimnames", "row.names", ".internal.selfref", "srcref", "srcfile", "wholeSrcref",
  ".Environment", "format.stata", "format.spss", "format.sas", "display_width"
)
grouping_attributes <- c("groups", "vars", "drop", "indices", "group_sizes", "biggest_group_size", "labels")
storage_classes <- c("data.frame", "tbl_df", "tbl", "spec_tbl_df", "data.table", "factor", "Date", "POSIXct", "POSIXt")

escaped <- function(text) {
  text <- as.character(text)
  # Text in the authors' native encoding has no mark.
  foreign <- !validUTF8(text) & Encoding(text) != "latin1"
  text[foreign] <- iconv(text[foreign], "latin1", "UTF-8")
  if (any(Encoding(text) == "bytes")) Encoding(text)[Encoding(text) == "bytes"] <- "UTF-8"
  text <- enc2utf8(text)
  gsub("\t", "\\t", gsub("\n", "\\n", text, fixed = TRUE), fixed = TRUE)
}

number_text <- function(x) {
  text <- sprintf("%.15g", x)
  finite <- which(is.finite(x))
  inexact <- finite[as.numeric(text[finite]) != x[finite]]
  text[inexact] <- sprintf("%.17g", x[inexact])
  whole <- finite[x[finite] == trunc(x[finite]) & abs(x[finite]) < 1e18]
  text[whole] <- sprintf("%.0f", x[whole])
  text
}

cell_text <- function(x) {
  values <- x
  attributes(values) <- NULL
  text <- if (is.factor(x)) {
    cell_text(as.character(levels(x))[values])
  } else if (inherits(x, "integer64")) {
    vapply(values, function(value) paste0("x", paste(writeBin(value, raw(), endian = "big"), collapse = "")), "")
  } else if (inherits(x, "Date") && is.numeric(values)) {
    # The mean of some dates has a fraction of a day.
    fraction <- values %% 1
    days <- format(.Date(values))
    ifelse(is.finite(fraction) & fraction > 0, paste(days, "+", number_text(fraction)), days)
  } else if (inherits(x, "POSIXct") && is.numeric(values)) {
    sub("\\.0+$", "", format(.POSIXct(values, "UTC"), "%Y-%m-%d %H:%M:%OS6"))
  } else if (is.double(values)) {
    number_text(values)
  } else if (is.character(values)) {
    text <- escaped(values)
    ifelse(grepl("^(NA|-?(0|[1-9][0-9]*)\\.[0-9]+)$", text), paste0("\"", text, "\""), text)
  } else {
    as.character(values)
  }
  text[is.na(text)] <- "NA"
  text
}

# R grows a list in place only through `<<-`. With `listing$parts[[n]] <-`, each line would copy all before it.
listing <- local({
  parts <- list()
  list(add = function(lines) parts[[length(parts) + 1]] <<- lines, clear = function() parts <<- list(),
       parts = function() parts)
})

write_lines <- function(...) listing$add(paste(..., sep = "\t"))

write_field <- function(path, text) write_lines("F", escaped(if (nzchar(path)) path else "value"), text)

write_table <- function(path, header, columns, row_names = NULL) {
  if (!is.null(row_names)) {
    header <- c("", header)
    columns <- c(list(escaped(row_names)), columns)
  }
  write_lines("T", escaped(path))
  write_lines("R", paste(escaped(header), collapse = "\t"))
  if (length(columns) > 0 && length(columns[[1]]) > 0) {
    do.call(write_lines, c("R", unname(columns)))
  }
}

child_path <- function(path, name) if (nzchar(path)) paste0(path, "$", name) else name

list_frame <- function(x, path, walk) {
  columns <- unclass(x)
  plain <- vapply(columns, function(column) is.atomic(column) && is.null(dim(column)), TRUE)
  row_names <- attr(x, "row.names")
  if (!is.character(row_names) && identical(row_names, seq_along(row_names))) row_names <- NULL
  write_table(path, names(columns)[plain], lapply(columns[plain], cell_text), row_names)
  for (i in seq_along(columns)) {
    column_path <- child_path(path, names(columns)[i])
    if (plain[i]) list_attributes(columns[[i]], column_path, walk) else walk(columns[[i]], column_path)
  }
}

list_atomic <- function(x, path, walk) {
  text <- cell_text(x)
  size <- attr(x, "dim")
  labels <- attr(x, "dimnames")
  if (length(size) <= 2 && any(nzchar(names(labels)))) walk(names(labels), paste0(path, "@dimensions"))
  if (length(size) == 2) {
    header <- if (is.null(labels[[2]])) sprintf("[,%d]", seq_len(size[2])) else labels[[2]]
    write_table(path, header, lapply(seq_len(size[2]), function(j) text[(j - 1) * size[1] + seq_len(size[1])]),
                labels[[1]])
    return(invisible())
  }
  if (length(size) > 2) {
    walk(size, paste0(path, "@dim"))
    walk(labels, paste0(path, "@dimnames"))
  }
  if (length(text) > short_vector || !is.null(names(x))) {
    write_table(path, "value", list(text), names(x))
  } else {
    write_field(path, if (length(text) == 0) "(empty)" else text)
  }
}

list_elements <- function(x, path, walk) {
  elements <- as.list(unclass(x))
  labels <- names(elements)
  if (length(elements) == 0) write_field(path, "(empty list)")
  if (!is.null(dim(elements))) walk(list(dim = dim(elements), dimnames = dimnames(elements)), paste0(path, "@shape"))
  for (i in seq_along(elements)) {
    named <- !is.null(labels) && !is.na(labels[i]) && nzchar(labels[i])
    element_path <- if (named) child_path(path, labels[i]) else sprintf("%s[[%d]]", path, i)
    if (identical(elements[[i]], substitute())) write_field(element_path, "") else walk(elements[[i]], element_path)
  }
}

# What readr and data.table note for themselves. Under the same names, a panel or a time series keeps its dates.
bookkeeping_attributes <- function(x) {
  c(if (inherits(attr(x, "spec", exact = TRUE), "col_spec")) c("spec", "problems"),
    if (inherits(x, "data.table")) "sorted",
    if (is.list(x) && length(attr(x, "index", exact = TRUE)) == 0) "index")
}

list_attributes <- function(x, path, walk) {
  found <- attributes(x)
  if (typeof(x) != "S4") {
    found <- found[setdiff(names(found), c(storage_attributes, bookkeeping_attributes(x)))]
  }
  if (is.character(found$tzone) && found$tzone[1] %in% c("", "UTC", "GMT", "Etc/UTC")) found$tzone <- NULL
  if (is.character(found$class)) found$class <- setdiff(found$class, c("array", "matrix"))
  # Its rows follow from the values, and each version of dplyr lists them in its own way.
  if (inherits(x, "grouped_df")) {
    groups <- setdiff(c(names(found$groups), as.character(found$vars)), ".rows")
    found <- c(list(groups = groups), found[!names(found) %in% grouping_attributes])
  }
  if (is.character(found$class) && all(found$class %in% storage_classes)) found$class <- NULL
  # Sorted levels say no more than the values do, so such a factor equals the same text.
  if (is.factor(x)) {
    used <- enc2utf8(unique(as.character(x)))
    if (identical(levels(x), sort(used)) || identical(levels(x), sort(used, method = "radix"))) found$levels <- NULL
  }
  for (name in sort(enc2utf8(as.character(names(found))), method = "radix")) {
    walk(found[[name]], paste0(path, "@", name))
  }
}

is_model_family <- function(x) inherits(x, "family") && is.list(x) && "linkfun" %in% names(x)

is_session_listing <- function(x) is.list(x) && inherits(x, c("sessionInfo", "session_info"))

is_shared_environment <- function(x) nzchar(environmentName(x)) && is.null(attr(x, "name")) || isNamespace(x)

# The names of the parts of each object in the first file, which is the reference.
first_parts <- new.env()

# A later version of a package adds parts to its results. The reference has nothing for them to differ from.
without_later_parts <- function(x, path) {
  key <- paste0("$", path)
  if (first_parts$is_reading) first_parts[[key]] <- names(x)
  is_known <- is.null(first_parts[[key]]) | names(x) %in% first_parts[[key]]
  if (all(is_known)) return(x)
  write_lines("N", "parts of a fit or test that the reference lacks")
  kept <- unclass(x)[is_known]
  attributes(kept) <- utils::modifyList(attributes(x), list(names = names(kept)))
  kept
}

in_place_of <- function(x, path, object_readers) {
  if (is_model_family(x)) return(unclass(x)[intersect(c("family", "link", "varfun"), names(x))])
  if (inherits(x, "POSIXlt")) return(as.POSIXct(x))
  meaning <- said(x, object_readers)
  shown <- if (is.null(meaning)) x else if (is.object(meaning)) meaning else Filter(Negate(is.null), meaning)
  if (has_fixed_parts(x)) without_later_parts(shown, path) else shown
}

make_walker <- function(object_readers) {
  visited <- list()
  depth <- 0
  list_environment <- function(x, path) {
    if (is_shared_environment(x) || any(vapply(visited, identical, TRUE, x))) return(invisible())
    visited[[length(visited) + 1]] <<- x
    for (name in sort(enc2utf8(ls(x, all.names = TRUE)), method = "radix")) {
      if (name %in% c(".Random.seed", "...") || bindingIsActive(name, x)) next
      value <- tryCatch(get(name, envir = x), error = function(error) "(no value)")
      walk(value, child_path(path, name))
    }
  }
  walk <- function(x, path) {
    depth <<- depth + 1
    on.exit(depth <<- depth - 1)
    if (depth > depth_limit) stop("its objects are nested too deeply", call. = FALSE)
    # Asked for the class of an S4 object, R would look for its package.
    if (isS4(x) && !class(x)[1] %in% names(object_readers)) attr(x, "class") <- as.vector(class(x))
    if (is_session_listing(x)) return(invisible())
    if (is.object(x)) x <- in_place_of(x, path, object_readers)
    if (is.null(x)) {
      write_field(path, "NULL")
    } else if (typeof(x) == "environment") {
      list_environment(x, path)
    } else if (is.function(x) || is.language(x)) {
      write_field(path, escaped(paste(deparse(x, width.cutoff = 500L, control = "digits17"), collapse = " ")))
      if (typeof(x) == "closure") list_environment(environment(x), paste0(path, "@environment"))
    } else if (is.list(x) && inherits(x, "data.frame")) {
      list_frame(x, path, walk)
    } else if (is.atomic(x)) {
      list_atomic(x, path, walk)
    } else if (is.list(x)) {
      list_elements(x, path, walk)
    } else {
      write_field(path, paste0("<", typeof(x), ">"))
    }
    list_attributes(x, path, walk)
  }
  walk
}

read_saved <- function(file) {
  connection <- gzfile(file, "rb")
  start <- readBin(connection, "raw", 2)
  close(connection)
  if (!identical(start, charToRaw("RD"))) return(readRDS(file))
  objects <- new.env()
  load(file, objects)
  objects
}

read_sheets <- function(file) {
  sheets <- readxl::excel_sheets(file)
  cells <- lapply(sheets, function(sheet) {
    readxl::read_excel(file, sheet, col_types = "text", .name_repair = "minimal")
  })
  stats::setNames(cells, sheets)
}

# By suffix, and then by the package that can read it.
table_readers <- list(
  parquet = list(arrow = function(file) as.data.frame(arrow::read_parquet(file)),
                 nanoparquet = function(file) nanoparquet::read_parquet(file)),
  feather = list(arrow = function(file) as.data.frame(arrow::read_feather(file))),
  xls = list(readxl = read_sheets)
)

note_unread <- function(name, file) write_lines("U", name, unname(tools::md5sum(file)))

list_file <- function(file, object_readers) {
  suffix <- tools::file_ext(file)
  readers <- table_readers[[suffix]]
  usable <- Find(function(package) requireNamespace(package, quietly = TRUE), names(readers))
  if (!is.null(readers) && is.null(usable)) {
    note_unread(paste("bytes, which R reads as values only with the package", utils::tail(names(readers), 1)), file)
  } else {
    objects <- if (is.null(readers)) read_saved(file) else readers[[usable]](file)
    unread <- NULL
    withCallingHandlers(make_walker(object_readers)(objects, ""),
                        unread = function(condition) unread <<- conditionMessage(condition))
    if (!is.null(unread)) note_unread(paste(unread, "objects, which this R cannot build"), file)
    if (suffix == "xls") note_unread("formatting, or in how they were saved", file)
  }
  write_lines("end")
}

# All files are read in the same way, so that their listings can be compared.
list_files <- function(files) {
  list_all <- function(object_readers) {
    listing$clear()
    rm(list = ls(first_parts), envir = first_parts)
    for (file in files) {
      first_parts$is_reading <- file == files[1]
      list_file(file, object_readers)
    }
  }
  grDevices::pdf(NULL)
  tryCatch(list_all(package_readers), error = function(error) {
    tryCatch(list_all(readers_across_versions), error = function(error) list_all(NULL))
  })
  for (lines in listing$parts()) writeLines(lines, useBytes = TRUE)
}
