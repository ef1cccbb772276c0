#include "repairing.h"

namespace reprise
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

const QByteArray readData = "d <- read.csv(\"data/d.csv\")\n";

/// A line as it is broken, and as it must be after the repair.
struct Line {
    QByteArray broken;
    QByteArray right = broken;
};

/// Many faults share one script, since every job costs a few starts of R.
Repaired expectMended(const std::vector<Line>& lines, Files files = {}, const Files& references = {})
{
    QByteArray right;
    for (const Line& line : lines) {
        files["a.R"] += line.broken + '\n';
        right += line.right + '\n';
    }
    Repaired repaired = repairFiles(files, references);
    EXPECT_EQ(repaired.file("a.R").toStdString(), right.toStdString());
    // With no reference, nothing confirms an edit that can change a value.
    const bool isUnconfirmed = std::ranges::count(repaired.report.flags, unconfirmedEditKind, &Flag::kind) > 0;
    EXPECT_EQ(nameOf(repaired.report.verdict), !references.empty() ? "identical"
                                               : isUnconfirmed     ? "review"
                                                                   : "unverified")
        << qPrintable(repaired.report.reason + repaired.report.advice);
    return repaired;
}

TEST(Paths, AreMendedBeforeTheFirstRun)
{
    const Repaired repaired =
        expectMended({{R"(root <- "C:/Users/me/study")", R"(root <- ".")"},
                      {R"(a <- read.csv(file.path(root, "data", "d.csv")))"},
                      {R"(b <- read.csv("C:\Users\me\study\data\d.csv"))", R"(b <- read.csv("data/d.csv"))"},
                      {R"(e <- read.csv('input/data/d.csv'))", R"(e <- read.csv('data/d.csv'))"},
                      {R"(f <- read.csv(paste0("data/", "wieghts", ".csv")))",
                       R"(f <- read.csv(paste0("data/", "weights", ".csv")))"},
                      {R"(source("R/Helpers.r"))", R"(source("lib/helpers.R"))"},
                      {R"(write.csv(a, "C:/Users/me/study/tables/one.csv"))", R"(write.csv(a, "tables/one.csv"))"},
                      {R"(saveRDS(a, "Data/a.rds"))", R"(saveRDS(a, "data/a.rds"))"},
                      {R"(png("figures/main/a.png"); plot(1); dev.off())"}},
                     {{"data/weights.csv", "w\n1\n"}, {"lib/helpers.R", "twice <- function(x) 2 * x\n"}});
    EXPECT_EQ(repaired.runs, 1);
    EXPECT_TRUE(repaired.report.run.filesWritten.contains("figures/main/a.png"));
}

TEST(Paths, AreMendedWhereOnlyARunShowsThem)
{
    expectMended({{"setwd(githubdir)", R"(setwd("."))"},
                  {R"(load_wave <- function(n) read.csv(sprintf("~/study/waves/wave%d.csv", n)))",
                   R"(load_wave <- function(n) read.csv(sprintf("waves/wave%d.csv", n)))"},
                  {"waves <- lapply(1:2, load_wave)"}},
                 {{"waves/wave1.csv", "x\n1\n"}, {"waves/wave2.csv", "x\n2\n"}});
}

