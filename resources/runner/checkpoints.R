# Saves the session between statements, so that a later attempt need not repeat slow work, and restores it.
# A checkpoint is an image, not a fork: a fork shares file offsets, devices and tempdir() with every resumed copy,
# and hangs in threaded code. Files are saved and restored in here, where a link cannot lead out of the container.

settings_file <- "/reprise/runner/checkpoint-settings.R"
settings <- if (!is_delegate && file.exists(settings_file)) dget(settings_file)
resuming <- isTRUE(settings$resume)
largest_session_mb <- 2048
largest_files_bytes <- 512 * 1024^2
saved_mb_per_second <- 400

seconds_now <- function() proc.time()[[3L]]
saving <- new.env()
saving$count <- 0L
saving$cost <- 0.05
saving$work_since <- seconds_now() - c(settings$work, 0)[1L]

# What can be saved ----

# Text files that are open for writing can be reopened at their end. Any other connection has a place that is lost.
open_writers <- function() {
  writers <- lapply(setdiff(getAllConnections(), 0:2), function(number) {
    about <- summary(getConnection(number))
    if (about$class != "file" || !about$mode %in% c("w", "wt", "a", "at") || about$opened != "opened") return(NULL)
    flush(getConnection(number))
    if (file.exists(about$description)) list(number = number, path = normalizePath(about$description))
  })
  if (!any(vapply(writers, is.null, NA))) writers
}

# Rplots.pdf only collects plots that nobody asked to save; any other device is a figure in the making.
only_default_device <- function() {
  devices <- Filter(function(device) nzchar(device) && device != "null device", as.list(baseenv()$.Devices))
  all(vapply(devices, function(device) identical(attr(device, "filepath"), "Rplots.pdf"), NA))
}

session_mb <- function() sum(gc(full = FALSE)[, 2L])

can_save <- function() {
  active <- vapply(names(globalenv()), bindingIsActive, NA, globalenv())
  !any(active) && sink.number() <= 1L && sink.number("message") == 2L && only_default_device() &&
    session_mb() < largest_session_mb
}

# The statement to go on with: one of the main script, or of a file that it sources directly.
resume_point <- function() {
  frames <- source_frames()
  if (length(frames) > 1L || !is.null(state$chunk) || !starts_its_line(main, state$top)) return(NULL)
  point <- list(top = state$top, top_line = main$lines[state$top], statement = main$statements[[state$top]])
  if (length(frames) == 0L) return(point)
  frame <- sys.frame(frames)
  script <- frame$observed_script
  if (is.null(script) || !identical(frame$envir, globalenv()) || !is.null(frame$owd)) return(NULL)
  if (!starts_its_line(script, frame$i)) return(NULL)
  point$statement <- script$statements[[frame$i]]
  point$top_end <- attr(main$statements, "srcref")[[state$top]][8L]
  c(point, list(sources = state$sources, index = frame$i, file = script$file, line = script$lines[frame$i]))
}

starts_its_line <- function(script, index) {
  ranges <- attr(script$statements, "srcref")
  index <= length(ranges) && (index == 1L || ranges[[index - 1L]][8L] < ranges[[index]][7L])
}

# Saving ----

copy_tree <- function(from, to, files) {
  for (folder in unique(c(to, dirname(file.path(to, files))))) dir.create(folder, FALSE, TRUE)
  if (!all(file.copy(file.path(from, files), file.path(to, files), overwrite = TRUE))) stop("a file was not copied")
}

files_below <- function(folder) list.files(folder, all.files = TRUE, recursive = TRUE)

save_files <- function(folder) {
  # In a resumed run the main script is a stand-in, not something that the run wrote.
  files <- setdiff(files_below("/project"), sub("^/project/", "", main$file))
  about <- file.info(file.path("/project", files), extra_cols = FALSE)
  written <- which(as.numeric(about$ctime) > settings$files_since)
  temporary <- files_below(tempdir())
  if (sum(about$size[written], file.size(file.path(tempdir(), temporary))) > largest_files_bytes) stop("too large")
  copy_tree("/project", file.path(folder, "project"), files[written])
  copy_tree(tempdir(), file.path(folder, "temporary"), temporary)
}

session_image <- function(point, writers) {
  own_entries <- grep("^package:|^[.]GlobalEnv$|^Autoloads$", search(), invert = TRUE)
  list(
    point = point, writers = writers, sink = if (sink.number() > 0L) as.integer(stdout()),
    globals = as.list(globalenv(), all.names = TRUE), options = options(), variables = as.list(Sys.getenv()),
    namespaces = loadedNamespaces(), search = search(), libraries = .libPaths(),
    collation = Sys.getlocale("LC_COLLATE"),
    attached = lapply(own_entries, function(entry) as.list(as.environment(entry), all.names = TRUE)),
    attached_names = search()[own_entries], plotting = length(baseenv()$.Devices) > 1L,
    folder = getwd(), top_folder = state$top_folder, folders = list.dirs("/project"), temporary = tempdir()
  )
}

