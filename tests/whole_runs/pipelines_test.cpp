#include "studies.h"

#include <QProcess>
#include <QStandardPaths>

using namespace reprise;

namespace
{

bool hasPackage(const QString& name)
{
    return QProcess::execute("Rscript", {"-e", QString("q(status = system.file(package = '%1') == '')").arg(name)}) ==
           0;
}

const StudyFiles twoScripts{
    {"data/raw.csv", "x\n1\n2\n"},
    {"clean.R", "d <- read.csv('data/raw.csv')\nwrite.csv(d * 2, 'data/clean.csv', row.names = FALSE)\n"},
    {"table.R", "d <- read.csv('data/clean.csv')\nk <- as.numeric(commandArgs(TRUE)[1])\n"
                "write.csv(data.frame(m = mean(d$x) * k), 'tables/t.csv', row.names = FALSE)\n"},
    {"data/clean.csv", "x\n2\n4\n"},
    {"tables/t.csv", "m\n30\n"}};

StudyFiles with(StudyFiles files, const StudyFiles& more)
{
    for (const auto& [path, content] : more)
        files[path] = content;
    return files;
}

const StudyFiles madeByMake =
    with(twoScripts, {{"Makefile", "all: tables/t.csv\ntables/t.csv: table.R data/clean.csv\n\tRscript $< 10\n"
                                   "data/clean.csv: clean.R data/raw.csv\n\tRscript --vanilla $<\n"}});

TEST(Surroundings, OnlyGitMarksTheRoot)
{
    const Report report =
        ran({{".git/HEAD", "ref: refs/heads/private\n"},
             {"data/x.csv", "x\n1.5\n"},
             {"code/a.Rmd", "```{r}\nstopifnot(!any(grepl('private', readLines(here::here('.git/HEAD')))))\n"
                            "write.csv(read.csv(here::here('data/x.csv')), here::here('tables/t.csv'))\n```\n"},
             {"tables/t.csv", ",x\n1,1.5\n"}});
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST(Surroundings, TheProjectIsFoundByItsOwnNameAndThroughItsLinks)
{
    const TempFolder folder{{"study/raw/x.csv", "x\n1.5\n"},
                            {"study/a.R", "write.csv(read.csv('../study/data/x.csv'), 'tables/t.csv')\n"},
                            {"study/tables/t.csv", ",x\n1,1.5\n"}};
    ASSERT_TRUE(QFile::link("raw", folder.path("study/data")));
    const Report report = must(jobOn(folder.path("study"))->run({}));
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST(Pipelines, MakeGivesArgumentsAndEachScriptIsAStep)
{
    const Report report = ran(madeByMake);
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    EXPECT_EQ(statesOf(report), "clean.R:succeeded table.R:succeeded");
    EXPECT_EQ(report.run.filesWritten.at("tables/t.csv").text(), "table.R:3");
}

TEST(Pipelines, AFaultUnderMakeIsPlacedAndMended)
{
    StudyFiles files = madeByMake;
    files["table.R"].replace("mean(d$x)", "{ names(d) <- paste0('inc', 'ome'); mean(d[, 'incme']) }");
    const Report failed = ran(files);
    ASSERT_TRUE(failed.run.failure()) << told(failed);
    EXPECT_EQ(failed.run.failure()->position.text(), "table.R:3");
    const Report report = repaired(files);
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST(Pipelines, AShellScriptThatGoesOnDoesNotHideAFailure)
{
    StudyFiles files = with(twoScripts, {{"run.sh", "K=10\nRscript clean.R\nRscript table.R $K\n"}});
    EXPECT_EQ(ran(files).verdict, Verdict::Identical);
    for (const char* ending :
         {"stop('late')\n", "quit()\nprint(1)\n", "x <- (\n", "tools::pskill(Sys.getpid(), 9)\n1\n"}) {
        const Report report = ran(with(files, {{"clean.R", files["clean.R"] + ending}}));
        EXPECT_EQ(report.verdict, Verdict::Failed) << ending << told(report);
        EXPECT_EQ(report.run.steps.at(0).state, StepState::Failed) << ending;
    }
}

TEST(Pipelines, SweaveAndKnitrDocumentsAreKnitted)
{
    for (const QByteArray options : {"", "\\SweaveOpts{echo=false}\n"}) {
        const Report report =
            ran({{"paper.Rnw", "\\documentclass{article}\n\\begin{document}\n" + options +
                                   "<<a>>=\nwrite.csv(data.frame(m = 1.5), 'tables/t.csv')\n@\n\\end{document}\n"},
                 {"tables/t.csv", ",m\n1,1.5\n"}});
        EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    }
}

TEST(Pipelines, TheChaptersOfABookShareASession)
{
    StudyFiles files{{"_bookdown.yml", "rmd_files: [index.Rmd, setup.Rmd, results.Rmd]\n"},
                     {"index.Rmd", "---\ntitle: T\noutput: bookdown::html_document2\n---\n# A\n"},
                     {"setup.Rmd", "# B\n\n```{r}\nm <- 1.5\n```\n"},
                     {"results.Rmd", "# C\n\n```{r}\nwrite.csv(data.frame(m), 'tables/t.csv')\n```\n"},
                     {"tables/t.csv", ",m\n1,1.5\n"}};
    const Report report = ran(files);
    EXPECT_EQ(statesOf(report), "index.Rmd:succeeded setup.Rmd:succeeded results.Rmd:succeeded") << told(report);
    EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches());
    files["results.Rmd"].replace("(m)", "(n)");
    const Report failed = ran(files);
    ASSERT_TRUE(failed.run.failure());
    EXPECT_EQ(failed.run.failure()->position.text(), "results.Rmd:4");
}

TEST(Pipelines, AQuartoProjectIsRenderedInItsOrder)
{
    if (QStandardPaths::findExecutable("quarto").isEmpty())
        GTEST_SKIP() << "Quarto is not installed.";
    StudyFiles files{
        {"_quarto.yml", "project:\n  type: book\nbook:\n  title: T\n  chapters:\n    - index.qmd\n"
                        "    - analysis.qmd\nformat: html\n"},
        {"index.qmd", "# A\n\n```{r}\nsaveRDS(1.5, 'm.rds')\n```\n"},
        {"analysis.qmd", "# B\n\n```{r}\nwrite.csv(data.frame(m = readRDS('m.rds')), 'tables/t.csv')\n```\n"},
        {"tables/t.csv", ",m\n1,1.5\n"}};
    const Report report = ran(files);
    EXPECT_EQ(statesOf(report), "index.qmd:succeeded analysis.qmd:succeeded") << told(report);
    EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches());
    files["analysis.qmd"].replace("data.frame", "absent");
    const Report failed = ran(files);
    ASSERT_TRUE(failed.run.failure());
    EXPECT_EQ(failed.run.failure()->position.text(), "analysis.qmd:4");
}

TEST(Pipelines, EachTargetIsAStatement)
{
    if (!hasPackage("targets"))
        GTEST_SKIP() << "The R package targets is not installed.";
    StudyFiles files{{"_targets.R", "library(targets)\nsource('R/f.R')\nlist(\n  tar_target(m, average(1:2)),\n"
                                    "  tar_target(out, write.csv(data.frame(m), 'tables/t.csv'))\n)\n"},
                     {"R/f.R", "average <- function(x) {\n  mean(x)\n}\n"},
                     {"run.R", "targets::tar_make()\n"},
                     {"tables/t.csv", ",m\n1,1.5\n"}};
    const Report report = ran(files);
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    EXPECT_EQ(report.run.filesWritten.at("tables/t.csv").text(), "_targets.R:5");
    files["R/f.R"].replace("mean", "absent");
    const Report failed = ran(files);
    ASSERT_TRUE(failed.run.failure());
    EXPECT_EQ(failed.run.failure()->position.text(), "R/f.R:2");
    EXPECT_EQ(failed.run.failure()->statement.text(), "_targets.R:4");
}

TEST(Pipelines, DrakeIsRunFromItsConfiguration)
{
    if (!hasPackage("drake"))
        GTEST_SKIP() << "The R package drake is not installed.";
    StudyFiles files{{"_drake.R",
                      "library(drake)\nplan <- drake_plan(\n  m = mean(1:2),\n"
                      "  out = write.csv(data.frame(m), file_out('tables/t.csv'))\n)\ndrake_config(plan)\n"},
                     {"tables/t.csv", ",m\n1,1.5\n"}};
    const Report report = ran(files);
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    files["_drake.R"].replace("mean", "absent");
    const Report failed = ran(files);
    ASSERT_TRUE(failed.run.failure());
    EXPECT_EQ(failed.run.failure()->position.text(), "_drake.R:3");
}

} // namespace
