#include "studies.h"

namespace reprise
{
namespace
{

TEST(Guesses, ThatChangeNothingShareOneRun)
{
    const TempFolder project{
        {"a.R",
         "library(dplyr)\nd <- readr::read_csv('d.csv')\ne <- read.csv('d.csv')\n"
         "write.csv(arrange(count(group_by(d, g)), g), 'table1.csv')\nwrite.csv(table(sort(e$g)), 'table2.csv')\n"},
        {"d.csv", "g\na\nb\n"},
        {"table1.csv", "\"\",g,n\n1,a,5\n2,b,1\n"},
        {"table2.csv", "\"\",Var1,Freq\n1,a,5\n2,b,1\n"}};
    int runs = 0;
    const Task counting{{}, [&](const Event& event) { runs += event.text.startsWith("Run ") ? 1 : 0; }};
    const Report report = must(jobOn(project.path())->repair(byRules(), counting));
    EXPECT_GE(report.tried.size(), 2) << told(report);
    EXPECT_EQ(runs, 2);
}

TEST(DataCollection, IsSetAsideWithTheScriptsThatOnlyFeedIt)
{
    const TempFolder project{
        {"1_parse.R", "parts <- forgotten(2)\nwrite.csv(parts, 'data/parts.csv')\n"},
        {"2_collect.R", "d <- read.csv('data/parts.csv')\nweb <- download.file(paste0('https://', d$host), 'w')\n"
                        "write.csv(d, 'data/clean.csv')\n"},
        {"3_analyse.R", "d <- read.csv('data/clean.csv')\nwriteLines(format(sum(d$x) * weight), 'table1.txt')\n"},
        {"data/parts.csv", "host\ndata.invalid\n"},
        {"data/clean.csv", "x\n1\n2\n"},
        {"table1.txt", "6\n"}};
    ASSERT_TRUE(must(runProcess({"Rscript", {"-e", "saveRDS(2, 'data/weight.rds')"}, project.path()})).succeeded());
    const Report report = must(jobOn(project.path())->repair(byRules(), {}));
    EXPECT_EQ(statesOf(report), "1_parse.R:skipped 2_collect.R:skipped 3_analyse.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
}

TEST(SharedData, AreGivenBackWhenOnlyTheAuthorsOwnRunsWriteThem)
{
    const Report report = ran({{"a.R", "if (nzchar(Sys.getenv('OWNER'))) writeLines('3', 'data/shared.csv')\n"
                                       "fetch <- get(paste0('read', 'Lines'))\n"
                                       "writeLines(fetch('data/shared.csv'), 'table1.txt')\n"},
                               {"data/shared.csv", "3\n"},
                               {"table1.txt", "3\n"}});
    EXPECT_EQ(statesOf(report), "a.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
}

TEST(Helpers, ThatWriteAnywhereMakeNoStepOfAScriptBesideTheMaster)
{
    const Report report = ran({{"main.R", "source('helpers.R')\nsource('one.R')\nsource('two.R')\n"},
                               {"helpers.R", "keep <- function(x, path) writeLines(format(x), path)\n"},
                               {"one.R", "keep(1 + 1, 'output/one.txt')\n"},
                               {"two.R", "keep(1 + 2, 'output/two.txt')\n"},
                               {"question.R", "source('helpers.R')\nkeep(4)\n"},
                               {"output/one.txt", "2\n"},
                               {"output/two.txt", "3\n"}});
    EXPECT_EQ(statesOf(report), "main.R:succeeded") << told(report);
}

TEST(Litter, AGitignoreThatTheRunAddsToIsNoResult)
{
    const TempFolder project(
        {{"a.R", "cat('/.quarto/\\n', file = '.gitignore', append = TRUE)\nwriteLines('3', 'sum.txt')\n"},
         {".gitignore", ".Rhistory\n"},
         {"sum.txt", "3\n"}});
    const Report report = must(must(Job::create({project.path()}, {}))->run({}));
    EXPECT_EQ(report.verdict, Verdict::Identical) << qPrintable(report.reason);
    EXPECT_EQ(report.runNumber, 1);
}

TEST(Here, LeadsToTheMarkedFolderAroundAScript)
{
    const Report report = repaired({{"README.md", "A study."},
                                    {"analysis/.here", ""},
                                    {"analysis/data/d.csv", "x\n1.5\n"},
                                    {"analysis/a.R", "d <- read.csv(here::here('data', 'D.csv'))\n"
                                                     "writeLines(format(d$x * 2), here::here('output', 't.txt'))\n"},
                                    {"analysis/output/t.txt", "3\n"}});
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    EXPECT_EQ(report.changes.size(), 1U) << told(report);
}

TEST(Paths, ThatAreRightForOneStepAreNotBentForAnother)
{
    const Report report = repaired(
        {{"code/figure.R", "writeLines('3', '../output/t.txt')\n"},
         {"code/run.R", "source('figure.R')\n"},
         {"all.R", "source('code/figure.R')\n"},
         {"reprise.toml", "[[steps]]\nentry = 'code/run.R'\nworking_folder = 'code'\n[[steps]]\nentry = 'all.R'\n"},
         {"output/t.txt", "3\n"}});
    EXPECT_THAT(statesOf(report), Holds("code/run.R:succeeded")) << told(report);
    EXPECT_EQ(std::ranges::count(report.changes, "code/figure.R", &ReportedChange::file), 0) << told(report);
}

TEST(DataCollection, ThatListsAbsentFilesIsSetAsideAndItsProductIsFoundInAnotherFolder)
{
    const Report report =
        repaired({{"1_gather.R", "pages <- lapply(list.files('raw', '[.]json$', full.names = TRUE), readLines)\n"
                                 "writeLines(pages[[1]], 'counts.txt')\n"},
                  {"2_analyse.R", "writeLines(format(2 * as.numeric(readLines('counts.txt'))), 'table1.txt')\n"},
                  {"first_wave/counts.txt", "1.5\n"},
                  {"table1.txt", "3\n"}});
    EXPECT_EQ(statesOf(report), "1_gather.R:skipped 2_analyse.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
}

TEST(Installs, AreSkippedAlsoInAnRThatAShellScriptStarts)
{
    const Report report = ran({{"run.sh", "Rscript a.R 1\nRscript b.R\n"},
                               {"a.R", "utils::install.packages('absent')\nwriteLines(commandArgs(TRUE), 'one.txt')\n"},
                               {"b.R", "writeLines(format(1 + 1), 'table.txt')\n"},
                               {"table.txt", "2\n"}});
    EXPECT_EQ(statesOf(report), "a.R:succeeded b.R:succeeded") << told(report);
}

TEST(Documents, GetAShippedFileThatOnlyASwitchWouldWrite)
{
    const TempFolder project{
        {"1.Rmd", "```{r}\nd <- 3\nsaving <- FALSE\nif (saving) save(d, file = 'd.RData')\n```\n"},
        {"2.Rmd", "```{r, warning = FALSE}\nload('d.RData')\nwriteLines(format(d), 'table1.txt')\n```\n"},
        {"table1.txt", "3\n"}};
    ASSERT_TRUE(must(runProcess({"Rscript", {"-e", "d <- 3; save(d, file = 'd.RData')"}, project.path()})).succeeded());
    const Report report = must(jobOn(project.path())->run({}));
    EXPECT_EQ(statesOf(report), "1.Rmd:succeeded 2.Rmd:succeeded") << told(report);
}

TEST(Documents, ThatCannotBeTypesetNameWhatTexLacks)
{
    const Report report = ran({{"a.R", "writeLines('3', 'table1.txt')\n"
                                       "writeLines(\"! LaTeX Error: File `fancy.sty' not found.\", 'paper.log')\n"
                                       "stop('LaTeX failed to compile paper.tex. See paper.log for more info.')\n"},
                               {"table1.txt", "3\n"}});
    EXPECT_THAT(report.advice, testing::AllOf(Holds("Only the typesetting failed"), Holds("lacks fancy.sty")));
    EXPECT_THAT(report.checked, Holds("1 of 1"));
}

} // namespace
} // namespace reprise
