# Notes where a script looks for files, which the file watch cannot see: a step that found no file there may do
# otherwise once an earlier step has written one.

looked <- new.env()

note_look <- function(...) {
  key <- paste(..., collapse = " ")
  if (nchar(key, "bytes") < 9000L) {
    if (!is.null(looked[[key]])) return()
    looked[[key]] <- TRUE
  }
  append_json(paste0("looks-", Sys.getpid()), list(...))
}

may_be_in_project <- function(paths) {
  if (!is.character(paths)) return(character())
  paths <- paths[!is.na(paths) & nzchar(paths)]
  paths[!startsWith(paths, "/") | startsWith(paths, "/project") | startsWith(paths, paste0(plan$alias, "/"))]
}

note_names <- function(paths) {
  paths <- may_be_in_project(paths)
  if (length(paths)) note_look(names = I(sub(".*/", "", sub("/+$", "", paths, useBytes = TRUE), useBytes = TRUE)))
}

note_listing <- function(folders, pattern = NULL, recursive = TRUE) {
  for (folder in may_be_in_project(folders)) {
    if (!startsWith(folder, "/")) folder <- paste0(getwd(), "/", folder)
    note_look(folder = full_path(folder), pattern = as.character(c(pattern, "")[1L]), recursive = recursive != 0)
  }
}

note_everything <- function(...) note_listing("/project")

watch_looks <- function() {
  watch <- function(names, code) for (name in names) replace_in_base(name, starting_with(baseenv()[[name]], code))
  watch(c("file.exists", "file.info", "file.remove"), bquote(.(note_names)(c(...))))
  watch(c("dir.exists", "Sys.glob"), bquote(.(note_names)(paths)))
  watch("file.access", bquote(.(note_names)(names)))
  watch(c("file.rename", "file.copy"), bquote({
    .(note_names)(from)
    .(note_listing)(from)
  }))
  watch(c("file", "gzfile"), bquote(.(note_names)(description)))
  watch("unlink", bquote({
    .(note_names)(x)
    .(note_listing)(x)
  }))
  watch(c("list.files", "dir"), bquote(.(note_listing)(path, pattern, recursive)))
  watch("list.dirs", bquote(.(note_listing)(path)))
  # These look from outside R, or in another one.
  watch(c("system", "system2"), bquote({
    if (.(is_project_code)(parent.frame()) || any(grepl("Rscript", command, fixed = TRUE))) .(note_everything)()
  }))
  finding <- c("dir_ls", "dir_map", "file_exists", "file_access", "file_info", "dir_exists")
  wrap_when_loaded("fs", finding, function(original) starting_with(original, bquote(.(note_everything)())))
  for (package in c("callr", "reticulate")) setHook(packageEvent(package, "onLoad"), note_everything)
}
