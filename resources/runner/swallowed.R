# Reports the errors that a project goes on after: caught ones, those of chunks, and commands that fail.
# Each process has a file of its own, since forks and child processes write at the same time.

swallowed <- new.env()
swallowed$seen <- character()

is_project_code <- function(envir) identical(topenv(envir, NULL), globalenv())

# `guard` is the number of the frame that caught it. A loop reports each guard once.
report_swallowed <- function(condition, guard = sys.parent(), ...) {
  calls <- sys.calls()[seq_len(guard)]
  tryCatch(suppressWarnings({
    place <- swallowed$place()
    key <- paste(place$tick, place$line, call_text(calls[[guard]]), ...)
    if (!key %in% swallowed$seen) {
      swallowed$seen <- c(swallowed$seen, key)
      append_json(paste0("swallowed-", Sys.getpid()), c(place, list(
        message = substr(conditionMessage(condition), 1L, 2000L), call = call_text(conditionCall(condition)),
        stack = I(vapply(calls[seq_along(calls) > place$depth], call_text, "")), ...
      )))
    }
  }), error = function(e) NULL)
}

# Packages catch errors of their own all the time. These catch the project's for it: possibly(), failwith(), %do%.
catches_for_project <- function(envir) {
  package <- environmentName(topenv(envir, NULL))
  package %in% c("purrr", "plyr", "foreach", "doParallel", "doMC") ||
    (package %in% c("parallel", "pbmcapply") && Sys.getpid() != own_process)
}

# `caller` is the frame that called tryCatch(), maybe that of try().
on_caught <- function(condition, caller) {
  if (!inherits(condition, "error")) return()
  called_by <- sys.parents()
  frames <- sys.frames()
  number <- Position(function(frame) identical(frame, caller), frames, nomatch = 0L)
  if (number > 0L && identical(sys.function(number), base::try)) {
    caller <- sys.frame(called_by[number])
  } else {
    number <- Position(function(each) identical(sys.function(each), base::tryCatch), seq_along(frames), right = TRUE)
  }
  if (is_project_code(caller) || catches_for_project(caller)) report_swallowed(condition, number)
}

# A call before tryCatch()'s own call of the handler adds no frame that a script could count.
watch_try_catch <- function() {
  noting <- function(code) {
    if (!is.call(code)) return(code)
    if (identical(code, quote(value[[3L]](cond)))) return(call("{", bquote(.(on_caught)(cond, parentenv)), code))
    for (i in seq_along(code)) if (is.call(code[[i]])) code[[i]] <- noting(code[[i]])
    code
  }
  watched <- base::tryCatch
  body(watched) <- noting(body(watched))
  replace_in_base("tryCatch", watched)
}

call_instead <- function(original, call, envir) {
  call[[1L]] <- original
  eval(call, envir)
}

watch_command <- function(original) {
  force(original)
  function(command, ...) {
    if (!is_project_code(parent.frame())) return(original(command, ...))
    own_profile <- Sys.getenv("R_PROFILE")
    if (!nzchar(own_profile)) {
      Sys.setenv(R_PROFILE = "/reprise/runner/profile.R", REPRISE_TICK = swallowed$place()$tick)
      on.exit(Sys.unsetenv(c("R_PROFILE", "REPRISE_TICK")))
    }
    result <- .Internal(withVisible(original(command, ...)))
    status <- if (is.character(result$value)) attr(result$value, "status") else result$value
    if (length(status) == 1L && status != 0L) {
      failure <- simpleError(sprintf("The command \"%s\" ended with status %d.", command[1L], status))
      report_swallowed(failure, command = command[1L])
    }
    if (result$visible) result$value else invisible(result$value)
  }
}

# knitr gets a warning back among a chunk's results, after the source that raised it. With error = TRUE, an error too.
# A child process notes no warnings.
watch_chunk <- function(original) {
  force(original)
  function(...) {
    results <- call_instead(original, sys.call(), parent.frame())
    lines_before <- 0L
    source_lines <- 0L
    for (result in results) {
      if (inherits(result, "source")) {
        lines_before <- lines_before + source_lines
        source_lines <- length(strsplit(paste0(sub("\n$", "", result$src), "\n"), "\n", fixed = TRUE)[[1L]])
      } else if (inherits(result, "error")) {
        report_swallowed(result, lines_before = lines_before)
      } else if (inherits(result, c("warning", "message")) && exists("on_warning")) {
        (if (inherits(result, "warning")) on_warning else on_message)(result, lines_before = lines_before)
      }
    }
    results
  }
}

# place() gives the statement in progress: its `tick`, and the `depth` of the frames that lie outside it.
watch_swallowed_errors <- function(place) {
  swallowed$place <- place
  watch_try_catch()
  replace_in_base("system", watch_command(base::system))
  replace_in_base("system2", watch_command(base::system2))
  wrap_when_loaded("evaluate", "evaluate", watch_chunk)
}
