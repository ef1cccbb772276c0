# Ends only the script that failed, so that a master script or a shared session goes on with the next.

script_of_frame <- function(number) {
  running <- sys.function(number)
  frame <- sys.frame(number)
  if (identical(running, base::source)) return(sourced_path(frame))
  if (!isNamespaceLoaded("rmarkdown") || !identical(running, rmarkdown::render)) return("")
  c(if (is.character(frame$original_input)) full_path(frame$original_input), "")[1L]
}

# The innermost script in progress that may end by itself, with its frame. One that R can parse loses only a statement.
ending_script <- function() {
  if (current_statement()$depth > 0L && is.null(unparsable_sourced_script())) return(NULL)
  for (number in if (length(plan$goes_on_after)) rev(seq_len(sys.nframe()))) {
    path <- script_of_frame(number)
    if (path %in% plan$goes_on_after) return(list(path = path, frame = sys.frame(number)))
  }
}

# The app hands over what the failed script would have made only once it has read of the failure.
take_stand_ins <- function(path) {
  state$requests <- sum(state$requests, 1L)
  emit("needs-stand-ins", file = path, request = state$requests)
  folder <- file.path("/reprise/runner/stand-ins", state$ticks, state$requests)
  began <- seconds_now()
  while (!file.exists(file.path(folder, "ready")) && seconds_now() - began < 60) Sys.sleep(0.02)
  file.create(file.path(exchange, "saving"))
  on.exit(file.create(file.path(exchange, "saved")))
  copy_tree(file.path(folder, "files"), "/project", files_below(file.path(folder, "files")))
}

go_on_after <- function(script) {
  quietly(take_stand_ins(script$path))
  # A figure or a log that it left open would take in what the next script draws and prints.
  if (!is.null(script$frame$ofile)) {
    quietly(grDevices::graphics.off())
    while (sink.number() > c(script$frame$sinks_before, 0L)[1L]) sink()
  }
  state$chunk <- NULL
  if (!is.null(script$frame$folder_before) && is.null(script$frame$owd)) quietly(setwd(script$frame$folder_before))
  do.call("return", list(quote(invisible())), envir = script$frame)
}
