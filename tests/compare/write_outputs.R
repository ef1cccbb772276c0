# Writes the same results three times: as the reference, saved again in another way, and with one value changed.
write_all <- function(folder, width, changed) {
  dir.create(folder)
  old <- setwd(folder)
  on.exit(setwd(old))
  options(width = width)
  again <- folder == "again"
  cars <- mtcars
  if (changed) cars$carb[20] <- 7
  fit <- lm(mpg ~ wt + hp + carb, data = cars)
  printed <- function(name, value) writeLines(capture.output(value), paste0(name, ".txt"))
  printed("frame", cars)
  printed("matrix", unname(cor(cars)))
  printed("summary", summary(cars))
  printed("model", summary(fit))
  printed("vector", cars$carb * 1.5)
  printed("named", colMeans(cars))
  printed("test", t.test(cars$carb))

  people <- data.frame(name = c("Zoë", "NA", NA), score = c(0.1, NA, cars$carb[20] / 3), day = as.Date("2020-01-31"))
  saveRDS(people, "people.rds", compress = if (again) "xz" else TRUE, version = if (again) 2 else 3)
  saveRDS(glm(am ~ carb, binomial, cars), "glm.rds", compress = again)
  saveRDS(ecdf(cars$carb), "closure.rds")
  saveRDS(list(table(cars$carb, cars$am, cars$vs), NULL, quote(x[, 1]), Sys.Date() - Sys.Date()), "mixed.rds")
  saveRDS(structure(1:2, index = c(1, cars$carb[20]), class = "zoo"), "series.rds")
  saveRDS(table(1:2, dnn = if (changed) "sex" else "age"), "counts.rds")
  panel <- structure(data.frame(y = 1:2), index = data.frame(year = 2000 + c(0, cars$carb[20])))
  saveRDS(structure(panel, class = c("pdata.frame", "data.frame")), "panel.rds")
  read <- structure(cars, spec = structure(list(), class = "col_spec"), problems = "none", index = integer())
  saveRDS(if (again) read else cars, "read.rds")
  saveRDS(as.Date("2020-01-31") + cars$carb[20] / 10, "day.rds")
  saveRDS(structure(list(children = cars$carb[20]), class = "family"), "family.rds")
  for (slot in c("spec", "index", "names", "dim")) {
    make <- methods::setClass("Fit", stats::setNames(list("numeric"), slot), where = globalenv())
    saveRDS(do.call(make, stats::setNames(list(cars$carb[20]), slot)), paste0(slot, ".rds"))
  }
  save(list = if (again) c("people", "fit") else c("fit", "people"), file = "all.RData")
  foreign::write.dta(cars, "cars.dta", version = if (again) 7 else 10)
  openxlsx::write.xlsx(list(cars = cars, people = people), "book.xlsx", startRow = if (again) 3 else 1)
  times <- data.frame(time = as.POSIXct("2020-01-31 12:00:00", "UTC") + cars$carb[20])
  openxlsx::write.xlsx(times, "times.xlsx", sheetName = folder)
  openxlsx::write.xlsx(data.frame(x = if (changed) c(1, 2, NA) else c(1, NA, 2)), "gap.xlsx", startRow = 1 + again)
  # Some writers spell a truth value out.
  book <- openxlsx::buildWorkbook(data.frame(id = 1, treated = FALSE))
  if (folder != "reference") {
    cells <- book$worksheets[[1]]$sheet_data
    cells$v[cells$t == 2] <- if (changed) "true" else "false"
  }
  openxlsx::saveWorkbook(book, "truth.xlsx")

  draw <- function(device, name, ...) {
    device(name, ...)
    plot(cars$wt, cars$carb)
    dev.off()
  }
  draw(pdf, "plot.pdf", compress = !again, title = folder)
  draw(png, "plot.png")
  draw(jpeg, "plot.jpg")
  draw(svg, "plot.svg")
  draw(postscript, "plot.eps", title = folder, paper = "special", width = 5, height = 5, horizontal = FALSE)
  pdf("blank.pdf")
  dev.off()
}

setwd("/outputs")
write_all("reference", 200, FALSE)
write_all("again", 45, FALSE)
write_all("changed", 45, TRUE)

writeLines(c("library(MASS)", "x <- c(1,", "  2)", "print(mean(x))", "as.numeric('a')", "cat('> 65   0.3\\n')"), "a.R")
system2(file.path(R.home("bin"), "R"), c("CMD", "BATCH", "--no-save", "a.R", "a.Rout"))
system2(file.path(R.home("bin"), "Rscript"), "a.R", stdout = "a.R.out", stderr = FALSE)
