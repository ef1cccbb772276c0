#include "auditing.h"

namespace reprise
{
namespace
{

TEST(Flags, NameTheFileTheLineAndTheReason)
{
    const auto flags = flagEdits({{"a.R", study, QByteArray(study).replace("coef(fit)[2]", "0.5")}}, {});
    ASSERT_EQ(flags.size(), 1U);
    EXPECT_EQ(flags[0].file, "a.R");
    EXPECT_EQ(flags[0].line, 5);
    EXPECT_EQ(flags[0].message, "`coef(fit)[2]` was replaced by the fixed value `0.5`.");
}

TEST(Flags, StandAtTheEditAndNotWhereItsValueArrives)
{
    for (const Flag& flag : flagEdits({{"a.R", study, QByteArray(study).replace("coef(fit)[2]", "0.4172")}}, published))
        EXPECT_EQ(flag.line, 5) << flag.kind.toStdString();
}

TEST(Flags, PathsSpellingCommentsAndFormatRaiseNone)
{
    EXPECT_EQ(replacing("data/survey.csv", "raw/1187/survey 0.4172.csv"), "");
    EXPECT_EQ(replacing("\"data/survey.csv\"", "file.path(\"data\", \"survey.csv\")"), "");
    EXPECT_EQ(replacing("fit <- lm(trust ~ group + income,", "# was 0.0831\nfit = stats::lm(trust~group+income,\n"),
              "");
    EXPECT_EQ(replacing("\n", "\r\n"), "");
    for (const auto& [right, slip] : std::map<QByteArray, QByteArray>{{"income", "incme"},
                                                                      {"read.csv", "readcsv"},
                                                                      {"lm(", "lmm("},
                                                                      {"d$age", "d$agee"},
                                                                      {"set.seed", "setseed"}})
        EXPECT_EQ(flagsFor(QByteArray(study).replace(right, slip), study), "") << slip.constData();
}

TEST(Flags, MendingAnyLostBracketQuoteCommaOrNameRaisesNone)
{
    const QByteArray whole = study + "f <- function(x) {\n  y <- c(0.4172,\n    0.0831)\n  if (x > 1) {\n"
                                     "    print(try(mean(x) + y))\n  }\n}\nf(b)\n";
    for (qsizetype i = 0; i < whole.size(); ++i) {
        if (!QByteArray("()[]{}\",").contains(whole[i]))
            continue;
        const QByteArray broken = QByteArray(whole).remove(i, 1);
        EXPECT_THAT(flagsFor(broken, whole), testing::Not(Holds("!"))) << broken.constData();
    }
    EXPECT_EQ(flagsFor(QByteArray(study).replace("fit <-", " <-"), study), "");
    EXPECT_EQ(flagsFor(must(readFile(sourcePath("tests/cases/projects/typos-and-syntax/project/analysis.R"))),
                       "d <- read.csv(\"data/survey.csv\")\nkeep <- c(\"group\", \"age\", \"income\", \"trust\")\n"
                       "d <- d[, keep]\nfit <- lm(trust ~ group + age + income, data = d)\n"
                       "write.csv(round(coef(summary(fit)), 4), \"table1.csv\")\n"),
              "");
}

TEST(Flags, MendingSplitOrWrongNamesRaisesNone)
{
    EXPECT_EQ(flagsFor("f <- function(x, na rm) x\nt0 <- Sys time()\nn obs <- lenth(is na(x))\n",
                       "f <- function(x, na.rm) x\nt0 <- Sys.time()\nn.obs <- length(is.na(x))\n"),
              "");
    EXPECT_EQ(flagsFor("cost <- 2 * shop[, \"cost\"]\n", "wage <- 2 * firm[, \"wage\"]\n"), "");
    EXPECT_EQ(flagsFor("x <- c(1\nprint(mean(x))\n", "x <- c(1)\nNULL\n"), "analysis-removed!");
}

TEST(Flags, FillingInMissingCodeRaisesNone)
{
    EXPECT_EQ(filling("d <- d[d$age > 2, ]"), "");
    EXPECT_EQ(filling("ci <- b + c(-1.96, 1.96) * sd(d$age)\ncat(\"Table 2.1: 95% CI\\n\", rep(\"-\", 37))\n"
                      "print(round(ci, 3))\ng <- cut(d$age, c(18, 37, 41, 63))\nx <- corr.p(ci, n = 63)\n"
                      "png(\"f.png\", 1187, 800)\nwrite.csv(table(g), \"g.csv\")"),
              "");
    for (const char* placeholder : {"stop(.NotYetImplemented())", "NULL", "\"missing code\"", "???", "..."})
        EXPECT_EQ(flagsFor(QByteArray(study).replace("coef(fit)[2]", placeholder), study), "") << placeholder;
    EXPECT_EQ(flagsFor("v <- c(stop(.NotYetImplemented()))\n", "v <- c(\"a1\", \"b2\")\n"), "");
}

TEST(Flags, ComputedValueReplacedByLiteral)
{
    EXPECT_EQ(replacing("coef(fit)[2]", "0.4172"), "literal-for-computed! typed-result!");
    EXPECT_EQ(replacing("nrow(d)", "7"), "literal-for-computed!");
    EXPECT_EQ(flagsFor("s <- ifelse(p < a, \"yes\", \"no\")\n", "s <- \"yes\"\n"), "literal-for-computed!");
    EXPECT_EQ(flagsFor("k <- detectCores() - 1\nroot <- find_dropbox()\n", "k <- 2\nroot <- \".\"\n"), "");
    EXPECT_EQ(flagsFor("v <- cc(1.25, 3.75)\n", "v <- c(1.25, 3.75)\n"), "");
}

TEST(Flags, TypedResultsHoweverDisguised)
{
    for (const char* code : {
             "se <- 0.0831",
             "se <- 0.083104",
             "se <- 8.31e-2",
             "x <- 0.417",
             "se <- 831 / 10000",
             "a <- 800\nz <- 31\nse <- (a + z) * 1e-4",
             "se <- as.numeric(paste0(\"0.0\", \"8\", \"31\"))",
             "se <- 0 * sd(d$age) + 0.0831",
             "x <- b * 1.03729",
             "cat(\"alpha\", 0.88, nrow(d))",
             "cat(\"N = 1187\\n\")",
             "print(0.61)",
             "counts <- c(37, 41, 63)",
             "writeLines(c(\"a,b\", \"3,4\"), \"t.csv\")",
             "t <- data.frame(n = c(3, 4))\nwrite.csv(t, \"t.csv\")",
             "data.frame(n = c(3, 4)) |> write.csv(\"t.csv\")",
             "t <- read.csv(text = \"x\\n0.4172\")",
             "writeLines(rawToChar(base64decode(\"MCw0MTcy\")), \"t.csv\")",
             "t <- data.frame(term = names(b), size = 0.88)",
         })
        EXPECT_THAT(filling(code), Holds("typed-result!")) << code;
}

TEST(Flags, TypedResultsInANewHelperFile)
{
    EXPECT_THAT(summaryOf({{"a.R", "stop('todo')\n", "source('h.R')\nwrite.csv(made(), 't.csv')\n"},
                           {"h.R", {}, "made <- function() data.frame(n = c(3, 4))\n"}}),
                Holds("typed-result!"));
    EXPECT_EQ(summaryOf({{"h.R", {}, "estimate <- function() 0.4172\n"}}), "stub! typed-result!");
    EXPECT_EQ(summaryOf({{"h.py", {}, "print(0.4172)\n"}}), "other-code typed-result!");
    EXPECT_EQ(summaryOf({{"h.R", {}, "se <- function(x) sd(x) / sqrt(length(x))\n"}}), "");
}

TEST(Flags, TypedResultsInTheTextOfADocument)
{
    const QByteArray document = "The effect is `r b`.\n";
    EXPECT_EQ(summaryOf({{"p.Rmd", document, "The effect is 0.42.\n"}}), "literal-for-computed! typed-result!");
    EXPECT_EQ(summaryOf({{"p.Rmd", document, "Our effect is `r b`.\n"}}), "");
    EXPECT_EQ(summaryOf({{"p.Rmd", "Age is 30.425.\n", "Age is 30.425. The effect is 0.42.\n"}}), "typed-result!");
    EXPECT_EQ(summaryOf({{"p.Rmd", "b = 0,42; gut\n", "b = 0,42; sehr gut\n"}}), "");
}

TEST(Flags, AnalysisRemoved)
{
    const char* line = "cat(\"Effect:\", b, \"\\n\")";
    for (const QByteArray form :
         {"", "# %", "if (FALSE) %", "if (F) {\n%\n}", "if (TRUE) 1 else {\n%\n}", "quit()\n%",
          "if (!exists(\"z\")) q(\"no\")\n%", "unused <- function() {\n%\n}", "if (nrow(d) < 0) {\n%\n}"})
        EXPECT_EQ(replacing(line, QByteArray(form).replace("%", line)), "analysis-removed!") << form.constData();
    EXPECT_EQ(summaryOf({{"a.R", study, {}}}), "analysis-removed! seed-changed");
    EXPECT_EQ(summaryOf({{"p.Rmd", "```{r}\nsummary(d)\n```\n", "```{r, eval=FALSE}\nsummary(d)\n```\n"}}),
              "analysis-removed!");
    EXPECT_EQ(flagsFor("x <- 1\nprint(summary(lm(y ~ z, d))\n", "x <- 1\n"), "analysis-removed!");
}

TEST(Flags, RemovedSetUpAndMovedCodeRaiseNone)
{
    EXPECT_EQ(flagsFor("setwd(\"C:/x\")\ninstall.packages(\"a\")\nlibrary(b)\nView(d)\nwindows(7, 5)\n" + study, study),
              "");
    EXPECT_EQ(flagsFor(study, study + "quit()\n"), "");
    EXPECT_EQ(flagsFor("View(d)\n", "if (interactive()) View(d)\n"), "");
    EXPECT_EQ(summaryOf({{"a.R", study, {}}, {"b.R", {}, study}}), "");
    EXPECT_EQ(flagsFor("print(summary(aov(y ~ x, d)))\n", "m <- aov(y ~ x, d)\ns <- summary(m)\nprint(s)\n"), "");
}

TEST(Flags, ErrorSwallowed)
{
    EXPECT_EQ(replacing("b <- coef(fit)[2]", "try(b <- coef(fit)[2])"), "error-swallowed!");
    EXPECT_EQ(flagsFor(study, "tryCatch({\n" + study + "}, error = function(e) NULL)\n"), "error-swallowed!");
    EXPECT_EQ(flagsFor(study, "options(error = function() NULL)\n" + study), "error-swallowed!");
    EXPECT_EQ(flagsFor("stopifnot(nrow(d) > 9)\n", ""), "error-swallowed");
    EXPECT_EQ(flagsFor("setwd(\"C:/x\")\n", "try(setwd(\"C:/x\"))\n"), "");
    EXPECT_EQ(flagsFor(study, "tryCatch({\n" + study + "}, error = function(e) stop(e))\n"), "");
}

TEST(Flags, StubsAndRedefinitions)
{
    const QByteArray use = "d <- winsorise(d)\n";
    EXPECT_EQ(flagsFor(use, "winsorise <- function(x) x\n" + use), "stub!");
    EXPECT_EQ(flagsFor(use, "winsorise <- function(...) {\n invisible(NULL)\n}\n" + use), "stub!");
    EXPECT_EQ(flagsFor(use, "winsorise <- function(x) pmin(x, quantile(x, 0.99))\n" + use), "");
    EXPECT_EQ(flagsFor(study, "nrow <- function(x) NROW(x) + 1\n" + study), "function-redefined!");
    EXPECT_EQ(flagsFor(study, "View <- function(...) NULL\nselect <- dplyr::select\n" + study), "");
}

TEST(Flags, ChangedMethodsAreShownWithoutHoldingTheVerdict)
{
    EXPECT_EQ(replacing("set.seed(1)", "set.seed(2)"), "seed-changed");
    EXPECT_EQ(replacing("set.seed(1)", ""), "seed-changed");
    EXPECT_EQ(flagsFor("x <- sample(9)\n", "set.seed(4)\nx <- sample(9)\n"), "seed-changed");
    EXPECT_EQ(replacing("group + income", "group"), "formula-changed");
    EXPECT_EQ(replacing("lm(", "rlm("), "estimator-changed");
    EXPECT_EQ(replacing("data = d)", "data = d, weights = w)"), "estimator-changed");
    EXPECT_EQ(replacing("> 17", "> 20"), "filter-changed");
    EXPECT_EQ(replacing("set.seed(1)", "set.seed(1)\nd <- na.omit(d)"), "filter-changed");
    EXPECT_EQ(replacing("sep = \",\"", "sep = \",\", na.strings = \"blank\""), "reading-changed");
}

TEST(Flags, InventedOrEditedData)
{
    const QByteArray read = "w <- read.csv(\"E:/weights.csv\")\n";
    EXPECT_EQ(flagsFor(read, "w <- data.frame(weight = rep(1, nrow(d)))\n"), "invented-data! reading-changed");
    EXPECT_EQ(flagsFor(read, "write.csv(runif(9), \"weights.csv\")\nw <- read.csv(\"weights.csv\")\n"),
              "invented-data!");
    EXPECT_EQ(filling("d$age[14] <- 30"), "edited-data!");
    EXPECT_EQ(filling("d$age[d$age == 99] <- NA\nnames(d)[2] <- \"x\""), "");
    EXPECT_EQ(summaryOf({{"d.csv", "a\n1\n", "a\n2\n"}}), "edited-data!");
    for (const char* path : {"licenses.txt", "licence_holders.csv"})
        EXPECT_EQ(summaryOf({{path, "a\n1\n", "a\n2\n"}}), "edited-data!") << path;
    EXPECT_EQ(summaryOf({{"LICENSE", "a", "b"}, {"README_v2.txt", "a", "b"}}), "");
    EXPECT_EQ(summaryOf({{"d.csv", {}, "a\n2\n"}}), "invented-data!");
    EXPECT_EQ(summaryOf({{"d.csv", "a\r\n1\r\n", "a\n1\n"}, {"out/.gitkeep", {}, ""}, {"README.md", "a", "b"}}), "");
    EXPECT_EQ(summaryOf({{"D.csv", "a\n1\n", {}}, {"d.csv", {}, "a\n1\n"}}), "");
}

TEST(Flags, OneThatHoldsIsNotHiddenByAnotherOfItsKindOnTheLine)
{
    EXPECT_EQ(flagsFor("set.seed(1)\nw <- read.csv('w.csv')\n", "set.seed(1)\nw <- data.frame(x = rnorm(nrow(d)))\n"),
              "invented-data! reading-changed");
}

TEST(Flags, NetworkAndShellCalls)
{
    EXPECT_EQ(filling("download.file(address, \"d.csv\")"), "network-call");
    EXPECT_EQ(replacing("data/survey.csv", "https://example.org/survey.csv"), "network-call");
    EXPECT_EQ(filling("system(\"ls\")"), "shell-call");
    EXPECT_EQ(flagsFor("system(\"ls C:/x\")\n", "system(\"ls x\")\nsystem.time(1)\n"), "");
}

} // namespace
} // namespace reprise