take_checkpoint <- function(point, ticks, adjust = identity) {
  writers <- open_writers()
  if (is.null(point) || is.null(writers) || !can_save()) return()
  began <- seconds_now()
  name <- paste0("checkpoint-", saving$count <- saving$count + 1L)
  folder <- file.path(exchange, name)
  unlink(file.path(exchange, paste0("checkpoint-", saving$count - 2L)), recursive = TRUE)
  # These two signals tell the app that the file accesses between them are not the script's.
  file.create(file.path(exchange, "saving"))
  on.exit({
    file.create(file.path(exchange, "saved"))
    saving$cost <- seconds_now() - began
    saving$work_since <- seconds_now()
  })
  save_files(folder)
  image <- file(file.path(folder, "session"), "wb")
  on.exit(close(image), add = TRUE)
  point$statement <- NULL
  serialize(adjust(session_image(c(point, ticks = ticks), writers)), image, xdr = FALSE)
  emit("checkpoint", name = name, point = c(point, ticks = ticks))
}

quietly <- function(action) suppressWarnings(tryCatch(action, error = function(e) NULL))

# Saving may take a twentieth of a first run, which may give the verdict, and more of a run that only guides.
is_due <- function() {
  seconds_now() - saving$work_since >= max(settings$least_work, saving$cost * if (resuming) 3 else 20)
}

checkpoint_if_due <- function() {
  if (is.null(settings) || Sys.getpid() != own_process) return()
  state$seed <- globalenv()$.Random.seed
  if (!is_due()) return()
  # The session may have grown since the last save, and its size tells the cost before it is paid.
  saving$cost <- max(saving$cost, quietly(session_mb()) / saved_mb_per_second)
  if (is_due()) quietly(take_checkpoint(resume_point(), state$ticks))
}

# A plain statement that failed has assigned nothing, so the session is still as it was before it.
checkpoint_at_failure <- function() {
  if (is.null(settings) || seconds_now() - saving$work_since < max(settings$least_work / 4, saving$cost)) return()
  point <- resume_point()
  compound <- c("{", "for", "while", "repeat", "<<-", ":=", "assign", "source", "load", "sink", "setwd")
  if (any(all.names(point$statement) %in% compound)) return()
  take_checkpoint(point, state$ticks - 1L, function(image) {
    image$globals[[".Random.seed"]] <- state$seed
    image
  })
}

# Resuming ----

restore_files <- function(image) {
  for (folder in image$folders) dir.create(folder, FALSE, TRUE)
  copy_tree("/reprise/checkpoint/project", "/project", files_below("/reprise/checkpoint/project"))
  copy_tree("/reprise/checkpoint/temporary", image$temporary, files_below("/reprise/checkpoint/temporary"))
  for (writer in image$writers) {
    if (as.integer(file(writer$path, "a")) != writer$number) stop("a connection got another number")
  }
}

restore_search_path <- function(image) {
  .libPaths(image$libraries)
  lapply(image$namespaces, loadNamespace)
  for (entry in rev(setdiff(image$search, search()))) {
    if (entry %in% image$attached_names) {
      attach(image$attached[[match(entry, image$attached_names)]], name = entry)
    } else {
      attachNamespace(sub("^package:", "", entry))
    }
  }
}

# A data.table that was read back has no room for columns, and `:=` would add them to a copy.
with_room <- function(value, depth = 3L) {
  if (inherits(value, "data.table")) return(data.table::alloc.col(value))
  if (depth > 0L && is.list(value) && !is.object(value)) value[] <- lapply(value, with_room, depth - 1L)
  value
}

restore_globals <- function(image) {
  if (isNamespaceLoaded("data.table")) image$globals <- with_room(image$globals)
  rm(list = names(globalenv()), envir = globalenv())
  list2env(image$globals, globalenv())
  if (any(startsWith(names(globalenv()), ".__"))) methods::cacheMetaData(globalenv())
}

restore_session <- function() {
  input <- file("/reprise/checkpoint/session", "rb")
  image <- suppressMessages(unserialize(input))
  close(input)
  do.call(Sys.setenv, image$variables[setdiff(names(image$variables), "R_SESSION_TMPDIR")])
  Sys.setlocale("LC_COLLATE", image$collation)
  suppressMessages(restore_search_path(image))
  options(image$options)
  restore_files(image)
  if (!is.null(image$sink)) sink(getConnection(image$sink))
  if (image$plotting) {
    grDevices::pdf(NULL)
    graphics::plot.new()
  }
  restore_globals(image)
  state$top <- image$point$top - 1L
  state$ticks <- image$point$ticks
  setwd(if (is.null(image$point$file)) image$folder else image$top_folder)
  if (!is.null(image$point$file)) state$approaching <- image
  saving$work_since <- seconds_now()
}

# The app has blanked the statements before the checkpoint, so R's own top level goes on from there.
resume <- function() {
  setTimeLimit(elapsed = settings$restore_seconds)
  tryCatch(suppressWarnings(restore_session()), error = function(e) {
    emit("resume-failed", message = conditionMessage(e))
    .Internal(quit("no", 1L, FALSE))
  })
  setTimeLimit()
  saving$cost <- settings$least_work / 4
  start_top_statement()
}

# Within a source() call, the statements before the checkpoint are passed over.
done_before_checkpoint <- function(frame) {
  point <- state$approaching$point
  if (is.null(point)) return(FALSE)
  if (state$sources < point$sources || (state$sources == point$sources && frame$i < point$index)) return(TRUE)
  restore_globals(state$approaching)
  setwd(state$approaching$folder)
  state$approaching <- NULL
  FALSE
}