TEST(Paths, AnotherDataSetIsNeverTakenForAMissingOne)
{
    const Repaired repaired = repairFiles({{"a.R", "a <- read.csv('survey_2019.csv')\nb <- readRDS('panel.rds')\n"
                                                   "e <- read.csv('votes_clean.csv')\nprint(list(a, b, e))\n"},
                                           {"survey_2018.csv", "x\n1\n"},
                                           {"votes.csv", "x\n2\n"}});
    EXPECT_EQ(repaired.report.cause, Cause::MissingData);
    EXPECT_THAT(repaired.report.reason, Holds("survey_2019.csv, panel.rds"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Paths, TheNumberOfASecondDownloadIsPassedOverInAScript)
{
    expectMended({{R"r(source("functions (1).R"))r", R"(source("functions.R"))"},
                  {R"(source("plots.R"))", R"r(source("plots (2).R"))r"}},
                 {{"functions.R", "x <- 1\n"}, {"plots (2).R", "y <- 2\n"}});
}

TEST(Paths, AnotherDownloadOfDataIsOnlyOffered)
{
    const Repaired repaired = repairFiles({{"a.R", "read.csv('data/d (1).csv')\n"}});
    EXPECT_THAT(repaired.report.reason, Holds("It could be: data/d.csv"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
    EXPECT_THAT(repairFiles({{"a.R", "source('f (1).R')\n"}, {"f (2).R", "x <- 1\n"}}).rules(), IsEmpty());
}

const Files twoWaves{{"a.R", "d <- read.csv('panel.csv')\nwriteLines(format(d$x), 'x.txt')\n"},
                     {"north/panel.csv", "x\n1\n"},
                     {"south/panel.csv", "x\n2\n"}};

TEST(Decisions, EqualCandidatesAreListedEvenIfOneWouldMatch)
{
    const Repaired repaired = repairFiles(twoWaves, {{"x.txt", "2\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Failed);
    EXPECT_EQ(repaired.report.cause, Cause::NeedsDecision);
    EXPECT_THAT(repaired.report.reason, Holds("north/panel.csv; or south/panel.csv"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Decisions, APersonChooses)
{
    const Repaired repaired = repairFiles(twoWaves, {{"x.txt", "2\n"}}, [](const Question& question) {
        EXPECT_THAT(question.choices, ElementsAre("north/panel.csv", "south/panel.csv"));
        return question.choices.last();
    });
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical);
}

TEST(Decisions, BracketsThatChangeAResultAreNotGuessed)
{
    const Repaired repaired =
        repairFiles({{"a.R", "z <- (7 - 1 / 2\nwriteLines(format(z), 'z.txt')\n"}}, {{"z.txt", "3\n"}});
    EXPECT_EQ(repaired.report.cause, Cause::NeedsDecision);
    EXPECT_THAT(repaired.report.reason, Holds("z <- (7 - 1) / 2"));
    EXPECT_THAT(repaired.report.reason, Holds("z <- (7 - 1 / 2)"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Decisions, PromptsAreAnsweredByAPerson)
{
    const Repaired repaired = repairFiles(
        {{"a.R",
          "d <- read.csv(file.choose())\nname <- readline('Which? ')\nwriteLines(format(max(d[, name])), 'x.txt')\n"}},
        {{"x.txt", "62\n"}},
        [](const Question& question) { return question.kind == Question::Kind::Text ? "age" : "data/d.csv"; });
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(repaired.report.reason);
}

TEST(Names, AreMendedBeforeTheFirstRun)
{
    const Repaired repaired = expectMended(
        {{"library(spliness)", "library(splines)"},
         {R"( <- read.csv("data/d.csv", hedaer = TRUE))", R"(df <- read.csv("data/d.csv", header = TRUE))"},
         {"mean_age <- maen(df$age)", "mean_age <- mean(df$age)"},
         {"older <- df$age > meanage", "older <- df$age > mean_age"},
         {"sizes <- stats:quantile(df$age)", "sizes <- stats::quantile(df$age)"},
         {"tools::totitlecase('a')", "tools::toTitleCase('a')"},
         {"toolsfile_ext('a.b')", "tools::file_ext('a.b')"},
         {R"(keep <- c("age", income))", R"(keep <- c("age", "income"))"},
         {"total < - sum(dfincome)", "total <- sum(df$income)"},
         {"share -> round(total / 7, digits = 1)", "share <- round(total / 7, digits = 1)"},
         {"print(round(share,  = 1))", "print(round(share, digits = 1))"},
         {"label <- “Süd”", "label <- \"Süd\""},
         {R"(digits <- gsub("\D", "", label))", R"(digits <- gsub("\\D", "", label))"},
         {"if (total > 1) {\n  1\n}\nelse 2", "if (total > 1) {\n  1\n} else\n2"},
         {"flag <- true", "flag <- TRUE"}});
    EXPECT_EQ(repaired.runs, 1);
}

TEST(Names, AreMendedFromWhatExistsAtTheFailure)
{
    expectMended({{R"(d <- merge(read.csv("data/d.csv"), data.frame(id = 1:6, weight = 2)))"},
                  {R"(picked <- c("wieght", "Trust"))", R"(picked <- c("weight", "trust"))"},
                  {"means <- colMeans(d[, picked])"},
                  {"fit <- lm(trust ~ incom, d)", "fit <- lm(trust ~ income, d)"},
                  {"spread <- function(values) {\n  centre <- mean(values)\n  sum(abs(values - center))\n}",
                   "spread <- function(values) {\n  centre <- mean(values)\n  sum(abs(values - centre))\n}"},
                  {"spread(d$age)"},
                  {"cor(d$age, d$truts)", "cor(d$age, d$trust)"},
                  {"means(1)", "means[1]"}});
}

TEST(Names, LostTargetsPairUpWithUndefinedNames)
{
    expectMended({{" <- c(1, 2)", "low <- c(1, 2)"},
                  {" <- c(8, 9)", "high <- c(8, 9)"},
                  {"both <- c(low, high)"},
                  {"set_ <- 1", "set_a <- 1"},
                  {"set_ <- 2", "set_b <- 2"},
                  {"stopifnot(identical(c(set_a, set_b), c(1, 2)))"}});
}

TEST(Names, AValueThatNothingKeepsGetsTheUndefinedName)
{
    expectMended({{"scaled <- function(x) {\n  length(x) / 2\n  x * half\n}",
                   "scaled <- function(x) {\n  half <- length(x) / 2\n  x * half\n}"},
                  {"1 + 1"},
                  {"list()", "results <- list()"},
                  {"for (i in 1:2) results[[i]] <- scaled(i)"}});
}

TEST(Names, APackageSuppliesItsObjectsButNoData)
{
    expectMended({{"opts_chunk$set(echo = FALSE)", "knitr::opts_chunk$set(echo = FALSE)"}});
    EXPECT_THAT(repairFiles({{"a.R", "mean(Boston$age)\n"}}).rules(), IsEmpty());
}

TEST(Names, WithdrawnFunctionsGiveWayToTheirSynonyms)
{
    expectMended({{"x <- as.real('1.5')", "x <- as.double('1.5')"},
                  {"y <- sapply('2', as.real)", "y <- sapply('2', as.double)"},
                  {"m <- do.call(Matrix::rBind, list(x, y))", "m <- do.call(rbind, list(x, y))"},
                  {"real <- function(v) v"},
                  {"real(m)"}});
    EXPECT_THAT(repairFiles({{"a.R", "tools::real(2)\n"}}).rules(),
                testing::Not(testing::Contains("withdrawn-function")));
}

TEST(Names, OnlyTheFunctionArgumentOfAnApplyIsTakenForAFunction)
{
    for (const char* code : {"sapply(real, class)\n", "sapply(tables, class)\n"})
        EXPECT_THAT(repairFiles({{"a.R", code}}).rules(), IsEmpty()) << code;
    expectMended({{"sapply(FUN = maen, 1:2)", "sapply(FUN = mean, 1:2)"},
                  {"aggregate(mpg ~ am, data = mtcars, medain)", "aggregate(mpg ~ am, data = mtcars, median)"}});
}

TEST(Names, PastedPromptsAreNotTakenForOperators)
{
    expectMended({{"a <- 3"},
                  {"> b <- sum(a,\n+   na.rm = TRUE)\n> b", "b <- sum(a,\n  na.rm = TRUE)\nb"},
                  {"\n> print(a)", "\nprint(a)"},
                  {"a <- 4\n> print(a)", "a <- 4\nprint(a)"},
                  {"big <- (a\n> 2)"}});
}

TEST(Names, ASiblingIsNotASlip)
{
    const Repaired repaired =
        repairFiles({{"a.R", readData + "fit1 <- lm(trust ~ age, d)\nprint(fit1)\nsummary(fit2)\n"}});
    EXPECT_EQ(repaired.report.cause, Cause::Error);
    EXPECT_THAT(repaired.rules(), IsEmpty());
    EXPECT_EQ(repaired.report.category, "B");
}

TEST(Names, PunctuationIsRestoredFromSimilarLines)
{
    expectMended({{readData.trimmed()},
                  {"first <- c('age', 'trust'); second <- c('income', 'trust')"},
                  {"d$one <- rowMeans(d[, first])"},
                  {"d$tworowMeansdsecond", "d$two <- rowMeans(d[, second])"},
                  {"summary(d[, c('one', 'two')])"},
                  {"summary(dc('one', 'age'))", "summary(d[, c('one', 'age')])"}});
}

TEST(Packages, OneThatIsNeverUsedIsDropped)
{
    expectMended({{"library(nosuchpackage)", "# library(nosuchpackage)"}, {"print(median(1:3))"}});
}

TEST(Packages, OneThatIsUsedIsNotDropped)
{
    const Repaired repaired = repairFiles({{"a.R", "library(nosuchpackage)\nestimate_everything(1)\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Failed);
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Packages, ALostLibraryLineComesBackAndAMaskedFunctionIsNamed)
{
    expectMended({{"a <- ginv(diag(2))", "library(MASS)\na <- ginv(diag(2))"},
                  {"b <- fractions(0.5); e <- mvrnorm(1, 0, 1)"},
                  {"library(nnet); library(mgcv)"},
                  {"m <- multinom(Species ~ ., data = iris)", "m <- nnet::multinom(Species ~ ., data = iris)"}});
}

TEST(Versions, OldBehaviourIsRestored)
{
    expectMended({{"m <- diag(2)"},
                  {R"(if (class(m) == "matrix") print(1))", "if (is.matrix(m)) print(1)"},
                  {"stargazer <- function(...) if (deparse(substitute(list(...)), 20L) == '') 1"},
                  {"stargazer(m[1, 1] + m[2, 2] + 1000000, m[1, 2] + m[2, 1])",
                   ".m1 <- m[1, 1] + m[2, 2] + 1000000\n.m2 <- m[1, 2] + m[2, 1]\nstargazer(.m1, .m2)"}});
}

TEST(SilentChanges, AreKeptOnlyWhenAMismatchBecomesAMatch)
{
    const Repaired repaired = expectMended(
        {{R"(d <- read.csv("towns.csv"))", R"(d <- read.csv("towns.csv", fileEncoding = "WINDOWS-1252"))"},
         {R"(writeLines(format(sum(d$town == "Köln")), "count.txt"))"},
         {R"(writeLines(format(mean(c(1, NA), na.mr = TRUE)), "mean.txt"))",
          R"(writeLines(format(mean(c(1, NA), na.rm = TRUE)), "mean.txt"))"}},
        {{"towns.csv", "town\nK\xf6ln\nM\xfcnchen\nK\xf6ln\n"}}, {{"count.txt", "2\n"}, {"mean.txt", "1\n"}});
    EXPECT_EQ(repaired.rules().size(), 2);
}

TEST(SilentChanges, TheSortOrderIsTriedAndEveryVariantIsListed)
{
    const Repaired repaired = expectMended({{"set.seed(1)"}, {R"(writeLines(sort(sample(c("a", "B"))), "order.txt"))"}},
                                           {}, {{"order.txt", "B\na\n"}});
    EXPECT_EQ(repaired.state.plan.environment.locale, "C");
    ASSERT_EQ(repaired.report.tried.size(), 1);
    EXPECT_THAT(repaired.report.tried[0].commit.attribution.why, Holds("sampler"));
}

TEST(Steps, AreReorderedAndJoinedWhenThePlanIsWrong)
{
    const Repaired repaired = repairFiles({{"reprise.toml", formatPlan({{{"c.R"}, {"a.R"}, {"b.R"}}})},
                                           {"a.R", "saveRDS(1, 'one.rds')\n"},
                                           {"b.R", "two <- 2\n"},
                                           {"c.R", "one <- readRDS('one.rds')\nprint(one + two)\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Unverified) << qPrintable(repaired.report.reason);
    EXPECT_THAT(repaired.rules(), ElementsAre("step-order", "step-order"));
}

TEST(Steps, ShareThePackagesThatPLoadAttaches)
{
    const Repaired repaired =
        repairFiles({{"reprise.toml", formatPlan({{{"a.R"}, {"b.R"}}})},
                     {"a.R", "p_load <- function(name) attachNamespace(deparse(substitute(name)))\np_load(MASS)\n"},
                     {"b.R", "print(ginv(diag(2)))\n"}});
    EXPECT_THAT(repaired.rules(), ElementsAre("step-order"));
    EXPECT_EQ(repaired.report.verdict, Verdict::Unverified) << qPrintable(repaired.report.reason);
}

TEST(Names, AQuotedHeaderIsOneColumn)
{
    const Repaired repaired =
        repairFiles({{"a.R", "d <- read.csv('q.csv')\nd[, c('y', 'incme')]\n"}, {"q.csv", "y,\"age,income\"\n1,2\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Failed);
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Steps, AScriptNeverBorrowsTheObjectsOfItsTwin)
{
    const Repaired repaired = repairFiles({{"reprise.toml", formatPlan({{{"a.R"}, {"b.R"}}})},
                                           {"a.R", "x <- 1; y <- 2; z <- 3; items <- 4\nprint(x + y + z + items)\n"},
                                           {"b.R", "x <- 5; y <- 6; z <- 7\nprint(x + y + z + items)\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Failed);
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Placeholders, AreReportedThoughTheScriptRuns)
{
    const Repaired repaired = repairFiles({{"a.R", "x <- 1\n\"missing code\"\nprint(x)\n"}});
    EXPECT_EQ(repaired.report.category, "C");
    EXPECT_THAT(repaired.report.advice + repaired.report.notes.join(u' '), Holds("a.R:2"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(LookAlikes, AreNeverEdited)
{
    const Repaired repaired = repairFiles({
        {"reprise.toml", formatPlan({{{"a.R"}, {"b.R"}, {"c.R"}}})},
        {"a.R", R"r(d <- read.csv("data/d.csv")
if (FALSE) setwd("C:/Users/me")
if (interactive()) View(d)
try(read.csv("Data/D.csv"), silent = TRUE)
tryCatch(maen(1), error = function(e) NULL)
never_called <- function() read.csv("old/d.csv")
FALSE && maen(1)
for (i in integer()) maen(i)
quote(maen(dd))
formula <- trust ~ agee + s(incme)
with(d, mean(age))
subset(d, age > 30, select = c(age, trust))
mean(d$inc, na = TRUE)
d$ages <- d$age; names(d)[1] <- "ids"
d[, c("ids", "ages")]
lm(trust ~ ages, data = d)
dir.create(file.path("out", "deep"), recursive = TRUE)
write.csv(d, "out/deep/d.csv"); write.csv(d, "out/dd.csv")
read.csv("out/dd.csv")
for (name in "made") dir.create(name)
write.csv(d, "made/d.csv")
path <- "C:/Users/me/d.csv"
if (!file.exists(path)) path <- "data/d.csv"
read.csv(path)
home <- getwd(); setwd("data"); read.csv(file.path(home, "data/d.csv")); read.csv("d.csv"); setwd(home)
write.csv(d, file.path(tempdir(), "t.csv"))
labels <- c("missing code", "valid")
pick <- function(x) switch(x, a = 1, stop("not implemented"))
text <- "two
lines (
"
)r"},
        {"b.R", R"r(for (package in paste0("MA", "SS")) library(package, character.only = TRUE)
g <- 1:2; inv <- function(i) -i; g[inv(1)]
ginv(diag(2))
boston <- 1; nrow(Boston)
total <- 1; assign("totals", 2); print(totals)
eval(parse(text = "meen <- function(x) x")); meen(1)
)r"},
        {"c.R", "# caf\xe9\nprint(1)\n"},
        {"unused.R", "this is ( not R\n"},
    });
    EXPECT_THAT(repaired.report.reason, Holds("An error was passed over at a.R:4, a.R:5."));
    EXPECT_THAT(repaired.rules(), IsEmpty());
    EXPECT_THAT(repaired.report.tried, IsEmpty());
    EXPECT_EQ(repaired.report.category, "");
}

} // namespace
} // namespace reprise
