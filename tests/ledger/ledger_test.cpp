#include "base/process.h"
#include "job/jobs.h"
#include "job/running/job_workbench.h"
#include "support/invoking.h"

namespace reprise
{
namespace
{

using Files = std::map<QString, QByteArray>;

/// A project with one result that matches, and more.
Files besideAMatch(const QByteArray& code, Files files = {})
{
    files["main.R"] = "writeLines('1.5', 'output/n.txt')\n" + code;
    files["output/n.txt"] = "1.5\n";
    return files;
}

Report runOf(const Files& files)
{
    return must(jobOn(TempFolder(files).path())->run({}));
}

QStringList waitingDoubts(const Report& report)
{
    QStringList names;
    for (const Doubt& doubt : report.doubts)
        if (doubt.waits())
            names << doubt.name();
    return names;
}

TEST(Ledger, GivesEachUncheckedResultItsReasonAndListsWhatElseIsWithheld)
{
    const Report report =
        runOf(besideAMatch("x <- read.csv('data/prepared.csv')\n",
                           {{"figures/map.png", "drawn"},
                            {"output/stata.csv", "a\n1\n"},
                            {"tables.do", "esttab using output/stata.csv"},
                            {"old/2.R", "write.csv(1, 'means.csv'); write.csv(2, 'data/prepared.csv')"},
                            {"means.csv", "b\n2\n"},
                            {"data/prepared.csv", "c\n3\n"},
                            {"session.log", "[1] 4\n"},
                            {"main.txt", "[1] 5\n"},
                            {"explore.ipynb", "{}"},
                            {"paper.pdf", "text"},
                            {"backup/n.txt", "1.5\r\n"},
                            {".Rhistory", "x"}}));
    std::map<QString, QString> reasons;
    for (const OutputComparison& output : report.outputs)
        reasons[output.path] = output.unchecked ? nameOf(*output.unchecked) : nameOf(output.verdict);
    EXPECT_EQ(reasons, (std::map<QString, QString>{{"output/n.txt", "identical"},
                                                   {"figures/map.png", "not-written"},
                                                   {"output/stata.csv", "other-language"},
                                                   {"means.csv", "script-not-run"},
                                                   {"data/prepared.csv", "script-not-run"},
                                                   {"session.log", "log"},
                                                   {"main.txt", "not-written"},
                                                   {"explore.ipynb", "other-language"}}));
    QStringList listed;
    for (const UncomparedFile& file : report.uncompared)
        listed << file.path;
    EXPECT_EQ(listed, (QStringList{".Rhistory", "backup/n.txt", "paper.pdf"}));
    EXPECT_EQ(report.verdict, Verdict::Review);
    EXPECT_THAT(headline(report), Holds("1 of 8 results match; "));
}

TEST(Ledger, APersonAcceptsWithAReasonWhichOutlastsARun)
{
    const TempFolder project(
        besideAMatch("", {{"figures/a.png", "a"}, {"figures/b.png", "b"}, {"models.R", "summary(cars)"}}));
    const QString job = invoke({"run", project.path(), "--json"}).json["job"].toString();
    EXPECT_THAT(invoke({"review", job, "--accept", "figures/*"}).errors, Holds("needs a reason"));
    EXPECT_THAT(invoke({"review", job, "--accept", "absent", "--because", "x"}).errors, Holds("nothing unchecked"));
    EXPECT_EQ(invoke({"review", job, "--accept", "figures/*", "--because", "Drawn by hand."}).code, 5);
    EXPECT_EQ(invoke({"review", job, "--accept", "models.R", "--because", "Only explores."}).code, 0);

    const Outcome again = invoke({"run", "--job", job});
    EXPECT_EQ(again.code, 0);
    EXPECT_THAT(again.output,
                Holds("1 of 3 results match; 2 were accepted unchecked; 1 script has no compared result."));
    EXPECT_THAT(again.output, Holds("accepted figures/a.png, figures/b.png unchecked: Drawn by hand."));
    EXPECT_THAT(invoke({"jobs"}).output, Holds("1 of 3 results match"));
    EXPECT_EQ(invoke({"review", job, "--reject", "figures/b.png"}).code, 5);
}

TEST(Ledger, RebuiltDataAloneVerifyNothing)
{
    const Report report = runOf({{"1.R", "write.csv(cars[1:2, ], 'review.csv', row.names = FALSE)"},
                                 {"2.R", "d <- read.csv('review.csv')\nsummary(lm(dist ~ 1, d))"},
                                 {"review.csv", "speed,dist\n4,2\n4,10\n"}});
    EXPECT_EQ(report.verdict, Verdict::Unverified);
    EXPECT_THAT(headline(report), Holds("the data were rebuilt; no result was checked"));
}

TEST(Ledger, AScriptThatAMasterRunsCountsAsAStepUnlessItOnlyPrepares)
{
    const Report report =
        runOf(besideAMatch("source('setup.R')\nsource('models.R')\n",
                           {{"setup.R", "library(stats)\ndir.create('tmp')\nhalf <- function(x) x / 2"},
                            {"models.R", "print(coef(lm(dist ~ speed, cars)))"}}));
    EXPECT_EQ(waitingDoubts(report), QStringList{"models.R"});
}

TEST(Ledger, WithAReferenceFolderOnlyThatCounts)
{
    const TempFolder project(besideAMatch("", {{"figures/a.png", "a"}, {"models.R", "summary(cars)"}}));
    const TempFolder references{{"n.txt", "1.5\n"}};
    const Report report = must(jobOn(project.path(), references.path())->run({}));
    EXPECT_EQ(report.verdict, Verdict::Identical);
    EXPECT_THAT(reportAsText(report), testing::AllOf(Holds("figures/a.png"), Holds("models.R: It ran")));
}

TEST(Ledger, ASheetThatTheCodeNoLongerFillsIsNotTakenForAMatch)
{
    const TempFolder project(
        besideAMatch("wb <- openxlsx::loadWorkbook('output/t.xlsx')\nopenxlsx::writeData(wb, 1, cars)\n"
                     "openxlsx::saveWorkbook(wb, 'output/t.xlsx', overwrite = TRUE)\n"));
    const QString write = "openxlsx::write.xlsx(list(a = cars, b = women), 'output/t.xlsx')";
    ASSERT_TRUE(must(runProcess({"Rscript", {"-e", write}, project.path()})).succeeded());
    EXPECT_EQ(outputNamed(must(jobOn(project.path())->run({})), "output/t.xlsx").unchecked, Unchecked::CarriedOver);

    const auto workspace = must(JobWorkspace::create({project.path()}, {}));
    const Task task;
    const JobWorkbench workbench(*workspace, task, {});
    const TempFolder copy;
    must(workbench.copyTo(copy.path()));
    EXPECT_EQ(listFiles(copy.path()), QStringList{"main.R"});
    EXPECT_FALSE(workbench.read("output/t.xlsx"));
}

TEST(SwallowedErrors, HoldTheVerdictAtTheirLineUnlessHarmlessOrConfirmed)
{
    const Report report = runOf(besideAMatch(R"(try(dev.off())
tryCatch(setwd("C:/me"), error = function(e) message("Set the folder."))
requireNamespace("absentpackage", quietly = TRUE)
fit <- function() {
  try(print(lm(dist ~ weight, cars)))
}
fit()
fits <- parallel::mclapply(1:2, function(i) lm(dist ~ weight, cars), mc.cores = 2)
system("Rscript part.R")
system("false")
writeLines(tryCatch(log("a"), error = function(e) "NA"), "output/na.txt")
knitr::knit("notes.Rmd", quiet = TRUE)
)",
                                             {{"part.R", "writeLines('2', 'output/two.txt')\n\nstop('no')\n"},
                                              {"notes.Rmd", "Text\n```{r}\n1\n\nlog('a')\n```\n"},
                                              {"output/two.txt", "2\n"},
                                              {"output/na.txt", "NA\n"}}));
    EXPECT_THAT(waitingDoubts(report), testing::UnorderedElementsAre("main.R:6", "main.R:9", "part.R:3", "main.R:11",
                                                                     "notes.Rmd:5", "notes.Rmd"));
    EXPECT_EQ(std::ranges::count(report.doubts, false, &Doubt::holdsVerdict), 3);
}

} // namespace
} // namespace reprise
