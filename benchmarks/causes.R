# How often the report points at a silent fault of the injector.
#   Rscript benchmarks/causes.R build/bin/reprise FOLDER FIRST_SEED LAST_SEED
# FOLDER keeps the cases, one for each built-in study and seed. Needs r-cran-jsonlite.
# Each case is judged twice. `run` has the fault in the authors' code, so no edit points to it. `audit` has it among
# edits that change nothing. The first diverging result is taken from the times at which the run wrote its files.
arguments <- commandArgs(TRUE)
program <- normalizePath(arguments[1], mustWork = TRUE)
folder <- arguments[2]
seeds <- seq(as.integer(arguments[3]), as.integer(arguments[4]))
jobs <- tempfile()
Sys.setenv(REPRISE_JOBS = jobs)

reprise <- function(...) {
  text <- suppressWarnings(system2(program, c(..., "--json"), stdout = TRUE, stderr = FALSE))
  jsonlite::parse_json(paste(text, collapse = "\n"))
}

rank_of <- function(report, places) {
  suspects <- unlist(lapply(report$causes, `[[`, "suspects"), recursive = FALSE)
  names_fault <- function(suspect) {
    any(vapply(places, function(place) {
      place$file == suspect$file && place$line >= suspect$line && place$line <= max(suspect$line, suspect$last_line)
    }, TRUE))
  }
  c(which(vapply(suspects, names_fault, TRUE)), Inf)[1]
}

first_is_right <- function(report) {
  changed <- Filter(function(output) output$verdict %in% c("different", "look"), report$outputs)
  paths <- vapply(changed, `[[`, "", "path")
  written <- file.mtime(file.path(jobs, report$job, "runs", report$run_number, "outputs", paths))
  length(report$causes) > 0 && report$causes[[1]]$output %in% paths[written == min(written)]
}

# The unbroken project, in which five assignments differ from the case's in form only.
with_decoys <- function(case, key) {
  original <- tempfile()
  dir.create(original)
  file.copy(list.files(file.path(case, "project"), full.names = TRUE), original, recursive = TRUE)
  for (name in names(key$unbroken)) writeBin(jsonlite::base64_dec(key$unbroken[[name]]), file.path(original, name))
  files <- list.files(original, "\\.(R|Rmd)$", recursive = TRUE, full.names = TRUE)
  for (file in files[sample(length(files), 5, replace = TRUE)]) {
    lines <- readLines(file)
    plain <- grep("^ *[a-z_$]+ <- [a-z.]+\\([^#]*\\)$", lines)
    plain <- Filter(function(at) !inherits(try(parse(text = lines[at]), silent = TRUE), "try-error"), plain)
    at <- plain[sample(length(plain), min(1, length(plain)))]
    lines[at] <- sub(" <- (.*)", " <- (\\1)", lines[at])
    writeLines(lines, file)
  }
  original
}

measure <- function(study, seed) {
  case <- file.path(folder, paste0(study, "-", seed))
  if (!dir.exists(case)) {
    reprise("inject", paste0("example:", study), "--category", "silent", "--seed", seed, "--out", case)
  }
  key <- jsonlite::read_json(file.path(case, "key", "answer.reprise-key"))
  fault <- key$faults[[1]]
  set.seed(seed)
  run <- reprise("run", case)
  audit <- reprise("audit", with_decoys(case, key), file.path(case, "project"), "--verify",
                   "--reference", file.path(case, "reference"))
  result <- data.frame(case = basename(case), kind = fault$kind, run = rank_of(run, fault$places),
                       audit = rank_of(audit, fault$places), first = first_is_right(run), causes = length(run$causes))
  cat(unlist(result), "\n")
  result
}

cases <- expand.grid(study = unlist(reprise("inject", "--list")$studies), seed = seeds, stringsAsFactors = FALSE)
results <- do.call(rbind, Map(measure, cases$study, cases$seed))
show <- function(name, hits) cat(sprintf("%s: %d of %d\n", name, sum(hits), length(hits)))
show("Among the first three suspects, when the fault is one of the edits", results$audit <= 3)
show("Among the first three suspects, with no edit to blame", results$run <= 3)
show("  of the faults that leave their statement in the code", results$run[results$kind != "dropped-step"] <= 3)
show("The first diverging result is right", results$first)
show("All changed results have one cause", results$causes == 1)
