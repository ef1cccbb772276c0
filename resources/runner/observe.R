# Watches a script from R's site profile, so that the script itself runs at R's own top level.
# Nothing here is visible to project code, and nothing that project code defines is visible here.
# It has to work on R 3.3 and later. docs/architecture.md describes the events.

max_warnings <- 200L

# Events ----

emit <- function(event, ...) {
  if (Sys.getpid() != own_process) return()
  append_json("events", list(event = event, tick = state$ticks, ...))
}

# Statements ----

state <- new.env()
state$warnings <- 0L
state$top <- 0L
state$file <- ""
state$index <- 0L
tick_files <- file.path(exchange, c("tick-even", "tick-odd"))
state$ticks <- if (is_delegate) shared_ticks() else 0L

# A statement costs one touch of a file, which the app sees in order with the script's own file accesses.
# Two files take turns because the kernel merges equal notices. Only a jump needs an event.
start_statement <- function(file, index) {
  if (Sys.getpid() != own_process) return()
  if (length(state$spoiled_devices)) note_spoiled_figures()
  state$ticks <- state$ticks + 1L
  if (index != state$index + 1L || file != state$file) emit("jump", file = file, index = index)
  state$file <- file
  state$index <- index
  tick_file <- tick_files[state$ticks %% 2L + 1L]
  if (is_delegate) writeLines(as.character(state$ticks), tick_file) else file.create(tick_file)
}

try_parse <- function(lines) {
  old <- options(keep.parse.data = FALSE)
  on.exit(options(old))
  tryCatch(suppressWarnings(parse(text = lines, keep.source = TRUE)), error = conditionMessage)
}

# Some messages, such as that of a bad escape, name no line: it is the first at which the same message comes.
syntax_error_line <- function(lines, message) {
  named <- regmatches(message, regexec("^<text>:([0-9]+):|at line ([0-9]+)", message, useBytes = TRUE))[[1L]]
  if (length(named)) return(min(as.integer(paste0(named[2L], named[3L])), length(lines)))
  Position(function(last) identical(try_parse(lines[seq_len(last)]), message), seq_along(lines), nomatch = 1L)
}

# The statements that R will run, and the syntax error after them, if any.
outline <- function(path, text_file = path) {
  lines <- suppressWarnings(readLines(text_file))
  parsed <- try_parse(lines)
  error <- NULL
  if (is.character(parsed)) {
    last <- syntax_error_line(lines, parsed)
    error <- list(message = sub("^<text>:[0-9]+:[0-9]+: ", "", parsed, useBytes = TRUE), line = last)
    while (is.character(parsed)) {
      last <- last - 1L
      parsed <- try_parse(c(lines[seq_len(last)], ""))
    }
  }
  first_lines <- vapply(attr(parsed, "srcref"), `[[`, 0L, 7L)
  emit("script", file = path, lines = I(first_lines))
  if (startsWith(path, "/project/")) state$scripts <- union(state$scripts, path)
  list(file = path, statements = parsed, lines = first_lines, error = error)
}

start_top_statement <- function() {
  state$top <- state$top + 1L
  state$chunk <- NULL
  state$sources <- 0L
  if (!is.null(state$approaching)) {
    # The checkpoint lies within this statement. If that has ended without reaching it, the code has changed too much.
    if (state$top > state$approaching$point$top) emit("resume-failed", message = "its place was not reached")
    emit("jump", file = main$file, index = state$top)
  } else if (state$top <= length(main$lines)) {
    checkpoint_if_due()
    start_statement(main$file, state$top)
    if (is_delegate && state$top == 1L) writeLines(c(main$file, state$ticks), unfinished_mark)
  } else if (is.null(main$error)) {
    if (length(state$spoiled_devices)) note_spoiled_figures()
    if (is_delegate && isTRUE(state$has_losses)) quietly(take_stand_ins(main$file))
    if (is_delegate) unlink(unfinished_mark) else emit("end")
  } else if (state$top == length(main$lines) + 1L) {
    start_statement(main$file, state$top)
    report_syntax_error(main)
  }
}

# Sourced files and chunks ----

