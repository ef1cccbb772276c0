#include "repairing.h"

#include <QJsonDocument>

// Habits of packages that nobody prepared for a check.

namespace reprise
{
namespace
{

TEST(Unprepared, AbsentRawDataAreNamedOnceWithTheWayToGoOn)
{
    const Repaired repaired =
        repairFiles({{"1_clean.R", "read_raw <- function(file) {\n  head <- readLines(file)\n  read.csv(file)\n}\n"
                                   "saveRDS(read_raw('restricted.csv'), 'clean.rds')\n"},
                     {"2_model.R", "print(readRDS('clean.rds'))\n"}});
    EXPECT_EQ(repaired.report.cause, Cause::MissingData);
    EXPECT_EQ(repaired.report.reason.count("restricted.csv"), 1);
    EXPECT_THAT(repaired.report.reason, Holds("skip 1_clean.R"));
}

TEST(Unprepared, AStatementPastedTwiceRunsOnceUnlessItsInputsChanged)
{
    const QByteArray total = "d <- colSums(d[, columns]) # of all\n";
    const QByteArray start = "d <- cars\ncolumns <- 1:2\n" + total;
    const QByteArray end = "d <- colSums(d[,\n  columns])\nwriteLines(format(d[[1]]), 'sum.txt')\n";
    const Repaired twice = repairFiles({{"a.R", start + "print(d)\n" + end}}, {{"sum.txt", "770\n"}});
    EXPECT_TRUE(twice.report.outputs.at(0).matches()) << qPrintable(twice.report.reason);
    EXPECT_EQ(twice.rules(), QStringList{"repeated-statement"});
    const Repaired anew = repairFiles({{"a.R", start + "columns <- 2:1\n" + end}}, {{"sum.txt", "770\n"}});
    EXPECT_EQ(anew.report.verdict, Verdict::Failed);
}

TEST(Unprepared, AColumnOfATibbleBecomesAVector)
{
    const Repaired repaired =
        repairFiles({{"a.R", "d <- tibble::as_tibble(cars)\nm <- as.matrix(cars)\nd[, 'dist'] <- 0\n"
                             "middle <- function() median(d[, 'speed']) + median(head(d)[, 1]) + m[1, 2]\n"
                             "writeLines(format(middle()), 'middle.txt')\n"}},
                    {{"middle.txt", "24\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(repaired.report.reason);
    EXPECT_THAT(repaired.file("a.R"),
                Holds("median(as.data.frame(d)[, 'speed']) + median(as.data.frame(head(d))[, 1]) + m[1, 2]"));
}

TEST(Unprepared, AFunctionGivenForAColumnIsNamedAndMendedOnlyByAPerson)
{
    const Files files{{"a.R",
                       "groups <- function(data, by) if (is.call(by)) nrow(unique(data[all.vars(by)])) else by[1]\n"
                       "d <- data.frame(time = c(1, 1, 2))\n"
                       "writeLines(format(groups(d, by = time)), 'n.txt')\nprint(groups(d, by = time))\n"}};
    const Repaired alone = repairFiles(files, {{"n.txt", "2\n"}});
    EXPECT_EQ(alone.report.cause, Cause::NeedsDecision);
    EXPECT_THAT(alone.report.reason, Holds("stats::time()"));
    const Repaired chosen = repairFiles(files, {{"n.txt", "2\n"}}, [](const Question&) { return "~time"; });
    EXPECT_EQ(chosen.report.run.failure(), nullptr) << qPrintable(chosen.report.reason);
    EXPECT_EQ(chosen.file("a.R").count("by = ~time"), 2);
}

TEST(Unprepared, ATibbleThatIsGivenRowNamesBecomesADataFrame)
{
    const Repaired repaired = repairFiles({{"a.R", "d <- tibble::tibble(term = c('a', 'b'), b = c(0.5, 2))\n"
                                                   "row.names(d) <- d$term\nslope <- d['b', 'b']\n"
                                                   "writeLines(format(plogis(slope)), 'p.txt')\n"}},
                                          {{"p.txt", "0.8807971\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(repaired.report.reason);
    EXPECT_EQ(repaired.rules(), QStringList{"tibble-row-names"});
}

TEST(Unprepared, AColumnThatAPackageRenamedIsFoundAlsoWhenItIsSilentlyNull)
{
    const QByteArray fits = "library(lme4)\nsmall <- lmer(Reaction ~ (1 | Subject), sleepstudy, REML = FALSE)\n"
                            "test <- anova(small, update(small, . ~ . + Days))\n";
    for (const QByteArray degrees : {"test$`Chi Df`[2]", "test[, c('Chisq', 'Chi Df')][2, 2]"}) {
        const Repaired repaired = repairFiles({{"a.R", fits + "writeLines(paste('df', " + degrees + "), 'df.txt')\n"}},
                                              {{"df.txt", "df 1\n"}});
        EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(repaired.report.reason);
        EXPECT_EQ(repaired.rules(), QStringList{"changed-interface"});
    }
}

TEST(Unprepared, AnErrorThatAMasterPassesOverIsMendedWhenAResultIsMissing)
{
    const Repaired repaired =
        repairFiles({{"run_all.R", "for (script in c('a.R', 'b.R', 'c.R')) try(source(script))\n"},
                     {"a.R", "stop('no rule mends this')\n"},
                     {"b.R", "name <- file_path_sans_ext(paste0('two words.', file_ext('a.b')))\n"
                             "writeLines(toTitleCase(name), 'title.txt')\n"},
                     {"c.R", "library(tools)\nwriteLines(file_ext('a.csv'), 'suffix.txt')\n"}},
                    {{"title.txt", "Two Words\n"}, {"suffix.txt", "csv\n"}});
    EXPECT_THAT(repaired.file("b.R"), Holds("library(tools)"));
    EXPECT_EQ(std::ranges::count_if(repaired.report.outputs, &OutputComparison::matches), 2);
    EXPECT_EQ(repaired.report.doubts.size(), 1);
}

TEST(Unprepared, TheClipboardAndProgressWindowsOfWindows)
{
    const Repaired repaired =
        repairFiles({{"a.R", "bar <- winProgressBar(title = 'Fits', max = 3)\n"
                             "for (i in 1:3) setWinProgressBar(bar, i, title = 'One more')\nclose(bar)\n"
                             "library(dplyr)\ncars %>% View\ni %>% writeClipboard\n"
                             "format(i) |> writeClipboard()\nwrite.table(cars, 'clipboard')\n"
                             "writeLines(format(i), 'last.txt')\n"}},
                    {{"last.txt", "3\n"}});
    EXPECT_EQ(repaired.report.run.failure(), nullptr) << qPrintable(repaired.report.reason);
    EXPECT_TRUE(repaired.report.outputs.at(0).matches());
}

TEST(Unprepared, TheEncodingOfAFileThatWasNotReachedIsNotTried)
{
    const Repaired repaired =
        repairFiles({{"a.R", "stop('early')\nread.csv('towns.csv')\n"}, {"towns.csv", "town\nK\xF6ln\nM\xFCnchen\n"}});
    EXPECT_EQ(repaired.runs, 1);
}

TEST(Unprepared, AnExcelColumnWithALateTextCellIsNumericAsItOnceWas)
{
    const QByteArray code = "book <- openxlsx::buildWorkbook(data.frame(score = 1:120))\n"
                            "openxlsx::writeData(book, 1, 'blank', startRow = 111)\n"
                            "openxlsx::saveWorkbook(book, file <- tempfile(fileext = '.xlsx'))\n"
                            "d <- readxl::read_excel(file)\n"
                            "writeLines(format(sum(d$score, na.rm = TRUE)), 'sum.txt')\n";
    const Repaired repaired = repairFiles({{"a.R", code}}, {{"sum.txt", "7150\n"}});
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(repaired.report.reason);
    EXPECT_THAT(repaired.file("a.R"), Holds("read_excel(file, guess_max = 100)"));
}

TEST(Unprepared, GroundhogAttachesThePackagesOfTheEnvironment)
{
    const TempFolder project(
        {{"fake/DESCRIPTION", "Package: groundhog\nVersion: 1.0\n"},
         {"fake/NAMESPACE", "export(groundhog.library)\n"},
         {"fake/R/code.R", "groundhog.library <- function(pkg, date, ...) stop('no network')\n"},
         {"a.R", "install.packages('fake', tempdir(), repos = NULL)\nlibrary(groundhog, lib.loc = tempdir())\n"
                 "wanted <- c('splines', 'someone/tools')\ngroundhog.library(wanted, '2021-01-01')\n"
                 "groundhog::groundhog.library(date = '2021-01-01', stats4)\n"
                 "groundhog.library('library(grid)\nlibrary(parallel)', '2021-01-01')\n"
                 "stopifnot(c('splines', 'tools', 'stats4', 'grid', 'parallel') %in% .packages())\n"}});
    const Report report = must(must(Job::create({project.path(), {"a.R"}}, {}))->run({}));
    EXPECT_EQ(report.verdict, Verdict::Unverified) << qPrintable(report.reason);
}

TEST(Unprepared, TheCommandLineSkipsAStepAndAddsAPackage)
{
    const TempFolder project({{"1.R", "write.csv(read.csv('restricted.csv'), 'clean.csv')\n"},
                              {"2.R", "writeLines(format(sum(read.csv('clean.csv')$x)), 'sum.txt')\n"},
                              {"clean.csv", "x\n1\n2\n"},
                              {"sum.txt", "3\n"}});
    ProcessIo io;
    io.onErrorOutput = [](const QByteArray&) {};
    const ProcessResult result = must(
        runProcess({programPath(), {"run", project.path(), "--json", "--skip", "1.R", "--package", "MASS"}}, {}, io));
    const QJsonDocument report = QJsonDocument::fromJson(result.output);
    EXPECT_EQ(report["verdict"].toString(), "review");
    EXPECT_EQ(report["checked"].toString(), "1 of 2 results match; 1 comes from a script that does not run");
    EXPECT_TRUE(report["environment"]["packages"]["MASS"].isString());
}

} // namespace
} // namespace reprise
