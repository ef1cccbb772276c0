# Prints what this R is and has, as lines of tab-separated fields.
say <- function(...) cat(paste(..., sep = "\t"), sep = "\n")

say("version", as.character(getRversion()))
say("locale", Sys.getlocale("LC_COLLATE"))
blas <- extSoftVersion()["BLAS"]
say("blas", if (is.na(blas)) "" else blas)
say("libraries", paste(.libPaths(), collapse = ":"))
release <- if (file.exists("/etc/os-release")) readLines("/etc/os-release") else character()
say("codename", gsub("^[A-Z_]+=|\"", "", grep("^VERSION_CODENAME=", release, value = TRUE)))

say("path", Sys.getenv("PATH"))
say("program", basename(Sys.which(c("pandoc", "quarto", "pdflatex"))))

from_git <- c("RemoteType", "RemoteUsername", "RemoteRepo", "RemoteSubdir", "RemoteSha")
packages <- utils::installed.packages(noCache = TRUE, fields = c(from_git, "Repository", "biocViews"))
packages <- packages[!duplicated(packages[, "Package"]), , drop = FALSE]
packages[is.na(packages)] <- ""
origin <- ifelse(grepl("r-universe", packages[, "Repository"]), packages[, "Repository"], "")
origin[nzchar(packages[, "biocViews"]) & grepl("^$|^Bioconductor", packages[, "Repository"])] <- "Bioconductor"
folder <- sub("/$", "", paste(packages[, "RemoteUsername"], packages[, "RemoteRepo"], packages[, "RemoteSubdir"],
                              sep = "/"))
origin <- ifelse(packages[, "RemoteType"] == "github", paste0(folder, "@", packages[, "RemoteSha"]), origin)
needs <- gsub("[[:space:]]+", " ", paste(packages[, "Depends"], packages[, "Imports"], sep = ","))
say("package", packages[, "Package"], packages[, "Version"], needs, origin)
