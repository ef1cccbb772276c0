write_books <- function(again, changed) {
  row <- 2 + changed
  save_book <- function(name, decorate, sheet = "Men") {
    book <- openxlsx::createWorkbook()
    openxlsx::addWorksheet(book, sheet)
    header <- if (again) openxlsx::createStyle(textDecoration = "bold", fgFill = "navy", fontColour = "white")
    openxlsx::writeData(book, 1, data.frame(term = c("age", "sex"), b = c(0.41, -0.12)), headerStyle = header)
    decorate(book)
    openxlsx::saveWorkbook(book, paste0(name, ".xlsx"))
  }
  styled <- function(..., rows = row) function(book) openxlsx::addStyle(book, 1, openxlsx::createStyle(...), rows, 2)
  save_book("italic", styled(textDecoration = "italic"))
  save_book("colour", styled(fontColour = "red"))
  save_book("fill", styled(fgFill = if (changed) "red" else "green", rows = 2))
  save_book("suffix", styled(numFmt = paste0(if (again) "0.000" else "0.00", '" n.s."')))
  starred_above <- if (changed) 0.5 else 0.3 + again / 10
  save_book("condition", styled(numFmt = sprintf('[>%s]0.00"*";0.00', starred_above), rows = 2))
  save_book("hidden", function(book) openxlsx::setColWidths(book, 1, 2, 9, hidden = changed))
  save_book("named", identity, if (changed) "Women" else "Men")
  save_book("comment", function(book) {
    openxlsx::writeComment(book, 1, 2, 2, openxlsx::createComment(paste("N =", 118 + row), author = "a"))
  })
  save_book("rule", function(book) openxlsx::conditionalFormatting(book, 1, 2, 2:3, rule = paste0(">0.", row)))
  rows <- if (changed) c(1, 2) else c(1, NA, 2)
  openxlsx::write.xlsx(mtcars[rows, 1:2], "blank.xlsx")
  openxlsx::write.xlsx(mtcars[sort(rows, na.last = TRUE), 1:2], "last.xlsx")
}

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
  unmarked <- rawToChar(charToRaw("Zoë"))
  saveRDS(factor(c(unmarked, cars$carb[20]), c(unmarked, cars$carb[20])), "native.rds")
  session <- structure(list(running = folder), class = "sessionInfo")
  saveRDS(session, "session.rds")
  saveRDS(list(session, cars$carb[20]), "with_session.rds")
  pooled <- list(beta = matrix(0.3, dimnames = list("intrcpt")), se = 0.1, zval = 3, pval = 0.003, ci.lb = 0.1,
                 ci.ub = 0.5, yi = 1:2, vi = 3:4, tau2 = cars$carb[20], time = nchar(folder))
  saveRDS(structure(pooled, class = c("rma.uni", "rma")), "pooled.rds")
  pooled[c("tau2", "authors_own")] <- list(0, cars$carb[20])
  saveRDS(structure(pooled, class = c("rma.uni", "rma")), "pooled_with_more.rds")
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
  openxlsx::write.xlsx(times, "times.xlsx", sheetName = if (again) "Tabelle1" else "Times")
  openxlsx::write.xlsx(data.frame(x = if (changed) c(1, 2, NA) else c(1, NA, 2)), "gap.xlsx", startRow = 1 + again)
  # Some writers spell a truth value out.
  book <- openxlsx::buildWorkbook(data.frame(id = 1, treated = FALSE))
  if (folder != "reference") {
    cells <- book$worksheets[[1]]$sheet_data
    cells$v[cells$t == 2] <- if (changed) "true" else "false"
  }
  openxlsx::saveWorkbook(book, "truth.xlsx")

  write_books(again, changed)
  saveRDS(data.frame(group = if (changed) "250.02" else "250.01"), "text.rds")
  saveRDS(as.POSIXct(1e9, origin = "1970-01-01", tz = if (changed) "Asia/Tokyo" else "Europe/Rome"), "zone.rds")
  # One case has a dummy of its own, and so a residual of zero.
  exact <- lm(mpg ~ wt + I(seq_along(wt) == 3), mtcars)
  exact$residuals[3] <- if (again) -3.5e-10 else 1e-10
  exact$centred <- exact$residuals
  if (changed) exact$coefficients[2] <- 2e-10
  saveRDS(exact, "exact.rds")
  labelled <- structure(data.frame(x = 1), datalabel = if (changed) "N = 119" else "N = 120")
  foreign::write.dta(labelled, "labelled.dta")

  pdf("points.pdf", useDingbats = TRUE, title = folder)
  plot(1:3, pch = 16, col = c(1, 1, 1 + changed))
  dev.off()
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

script <- r"(
library(MASS)
library(mgcv)
x <- c(1,
  2)
# A remark

print(mean(x))
as.numeric("a")
cat("> 65   0.3\n")
message("Fitting the models")
f <- function(n) {
  warning("two lines,\nwith 2 numbers")
  n + 1
}
f(41)
cat("N =", 120)
cat(", all of them\n")
cat("+ age 7.25\n")
for (i in 1:2) cat(i * 111, "")
x
fit <- step(lm(mpg ~ 1, mtcars), ~ wt + hp)
summary(fit)
t.test(extra ~ group, sleep)
cat("Total:", 987)
)"
writeLines(script, "a.R")
writeLines('x <- 1:3; message("N = ", length(x)); print(x)', "b.R")
system2(file.path(R.home("bin"), "R"), c("CMD", "BATCH", "--no-save", "b.R", "b.Rout"))
system2(file.path(R.home("bin"), "R"), c("CMD", "BATCH", "--no-save", "a.R", "a.Rout"))
system2(file.path(R.home("bin"), "Rscript"), "a.R", stdout = "a.R.out", stderr = FALSE)