source_frames <- function() {
  Filter(function(number) identical(sys.function(number), base::source), seq_len(sys.nframe()))
}

sourced_path <- function(frame) {
  if (!is.null(frame$observed_script)) return(frame$observed_script$file)
  path <- frame$ofile
  if (!is.character(path) || length(path) != 1L) return("")
  if (!is.null(frame$owd) && !grepl("^[/~]", path)) path <- file.path(frame$owd, path)
  if (file.exists(path) && !dir.exists(path)) full_path(path) else ""
}

# The statement in progress, and how many frames lie outside it.
current_statement <- function(below = Inf) {
  chunk <- state$chunk[c("file", "index", "depth")]
  chunk_frame <- Position(function(frame) identical(frame, state$chunk$frame), sys.frames(), nomatch = 0L)
  for (number in rev(source_frames())) {
    script <- sys.frame(number)$observed_script
    if (number < below && number > chunk_frame && !is.null(script)) {
      return(list(file = script$file, index = sys.frame(number)$i, depth = number))
    }
  }
  if (is.null(chunk)) list(file = main$file, index = state$top, depth = 0L) else chunk
}

before_sourced_statement <- function(frame) {
  if (frame$i == 1L && nzchar(path <- sourced_path(frame))) {
    frame$observed_script <- outline(path)
    frame$sinks_before <- sink.number()
    frame$folder_before <- getwd()
    if (length(source_frames()) == 1L) state$sources <- state$sources + 1L
    if (state$sources == 1L && length(source_frames()) == 1L) state$top_folder <- c(frame$owd, getwd())[1L]
  }
  if (is.null(frame$observed_script)) return(TRUE)
  if (done_before_checkpoint(frame)) return(FALSE)
  checkpoint_if_due()
  start_statement(frame$observed_script$file, frame$i)
  TRUE
}

after_sourced_statement <- function(frame) {
  if (is.null(frame$observed_script) || frame$i < length(frame$exprs)) return()
  caller <- current_statement(below = max(source_frames()))
  start_statement(caller$file, caller$index)
  if (isTRUE(frame$has_losses)) quietly(take_stand_ins(frame$observed_script$file))
}

# source() evaluates each statement through this call, so watching it adds no frame that a script could count.
replace_in_base("withVisible", function(x) {
  if (!identical(sys.call(), quote(withVisible(eval(ei, envir)))) || is.null(parent.frame()$i)) {
    return(.Internal(withVisible(x)))
  }
  if (!before_sourced_statement(parent.frame())) return(list(value = NULL, visible = FALSE))
  result <- .Internal(withVisible(x))
  after_sourced_statement(parent.frame())
  result
})

# Quarto knits a copy of the document, and bookdown one file with all the chapters.
chunk_origins <- function(input) {
  twin <- plan$entries[sub("[.][^./]*$", "", plan$entries) == sub("[.]rmarkdown$", "", input)]
  later <- plan$chapters[seq_along(plan$chapters) >= match(c(state$chunk$file, "")[1L], plan$chapters, 1L)]
  c(twin, later, input)
}

find_chunk <- function(path, code) {
  lines <- trimws(suppressWarnings(readLines(path)))
  starts <- Filter(function(line) identical(lines[line + seq_along(code) - 1L], code), which(lines == code[1L]))
  c(starts[starts > max(0L, if (identical(state$chunk$file, path)) state$chunk$line)], starts, 0L)[1L]
}

before_chunk <- function(before, options) {
  input <- knitr::current_input(dir = TRUE)
  if (!before || !length(options$code) || !length(input) || !file.exists(input)) return(invisible())
  origins <- chunk_origins(full_path(input))
  for (path in c(origins, origins[1L])) if ((line <- find_chunk(path, trimws(options$code))) > 0L) break
  knitting <- Position(function(number) identical(sys.function(number), knitr::knit), seq_len(sys.nframe()),
                       right = TRUE)
  state$chunk <- list(file = path, index = 1L, depth = 0L, line = line,
                      frame = if (!is.na(knitting)) sys.frame(knitting))
  emit("script", file = path, lines = I(line))
  start_statement(path, 1L)
  invisible()
}

