#include "program/addresses.h"
#include "run/running.h"

using namespace reprise;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::Pair;

TEST(Run, ReportsFilesWithTheStatementThatWroteThem)
{
    const RunningProject project{{"main.R",
                                  "d <- read.csv('data.csv')\nsink('log.txt')\nprint(d)\nsink()\nsource('a.R')\n"
                                  "system('echo 1 > shell.txt')\nwriteLines('new', 'old.txt')\n"
                                  "file.rename('kept.txt', 'moved.txt')\nSys.chmod('data.csv', '600')\n"},
                                 {"a.R", "\n\npdf('figure.pdf')\nplot(1)\ndev.off()\n"},
                                 {"data.csv", "x\n1\n"},
                                 {"old.txt", "old"},
                                 {"kept.txt", "kept"}};
    const RunResult result = project.run();
    EXPECT_THAT(result.filesWritten,
                ElementsAre(Pair("figure.pdf", SourcePosition{"a.R", 3}), Pair("log.txt", SourcePosition{"main.R", 2}),
                            Pair("old.txt", SourcePosition{"main.R", 7}),
                            Pair("shell.txt", SourcePosition{"main.R", 6})));
    EXPECT_EQ(result.filesRead, (QStringList{"a.R", "data.csv", "main.R"}));
    EXPECT_EQ(result.filesReplaced, QStringList{"old.txt"});
}

TEST(Run, SourcesTheFetchedCopyOfAGist)
{
    const QByteArray code = "install.packages('fake', tempdir(), repos = NULL)\n.libPaths(tempdir())\n"
                            "devtools::source_gist('https://gist.github.com/someone/ab12', filename = 'x.R')\n"
                            "stopifnot(fromGist)\n";
    RunningProject project{{"fake/DESCRIPTION", "Package: devtools\nVersion: 1.0\n"},
                           {"fake/NAMESPACE", "export(source_gist)\n"},
                           {"fake/R/code.R", "source_gist <- function(id, ...) stop('no network')\n"},
                           {"main.R", code}};
    const Program program({Script("main.R", code)});
    const std::vector<Address> addresses = addressesIn(program, {{"main.R"}});
    ASSERT_EQ(addresses.size(), 1);
    project.folder.write("downloads/index", "copy " + addresses[0].url.toUtf8() + '\n');
    project.folder.write("downloads/copy", "fromGist <- TRUE\n");
    project.request.downloadFolder = project.folder.path("downloads");
    const StepResult step = project.run().steps.at(0);
    EXPECT_EQ(step.state, StepState::Succeeded) << qPrintable(step.log);
}

TEST(Run, ReportsWarningsAndSetsTheLocale)
{
    const RunningProject project{
        {"main.R",
         "cat(sort(c('b', 'A', 'a', 'B')), Sys.timezone())\nx <- as.integer('x')\ninstall.packages('psych')\n"}};
    const StepResult step = project.run().steps.at(0);
    EXPECT_EQ(step.state, StepState::Succeeded);
    EXPECT_EQ(hostR().record.locale, "en_US.UTF-8");
    EXPECT_EQ(project.folder.read("console/main.R.out"), "a A b B UTC");
    EXPECT_THAT(step.warnings, ElementsAre(Field(&Warning::position, SourcePosition{"main.R", 2})));
    EXPECT_THAT(step.log, Holds("skipped: install.packages(\"psych\")"));
}

TEST(Run, IndependentStepsGoOnAfterAFailure)
{
    RunningProject project{
        {"main.R", "stop('no')\n"}, {"needs.R", "1\n"}, {"sub dir/é.R", "writeLines('1', 'here.txt')\n"}};
    project.request.steps = {{"main.R"},
                             {.entry = "needs.R", .after = {"main.R"}},
                             {.entry = "slow.R", .skipped = "Takes a week."},
                             {"sub dir/é.R", "sub dir"}};
    const RunResult result = project.run();
    const auto state = [](StepState wanted) { return Field(&StepResult::state, wanted); };
    EXPECT_THAT(result.steps, ElementsAre(state(StepState::Failed), state(StepState::NotRun), state(StepState::Skipped),
                                          state(StepState::Succeeded)));
    EXPECT_THAT(result.filesWritten, Contains(Pair("sub dir/here.txt", SourcePosition{"sub dir/é.R", 1})));
}

TEST(Run, StepsCanShareAProcess)
{
    RunningProject project{{"1.R", "x <- 41\n"}, {"2.R", "x + 1\nstop('no')\n"}, {"3.R", "x\n"}};
    project.request.steps = {{"1.R"}, {.entry = "2.R", .sharesProcess = true}, {.entry = "3.R", .sharesProcess = true}};
    const RunResult result = project.run();
    EXPECT_EQ(result.steps[0].state, StepState::Succeeded);
    EXPECT_EQ(result.steps[1].failure->position, (SourcePosition{"2.R", 2}));
    EXPECT_THAT(result.steps[1].log, Holds("[1] 42"));
    EXPECT_EQ(result.steps[2].state, StepState::NotRun);
}
