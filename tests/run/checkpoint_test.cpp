#include "run/checkpoints.h"
#include "run/running.h"

using namespace reprise;

namespace
{

using Code = std::map<QString, QByteArray>;

// Long enough to be worth a checkpoint, even when the last one was slow to save.
const QByteArray slow = "cat('SLOW PART\\n', file = stderr()); Sys.sleep(0.3)\n";

/// Runs versions of one project in turn, each on a fresh copy, as a repair does.
class Checkpoints : public testing::Test
{
protected:
    RunResult run(const Code& code)
    {
        must(removeTree(folder.path("work")));
        for (const auto& [path, content] : code)
            folder.write("work/" + path, content);
        RunRequest request{folder.path("work"), steps};
        request.resumeFrom = resumedFrom = store.latestFor({code, steps});
        store.saveDuring(request, {code, steps});
        return must(runPlan(hostR(), request, {}));
    }

    /// Runs `start` and a failing statement, then `start` and `end`.
    RunResult failThenFix(const QByteArray& start, const QByteArray& end)
    {
        EXPECT_TRUE(run({{"main.R", start + slow + "absent()\n"}}).failure());
        return run({{"main.R", start + slow + end}});
    }

    void expectResumed(const RunResult& result) const
    {
        EXPECT_TRUE(resumedFrom);
        EXPECT_FALSE(result.failure()) << result.steps.back().log.toStdString();
        EXPECT_THAT(result.steps.back().log, testing::Not(Holds("SLOW PART")));
    }

    TempFolder folder;
    CheckpointStore store{folder.path("checkpoints"), 0.2};
    std::vector<Step> steps{{"main.R"}};
    std::shared_ptr<const Checkpoint> resumedFrom;
};

TEST_F(Checkpoints, RestoreTheSession)
{
    expectResumed(failThenFix("library(splines); options(digits = 3); Sys.setenv(A = 'b'); attach(list(z = 5))\n"
                              "dir.create('sub'); setwd('sub'); set.seed(1); x <- runif(1); plot(1)\n"
                              "temp <- tempfile(); writeLines('t', temp)\n",
                              "lines(1); y <- runif(1); set.seed(1)\n"
                              "stopifnot(y == runif(2)[2], exists('bs'), getOption('digits') == 3, z == 5,\n"
                              "  Sys.getenv('A') == 'b', basename(getwd()) == 'sub', readLines(temp) == 't')\n"
                              "if (sys.nframe() != 0) stop('not at top level')\n"));
}

TEST_F(Checkpoints, ADataTableStillTakesColumnsInPlace)
{
    expectResumed(failThenFix("library(data.table)\nall <- list(d = data.table(x = 1), none = NULL)\n",
                              "add <- function(table) table[, y := 2]\nadd(all$d)\n"
                              "stopifnot(identical(all$d$y, 2), length(all) == 2)\n"));
}

TEST_F(Checkpoints, ASinkAndAnAppendedFileDoNotKeepAnEarlierAttemptsText)
{
    const QByteArray start = "sink('log.txt'); cat('a'); cat('a', file = 'rows.csv')\n" + slow;
    const auto attempt = [&](const QByteArray& letter, const QByteArray& end) {
        return run({{"main.R", start + "cat('" + letter + "'); cat('" + letter +
                                   "', file = 'rows.csv', append = TRUE)\n" + end}});
    };
    run({{"main.R", start + "absent()\n"}});
    attempt("b", "for (i in 1) quit(status = 1)\n");
    expectResumed(attempt("c", "sink()\n"));
    EXPECT_EQ(folder.read("work/log.txt"), "ac");
    EXPECT_EQ(folder.read("work/rows.csv"), "ac");
}

TEST_F(Checkpoints, OfAResumedRunCanBeResumedToo)
{
    const QByteArray secondPart = "Sys.sleep(0.3)\nx <- 2\n";
    failThenFix("x <- 1\n", secondPart + "absent()\n");
    expectResumed(run({{"main.R", "x <- 1\n" + slow + secondPart + "stopifnot(x == 2)\n"}}));
    EXPECT_GT(resumedFrom->mainLine, 3);
}

TEST_F(Checkpoints, AreNotTakenWithAnOpenFigureOrReader)
{
    failThenFix("pdf('figure.pdf'); plot(1)\n", "1\n");
    EXPECT_FALSE(resumedFrom && resumedFrom->ticks > 0);
    failThenFix("input <- file('main.R', 'r')\n", "1\n");
    EXPECT_FALSE(resumedFrom && resumedFrom->ticks > 0);
}

TEST_F(Checkpoints, AreNotUsedAfterAnEarlierStatementChanged)
{
    run({{"main.R", "source('a.R')\n" + slow + "absent()\n"}, {"a.R", "x <- 1\n"}});
    EXPECT_FALSE(run({{"main.R", "source('a.R')\n" + slow + "stopifnot(x == 2)\n"}, {"a.R", "x <- 2\n"}}).failure());
    EXPECT_FALSE(run({{"main.R", "x <- 3\n" + slow + "stopifnot(x == 3)\n"}, {"a.R", "x <- 2\n"}}).failure());
}

TEST_F(Checkpoints, LieWithinScriptsThatAMasterSourcesInALoop)
{
    Code code{{"main.R", "n <- 0\nfor (f in c('a.R', 'b.R', 'c.R')) source(f)\nstopifnot(n == 111)\n"},
              {"a.R", "n <- n + 1\n" + slow},
              {"b.R", "n <- n + 10\nabsent()\n"},
              {"c.R", "missing_too\n"}};
    run(code);
    code["b.R"] = "n <- n + 10\nn\n";
    const RunResult second = run(code);
    EXPECT_TRUE(resumedFrom);
    EXPECT_EQ(second.failure()->position, (SourcePosition{"c.R", 1}));
    EXPECT_EQ(
        second.steps[0].statementsStarted,
        (RunningProject{{"main.R", code["main.R"]}, {"a.R", code["a.R"]}, {"b.R", code["b.R"]}, {"c.R", code["c.R"]}}
             .run()
             .steps[0]
             .statementsStarted));
    code["c.R"] = "n <- n + 100\n";
    expectResumed(run(code));
}

TEST_F(Checkpoints, SpareEarlierStepsOfBothKinds)
{
    steps = {{"1.R"}, {"2.R"}, {.entry = "3.R", .sharesProcess = true}};
    Code code{{"1.R", "saveRDS(1, 'x.rds')\n"}, {"2.R", "x <- readRDS('x.rds')\n" + slow}, {"3.R", "absent()\n"}};
    run(code);
    code["3.R"] = "stopifnot(x == readRDS('x.rds'))\n";
    expectResumed(run(code));
    EXPECT_EQ(resumedFrom->earlierSteps.size(), 1U);
}

TEST_F(Checkpoints, ThreadedCodeGoesOn)
{
    const QByteArray fit = "fit <- mgcv::gam(dist ~ s(speed, k = 4), data = cars, control = list(nthreads = 2))\n";
    expectResumed(failThenFix(fit, fit));
}

TEST_F(Checkpoints, AFailureFromALostPointerIsNotTrusted)
{
    const RunResult result =
        failThenFix("routine <- stats:::C_cor$address\n", ".Call(routine, 1:3 + 0, 1:3 + 0, 4L, FALSE)\n");
    ASSERT_TRUE(resumedFrom && result.failure());
    EXPECT_FALSE(isTrustworthy(result, *resumedFrom)) << result.failure()->message.toStdString();
}

} // namespace