setHook(packageEvent("knitr", "onLoad"), function(...) {
  knitr::knit_hooks$set(reprise_observe = before_chunk)
  knitr::opts_chunk$set(reprise_observe = TRUE)
})

# quit() exits with status 0 whether or not the script has more to do.
observed_quit <- function(save = "default", status = 0, runLast = TRUE) { # nolint: object_name_linter.
  force(status)
  unfinished <- vapply(source_frames(), function(number) {
    isTRUE(sys.frame(number)$i < length(sys.frame(number)$exprs))
  }, NA)
  early <- state$top < length(main$lines) || !is.null(main$error) || !is.null(state$chunk) || any(unfinished)
  if (!is_delegate) {
    emit("quit", early = early, where = current_statement())
  } else if (early && isTRUE(main$file %in% plan$entries)) {
    report_failure(kind = "quit", message = "The script called quit() before its last statement.",
                   where = current_statement())
  }
  if (Sys.getpid() == own_process) unlink(unfinished_mark)
  .Internal(quit(save, status, runLast))
}
replace_in_base("quit", observed_quit)
replace_in_base("q", observed_quit)

# Packages are provided before the run, which has no network. A package shipped as a file is still installed.
skip_installs <- function(package, names, instead = function(...) NULL) {
  wrap_when_loaded(package, names, function(original) {
    force(original)
    function(...) {
      if ("repos" %in% names(sys.call()) && is.null(sys.call()$repos)) return(original(...))
      message("Reprise provides packages before the run, and skipped: ", call_text(sys.call()))
      invisible(instead(match.call(original), parent.frame()))
    }
  })
}
skip_installs("utils", c("install.packages", "update.packages"))
for (installer in c("remotes", "devtools")) {
  skip_installs(installer, paste0("install_", c("github", "version", "cran", "deps", "git", "gitlab", "url")))
}
skip_installs("tinytex", c("install_tinytex", "tlmgr_install"))
skip_installs("BiocManager", "install")
skip_installs("pak", c("pak", "pkg_install"))
skip_installs("renv", c("restore", "install", "activate", "load"))
skip_installs("packrat", c("restore", "init", "on"))
skip_installs("checkpoint", "checkpoint")
skip_installs("groundhog", c("set.groundhog.folder", "meta.groundhog"))

# groundhog also attaches what it installs. It takes a bare name, names, OWNER/NAME, or a text of library() calls.
skip_installs("groundhog", "groundhog.library", function(given, caller) {
  is_bare <- is.name(given$pkg) && !is.character(get0(as.character(given$pkg), caller))
  for (text in if (is_bare) as.character(given$pkg) else eval(given$pkg, caller)) {
    eval(if (grepl("(", text, fixed = TRUE)) parse(text = text) else call("library", basename(text)), caller)
  }
})

# Start ----

start_observing <- function() {
  pass_over_skipped()
  watch_targets()
  for_driver <- mget(c("delegate", "run_make", "run_targets", "run_drake", "observed"), environment(start_observing))
  if (plan$has_driver_calls && !is_delegate) assign(".reprise", for_driver, .AutoloadEnv)
  watch_swallowed_errors(function() list(tick = state$ticks, depth = current_statement()$depth))
  if (plan$notes_looks) watch_looks()
  if (exists("globalCallingHandlers")) {
    globalCallingHandlers(error = on_error, warning = on_warning, message = on_message)
  } else {
    options(error = as.call(list(on_error_before_r4)))
  }
  addTaskCallback(function(...) {
    start_top_statement()
    TRUE
  }, name = "reprise")
  if (resuming) {
    # The session is restored once R has attached its default packages.
    attach_defaults <- baseenv()$.First.sys
    replace_in_base(".First.sys", function() {
      attach_defaults()
      resume()
    })
  } else {
    start_top_statement()
  }
}

main_script <- if (is_delegate) given_script() else normalizePath(Sys.getenv("REPRISE_SCRIPT"))
main <- if (!is_delegate || isTRUE(startsWith(main_script, "/project/") && file.exists(main_script))) {
  outline(main_script, if (resuming) "/reprise/runner/whole-main.R" else main_script)
} else {
  list(file = "/", lines = integer())
}
