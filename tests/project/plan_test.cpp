#include "project/packages.h"
#include "project/skipping.h"
#include "support/testing.h"

#include <QRandomGenerator>

namespace reprise
{
namespace
{

using Files = std::map<QString, QByteArray>;

Plan planOf(const Files& files)
{
    return must(inferPlan(must(scanProject(TempFolder(files).path()))));
}

/// The entries in order; "+" marks a shared process.
QString outline(const Plan& plan)
{
    QStringList entries;
    for (const Step& step : plan.steps)
        entries << (step.sharesProcess ? "+" : "") + step.entry;
    return entries.join(u' ');
}

TEST(PlanFile, KeepsEverythingThroughARoundTrip)
{
    const Plan plan{{{"é \"1\".R", "code", Launch::Source, false, {}, "too\nslow", "a \\ b"},
                     {"b.Rmd", ".", Launch::RMarkdown, true, {"é \"1\".R"}}},
                    {"conda:4.1.3", "de_DE.UTF-8", "Europe/Berlin", 2, "2021-03-31", {"dplyr@1.0.5", "a/b@c"}},
                    {{"x y.csv", Role::Reference}},
                    {{"*.csv", "t.csv", 1e-8, 2, {"^\\d+$"}, {"id"}}},
                    {{"old/a.R", "Old."}}};
    EXPECT_EQ(must(parsePlan(formatPlan(plan))), plan);
    EXPECT_EQ(must(parsePlan("\xEF\xBB\xBF" + formatPlan(plan).replace("\n", "\r\n"))), plan);
}

TEST(PlanFile, NamesWhatIsWrong)
{
    const std::map<QByteArray, QString> cases{
        {"format = 2", "Update Reprise"},
        {"\nsteps = [", "line 2"},
        {"[[steps]]\nentyr = 'a.R'", "steps[1].entyr"},
        {"[[steps]]\nentry = 'a.R'\nlaunch = 'bash'", "bash"},
        {"[[steps]]\nentry = '../a.R'", "out of the project"},
        {"[[steps]]\nentry = 'a.R'\nafter = ['b.R']", "not an earlier step"},
        {"[environment]\nthreads = 'two'", "threads"},
        {"[environment]\npackages = ['a;b']", "a;b"},
        {"[[outputs]]\npath = 'a'\nrelative_tolerance = inf", "relative_tolerance"}};
    for (const auto& [text, message] : cases)
        EXPECT_THAT(errorOf(parsePlan(text)), Holds(message));
}

TEST(Inference, KnownCases)
{
    const auto plan = [](const QString& name) {
        return must(inferPlan(must(scanProject(sourcePath("tests/cases/projects/" + name + "/project")))));
    };
    EXPECT_EQ(outline(plan("script-order")), "prepare.R analyse.R");
    EXPECT_EQ(plan("script-order").steps[1].after, QStringList{"prepare.R"});
    EXPECT_EQ(outline(plan("shared-process")), "01_load.R +02_model.R");
}

TEST(Inference, AMasterScriptIsTheOnlyStep)
{
    const Plan plan = planOf({{"run_all.R", "for (f in list.files('code', full.names = TRUE)) source(f)"},
                              {"code/a.R", "print(1)"},
                              {"code/b.R", "print(2)"},
                              {"try.R", "print(3)"}});
    EXPECT_EQ(outline(plan), "run_all.R");
    EXPECT_THAT(plan.leftOut.at("try.R"), Holds("run_all.R"));
}

TEST(Inference, OrdersByNumbersOrByTheReadme)
{
    EXPECT_EQ(
        outline(planOf(
            {{"10_b.R", "f(1)"}, {"2_a.R", "f(1)"}, {"old/1.R", "f(1)"}, {"install.R", "install.packages('x')"}})),
        "2_a.R 10_b.R");
    const Plan plan = planOf({{"a.R", "f(1)"}, {"data.R", "f(1)"}, {"README.md", "Run data.R, then a.R."}});
    EXPECT_EQ(outline(plan), "data.R a.R");
    EXPECT_THAT(plan.steps[1].after, testing::IsEmpty());
}

TEST(Inference, SharesAProcessOnlyForWhatAScriptLacks)
{
    EXPECT_EQ(outline(planOf({{"analysis.R", "tidy_up(1)"}, {"helpers.R", "tidy_up <- function(x) x"}})),
              "helpers.R +analysis.R");
    EXPECT_EQ(outline(planOf({{"1.R", "age <- f(1)"}, {"2.R", "d <- f(); subset(d, age > 1); lm(y ~ age, d)"}})),
              "1.R 2.R");
    EXPECT_EQ(outline(planOf(
                  {{"a.R", "d <- read.csv('a.csv'); write.csv(d, 't.csv')"}, {"b.R", "e <- read.csv('b.csv'); d$x"}})),
              "a.R b.R");
}

TEST(Inference, ChoosesWorkingFolderAndLaunch)
{
    const Plan plan = planOf({{"code/a.R", "read.csv('../data/d.csv'); dirname(sys.frame(1)$ofile)"},
                              {"code/b.R", "read.csv('data/d.csv')"},
                              {"code/c.Rmd", ""},
                              {"data/d.csv", ""}});
    ASSERT_EQ(outline(plan), "code/a.R code/b.R code/c.Rmd");
    const auto start = [&](int i) { return plan.steps[i].workingFolder + u' ' + nameOf(plan.steps[i].launch); };
    EXPECT_EQ(start(0), "code source");
    EXPECT_EQ(start(1), ". rscript");
    EXPECT_EQ(start(2), "code rmarkdown");
}

QString packagesNamedIn(const TempFolder& folder)
{
    QStringList requests;
    for (const PackageUse& use : findPackages(must(scanProject(folder.path()))))
        requests << use.request.text();
    return requests.join(u' ');
}

TEST(Packages, AreFoundHoweverTheyAreNamed)
{
    const TempFolder folder(
        {{"a.R", R"(library(aa); require("bb"); cc::f(); stats::lm(); # library(no)
                                        wanted <- c("dd", "ee"); lapply(wanted, library, character.only = TRUE)
                                        need <- function(p) if (!require(p, character.only = TRUE)) install.packages(p)
                                        need("ff"); pacman::p_load(gg, hh)
                                        later <- c("ii"); groundhog.library(later, "2021-01-01")
                                        install_github("someone/jj@v1"); library(jj))"},
         {"b.Rmd", "---\noutput:\n  bookdown::pdf_document2: default\n---\n"},
         {"DESCRIPTION", "Package: study\nImports: kk (>= 1),\n  utils\n"},
         {"renv.lock", R"({"Packages": {"aa": {"Version": "1.2-3"}, "unused": {"Version": "1"}}})"}});
    EXPECT_EQ(packagesNamedIn(folder),
              "aa@1.2-3 bb bookdown cc dd ee ff gg hh ii someone/jj@v1 kk knitr pacman rmarkdown");
}

TEST(Packages, TakeTheirSourceFromACommentOrTheReadme)
{
    const TempFolder folder({{"a.R", "# devtools::install_github('one/aa')\n# install_github('one/unused')\n"
                                     "library(aa); library(bb)\n"
                                     "groundhog.library('library(cc)\nlibrary(\"dd\")', '2022-01-01')"},
                             {"README.md", "Run `remotes::install_github(\"two/bb@v2\")` first."}});
    EXPECT_EQ(packagesNamedIn(folder), "one/aa two/bb@v2 cc dd");
}

TEST(Packages, OfScriptsThatDoNotRunAreNotNeeded)
{
    const auto needed = [](const QByteArray& code) {
        const TempFolder folder({{"a.R", code},
                                 {"b.R", "library(bb)"},
                                 {"old/c.R", "library(cc)"},
                                 {"install.R", "install.packages('dd')"}});
        const Project project = must(scanProject(folder.path()));
        return packagesNeeded(project, must(inferPlan(project, {"a.R"}))).join(u' ');
    };
    EXPECT_EQ(needed("library(aa); source('b.R')"), "aa bb dd");
    EXPECT_EQ(needed("source(choose_one())"), "bb cc dd");
}

TEST(Skipping, SplitsAMasterScriptThatOnlyRunsOthers)
{
    const TempFolder folder(
        {{"main.R", "setwd(dirname(sys.frame(1)$ofile))\nsource('z.R'); rm(list = ls())\nsource('a.R')"},
         {"z.R", "saveRDS(read.csv('restricted.csv'), 'clean.rds')"},
         {"a.R", "print(readRDS('clean.rds'))"},
         {"clean.rds", "x"}});
    const auto skipping = [&](const QString& script) {
        const Project project = must(scanProject(folder.path()));
        return withSkipped(project, must(inferPlan(project)), script, "No data.");
    };
    const Plan plan = must(skipping("./z.R"));
    ASSERT_EQ(outline(plan), "z.R a.R");
    EXPECT_EQ(plan.steps[0].skipped, "No data.");
    EXPECT_TRUE(plan.leftOut.contains("main.R"));
    EXPECT_THAT(errorOf(skipping("main.R")), Holds("At least one step"));
    EXPECT_THAT(errorOf(skipping("none.R")), Holds("not a step"));
    // Splitting would lose the master's own analysis or its seed, so it runs and passes over the script.
    for (const QByteArray own : {"print(t.test(1:9))", "set.seed(1)"}) {
        folder.write("main.R", own + "\nsource('z.R')\nsource('a.R')");
        EXPECT_EQ(outline(must(skipping("z.R"))), "z.R main.R");
    }
}

TEST(FileIndex, FindsExactlyTheNamesWithinTwoSlips)
{
    QRandomGenerator random(1);
    const auto word = [&] {
        QString text;
        for (int length = random.bounded(1, 7); text.size() < length;)
            text += QChar(u'a' + random.bounded(3));
        return text;
    };
    for (int i = 0; i < 3000; ++i) {
        const QString file = word();
        const QString asked = word();
        ASSERT_EQ(FileIndex({file}).find({FileUse::Kind::Read, asked}).size(), editDistance(file, asked) <= 2 ? 1 : 0)
            << qPrintable(file + u' ' + asked);
    }
}

TEST(Scan, LeavesOutLitterAndWarnsOfPointersAndLinks)
{
    const TempFolder folder(
        {{"a.R", "1"},
         {"._a.R", "x"},
         {"__MACOSX/b.R", "x"},
         {"renv/library/p/R/p.R", "x"},
         {"d.csv", "version https://git-lfs.github.com/spec/v1\noid sha256:" + QByteArray(64, 'a') + "\nsize 9\n"}});
    QFile::link("a.R", folder.path("link.R"));
    const Project project = must(scanProject(folder.path()));
    EXPECT_EQ(project.files.join(u' '), "a.R d.csv");
    EXPECT_THAT(project.warnings, testing::ElementsAre(Holds("git lfs pull"), Holds("link.R is a link")));
    EXPECT_THAT(errorOf(scanProject(folder.path("none"))), Holds("no folder"));
    EXPECT_THAT(errorOf(scanProject(TempFolder().path())), Holds("no R script"));
}

} // namespace
} // namespace reprise
