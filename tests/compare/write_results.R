# Saves results for versions_test.cpp: as the reference, as a later version would, and from changed data.

s4_object <- function(class, package, ...) {
  object <- asS4(structure(list(), ...))
  attr(object, "class") <- structure(class, package = package)
  object
}

save_all <- function(folder, data, is_later) {
  dir.create(folder)
  save <- function(name, value) saveRDS(value, file.path(folder, paste0(name, ".rds")))
  later <- function(result) if (is_later) utils::modifyList(result, list(novelty = 1)) else result

  test <- later(t.test(data$speed, data$dist, paired = TRUE))
  if (!is_later) names(test$estimate) <- "mean of the differences"
  save("test", test)
  curve <- nls(dist ~ a * speed^2, data, list(a = 1), control = list(maxiter = 50 + is_later))
  save("curve", curve)
  save("summary", later(summary(curve)))
  save("survival", later(survival::survfit(survival::Surv(dist) ~ 1, data)))
  save("own", later(structure(list(men = mean(data$dist)), class = "listof")))
  save("margins", structure(utils::modifyList(lm(dist ~ speed, cars), list(m = mean(data$dist))), class = "lm"))
  save("arms", structure(list(coefficients = 1, control = mean(data$dist)), class = "summary.trial"))
  save("foreign", s4_object("Estimate", "absent.package", value = mean(data$dist)))
  save("paths", s4_object("lavaan", "lavaan", timing = list(total = 0.1 + is_later),
                          ParTable = list(lhs = "dist", op = "~", rhs = "speed", est = cor(data)[2], se = 0.1)))
}

save_all("reference", cars, FALSE)
save_all("later", cars, TRUE)
save_all("changed", within(cars, dist[3] <- 9), TRUE)
