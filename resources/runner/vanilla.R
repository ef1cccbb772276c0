# R reads the file that R_TESTS names even when it is told to read no profile.
if (any(c("--vanilla", "--no-site-file") %in% commandArgs())) sys.source("/reprise/runner/profile.R", globalenv())
