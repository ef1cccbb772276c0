# Answers the addresses that were fetched before the run from the job's copies. Any other address fails, as offline.

download_folder <- "/reprise/downloads"

serve_downloads <- function(index) {
  lines <- readLines(index, encoding = "UTF-8")
  addresses <- sub("^[^ ]+ ", "", lines)
  copies <- file.path(download_folder, sub(" .*", "", lines))
  copy_of <- function(address) {
    if (is.character(address) && length(address) == 1L && address %in% addresses) copies[match(address, addresses)]
  }
  bytes_of <- function(copy) readBin(copy, "raw", file.size(copy))
  save_as <- function(copy, path) {
    if (!file.copy(copy, path, overwrite = TRUE, copy.mode = FALSE)) stop("cannot open destfile '", path, "'")
  }
  # `answer` gets the copy in place of the address, which is the first argument of each of these functions.
  serving <- function(answer) {
    function(original) {
      force(original)
      first <- names(formals(original))[1L]
      function(...) {
        given <- list(...)
        at <- c(which(names(given) == first), which(!nzchar(c(names(given), character(length(given))))))[1L]
        copy <- if (isTRUE(at <= length(given))) copy_of(given[[at]])
        if (is.null(copy)) original(...) else do.call(answer, c(list(copy), given[-at]), quote = TRUE)
      }
    }
  }

  open_file <- base::file
  connect <- function(copy, open = "", blocking = TRUE, encoding = getOption("encoding"), ...) {
    open_file(copy, open, blocking, encoding, raw = TRUE)
  }
  response <- function(copy, content) {
    list(
      url = addresses[match(copy, copies)], status_code = 200L, type = NA_character_,
      headers = charToRaw("HTTP/1.1 200 OK\r\n\r\n"), modified = .POSIXct(NA_real_), times = c(total = 0),
      content = content
    )
  }
  wrap_when_loaded("utils", "download.file", serving(function(copy, destfile, ...) {
    save_as(copy, destfile)
    invisible(0L)
  }))
  wrap_when_loaded("curl", "curl", serving(function(copy, open = "", ...) connect(copy, open)))
  wrap_when_loaded("curl", "curl_download", serving(function(copy, destfile, ...) {
    save_as(copy, destfile)
    invisible(destfile)
  }))
  wrap_when_loaded("curl", "curl_fetch_memory", serving(function(copy, ...) response(copy, bytes_of(copy))))
  wrap_when_loaded("curl", "curl_fetch_disk", serving(function(copy, path, ...) {
    save_as(copy, path)
    response(copy, path)
  }))
  wrap_when_loaded("devtools", "source_gist", function(original) {
    force(original)
    function(id, ..., filename = NULL, sha1 = NULL, quiet = FALSE) {
      parts <- c("https://gist.githubusercontent.com/raw", basename(format(id)), filename)
      copy <- copy_of(paste(parts, collapse = "/"))
      if (is.null(copy)) return(original(id, ..., filename = filename, sha1 = sha1, quiet = quiet))
      stopifnot(is.null(sha1) || startsWith(digest::digest(file = copy, algo = "sha1"), sha1))
      source(copy, ...)
    }
  })
  wrap_when_loaded("RCurl", "getURL", serving(function(copy, ...) rawToChar(bytes_of(copy))))
  replace_in_base("url", serving(connect)(base::url))
  replace_in_base("file", serving(connect)(open_file))
}

serve_downloads(file.path(download_folder, "index"))
