#include "program/dependence.h"
#include "support/testing.h"

// In each script, out.csv has to depend on every 111 and on no 999.

namespace reprise
{
namespace
{

void expectDependence(const std::map<QString, QByteArray>& files, const RunOutline& run, const QString& output)
{
    std::vector<Script> scripts;
    scripts.reserve(files.size());
    for (const auto& [path, code] : files)
        scripts.emplace_back(path, code);
    const Program program(scripts);
    const Dependence dependence(program, run);
    const Slice slice = dependence.valuesOf({output});
    int marks = 0;
    for (const Script& script : program.scripts()) {
        for (const Node* number : script.root().all("float")) {
            if (number->text != u"111" && number->text != u"999")
                continue;
            ++marks;
            EXPECT_EQ(slice.nodes.contains(dependence.expressionAround(*number)), number->text == u"111")
                << qPrintable(script.path()) << ':' << number->line << " of\n"
                << qPrintable(script.text());
        }
    }
    EXPECT_GT(marks, 1);
}

class DependenceInAScript : public testing::TestWithParam<const char*>
{
};

TEST_P(DependenceInAScript, ReachesWhatDecidesTheValuesAndNothingElse)
{
    expectDependence({{"a.R", GetParam()}}, {{{"a.R"}}, {{"out.csv", {"a.R"}}}}, "out.csv");
}

INSTANTIATE_TEST_SUITE_P(
    Code, DependenceInAScript,
    testing::Values(
        "x <- 999; x <- 111; y <- 999; print(y); write.csv(x, 'out.csv'); x <- 999",
        "d <- f(999); e <- f(111); write.csv(c(nrow(d), mean(e$y)), 'out.csv')",
        "d <- f(111); d$a <- 111; d$b <- 999; d[['c']] <- d$b; write.csv(coef(lm(y ~ a, d)), 'out.csv')",
        "d <- f(); d$a <- 111; d$b <- 111; write.csv(coef(lm(y ~ ., d)), 'out.csv')",
        "d <- f(); d$a <- 999; d$a <- 111; d$b <- 111; write.csv(d, 'out.csv')",
        "d <- f() %>% mutate(a = 111, b = 999) %>% filter(n > 111)\nd |> summarise(m = mean(a)) |> "
        "write_csv('out.csv')",
        "d <- f(); d$a <- 111; d$b <- 999; for (v in c('a')) write.csv(mean(d[[v]]), 'out.csv')",
        "m <- list(a = 111, b = 111); for (n in names(m)) write.csv(m[[n]], 'out.csv')",
        "m <- list(a = 111, b = 999); write.csv(m$a, 'out.csv')",
        "keep <- function(x, name) write.csv(x * 111, paste0(name, '.csv'))\n"
        "main <- function() { keep(111, 'out'); keep(999, 'other') }\nmain()",
        "both <- function(a, b) { print(b + 999); if (a > 111) return(111); a }\nwrite.csv(both(111, 999), 'out.csv')",
        "if (k > 111) { x <- 111; print(999) } else { x <- 111; y <- 999 }\nwrite.csv(x, 'out.csv')",
        "fit <- 999\nfor (i in 1:111) { fit <- 111; write.csv(fit, 'out.csv'); print(999) }",
        "last <- 111\nfor (i in 1:3) { x <- last; last <- 111; z <- 999 }\nwrite.csv(x, 'out.csv')",
        "r <- sapply(1:111, function(i) { print(999); i + 111 }); write.csv(r, 'out.csv')",
        "total <- 111; add <- function(x) total <<- total + x; add(111); unused <- function() 999\n"
        "write.csv(total, 'out.csv')",
        "summary(999); sink('out.csv'); summary(111); x <- 999; plot(999); for (i in 1:2) { cat(111); summary(999) }\n"
        "sink(); print(999)",
        "plot(999); pdf('out.csv'); plot(111); lines(111); print(summary(999)); p <- ggplot(111); print(p); dev.off()",
        "p <- ggplot(999); ggplot(111) + geom_point(111); ggsave('out.csv')",
        "capture.output({ print(111); 111 }, file = 'out.csv'); print(999)",
        "con <- file('out.csv', 'w'); writeLines(f(111), con); writeLines(f(111), con); writeLines(f(999))",
        "wb <- createWorkbook(); writeData(wb, 1, 111); x <- 999; saveWorkbook(wb, 'out.csv')",
        "x <- 111; y <- 999; if (FALSE) x <- y; write.csv(x, 'out.csv')",
        "set.seed(999); set.seed(111); write.csv(rnorm(111), 'out.csv')",
        "set.seed(999); options(digits = 111); write.csv(mean(111), 'out.csv')",
        "assign(paste0('fit_', 1), 111); assign(paste0('other_', 1), 999); write.csv(fit_1, 'out.csv')",
        "x <- tryCatch({ print(999); 111 }, error = function(e) 111); write.csv(x, 'out.csv')"));

TEST(Dependence, FollowsFilesSourcedScriptsAndSessions)
{
    const RunOutline run{{{"1.R"}, {"2.R"}, {"3.R", ".", true}},
                         {{"kept.RData", {"1.R", 2}}, {"out.csv", {"3.R", 1}}},
                         {{"kept.RData", {{"2.R", 1}}}}};
    expectDependence({{"1.R", "a <- 111; b <- 999; z <- 999\nsave(a, b, file = 'kept.RData')"},
                      {"2.R", "load('kept.RData')\nsource('helper.R')\nx <- scaled(a)"},
                      {"helper.R", "scaled <- function(v) v * 111\nprint(999)"},
                      {"3.R", "write.csv(x + z, 'out.csv')"}},
                     run, "out.csv");
}

TEST(Dependence, BelievesTheRunAboutWhichStatementWroteLast)
{
    expectDependence({{"a.R", "write.csv(999, 'out.csv')\nwrite.csv(111, 'out.csv')"}},
                     {{{"a.R"}}, {{"out.csv", {"a.R", 2}}}}, "out.csv");
    expectDependence({{"a.R", "x <- 111; y <- 999\ndo.call('write.csv', list(x, settings$file))"}},
                     {{{"a.R"}}, {{"out.csv", {"a.R", 2}}}}, "out.csv");
}

TEST(Dependence, ADocumentDependsOnWhatItShows)
{
    expectDependence({{"a.Rmd", "```{r, include=FALSE}\nx <- 111\nsummary(999)\n```\nIt is `r x`.\n"
                                "```{r}\nsummary(111)\nplot(111)\ny <- 999\n```\n"}},
                     {{{"a.Rmd"}}, {{"a.html", {"a.Rmd", 7}}}}, "a.html");
}

} // namespace
} // namespace reprise
