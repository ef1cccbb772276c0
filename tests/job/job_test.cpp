#include "job/store/record.h"
#include "job/store/working_copy.h"
#include "jobs.h"
#include "support/model_server.h"

using namespace reprise;

TEST(WorkingCopy, ResetUndoesARunAndCopiesOnlyWhatWasTouched)
{
    const TempFolder snapshot{{"data/big.csv", "big"}, {"data/small.csv", "small"}, {"raw/x.csv", "x"}};
    const TempFolder elsewhere;
    const TempFolder work;
    const VisibleFiles visible{snapshot.path(), listFiles(snapshot.path()), {{"a.R", "1"}}, {"data", "raw"}};
    WorkingCopy copy(work.path());
    must(copy.reset(visible));
    const auto big = stampOf(work.path("data/big.csv"));

    work.write("data/small.csv", "SMALL");
    work.write("out/result.csv", "1");
    must(removeTree(work.path("raw")));
    ASSERT_TRUE(QFile::link(elsewhere.path(), work.path("raw")));
    must(copy.reset(visible));

    EXPECT_EQ(listFiles(work.path()), visible.paths());
    EXPECT_EQ(work.read("data/small.csv"), "small");
    EXPECT_EQ(stampOf(work.path("data/big.csv")), big);
    EXPECT_TRUE(listFiles(elsewhere.path()).isEmpty());
}

TEST(Job, ReopensWithItsReportAndCommitsNoData)
{
    const TempFolder project(wrongPathProject());
    const TempFolder references{{"t.csv", "x\n3\n"}};
    auto job = jobOn(project.path(), references.path());
    const Report report = must(job->repair(byRules(), {}));
    EXPECT_EQ(report.verdict, Verdict::Identical);
    EXPECT_THAT(errorOf(Job::open(report.job)), Holds("open in another Reprise"));
    job.reset();

    const JobState state = must(must(Job::open(report.job))->state());
    EXPECT_EQ(toJson(*state.report), toJson(report));
    EXPECT_FALSE(state.reportIsStale);
    EXPECT_EQ(listFiles(state.codeFolder), (QStringList{"main.R", "tables/.gitkeep"}));
}

TEST(Job, OfANewerFormatIsRefused)
{
    must(saveRecord({.format = jobFormat + 1, .id = "future"}));
    EXPECT_THAT(errorOf(Job::open("future")), Holds("newer Reprise"));
}

TEST(Job, ARunCanBecomeTheReference)
{
    const TempFolder project{{"main.R", "writeLines(format(pi), 'pi.txt')\n"}};
    const auto job = jobOn(project.path());
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Unverified);
    must(job->useRunAsReference({}));
    EXPECT_TRUE(must(job->state()).reportIsStale);
    const Report report = must(job->run({}));
    EXPECT_EQ(report.verdict, Verdict::Identical);
    EXPECT_THAT(headline(report), Holds("epeats run 1"));
}

TEST(Job, AShippedOutputThatOnlyTheRunRevealsIsCompared)
{
    const TempFolder project{
        {"main.R", "writeLines('1', 'a.txt')\nsystem('echo 2 > b.txt')\n"}, {"a.txt", "1\n"}, {"b.txt", "3\n"}};
    const Report report = must(jobOn(project.path())->run({}));
    EXPECT_EQ(report.verdict, Verdict::Different);
    EXPECT_EQ(outputNamed(report, "b.txt").writtenBy, "main.R:2");
}

TEST(Job, AWithheldFileThatOnlyTheRunRevealsIsComparedToo)
{
    const TempFolder project{{"main.R", "writeLines('1', 'a.txt')\nsystem('echo 2 > summary.tex')\n"},
                             {"a.txt", "1\n"},
                             {"summary.tex", "3\n"}};
    const Report report = must(jobOn(project.path())->run({}));
    EXPECT_EQ(outputNamed(report, "summary.tex").verdict, OutputVerdict::Different);
}

TEST(Job, ASkippedStepNeedsReviewAndAToleranceNeedsNoNewRun)
{
    const TempFolder project{{"a.R", "writeLines('1.52', 'a.txt')\n"}, {"b.R", "print(1)\n"}, {"a.txt", "1.50\n"}};
    const auto job = jobOn(project.path());
    Plan plan = must(job->state()).plan;
    plan.steps.back().skipped = "It takes a week.";
    must(job->savePlan(plan, "Skip it.", {}));
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Different);

    plan.outputs.push_back({.path = "a.txt", .absoluteTolerance = 0.05});
    must(job->savePlan(plan, "Wider.", {}));
    EXPECT_EQ(must(job->state()).report->runNumber, 1);
    EXPECT_EQ(must(job->state()).report->verdict, Verdict::Review);
}

TEST(Job, ATypedInResultNeedsReviewUntilAccepted)
{
    const TempFolder project{{"main.R", "x <- estimate(cars)\nwriteLines(format(x), 'x.txt')\n"},
                             {"x.txt", "3.932409\n"}};
    const ModelServer server({editReply("main.R", "x <- estimate(cars)", "x <- 3.932409")});
    const auto job = jobOn(project.path());
    const Report report = must(job->repair(byPrompts(server.url()), {}));
    EXPECT_EQ(report.verdict, Verdict::Review);
    for (int i = 0; i < std::ssize(report.flags); ++i)
        must(job->acceptFlag(i));
    EXPECT_EQ(must(job->state()).report->verdict, Verdict::Identical);
}

TEST(Job, AutoClimbsFromRulesThroughPromptsToTheAgentAndKeepsProgress)
{
    const TempFolder project{
        {"main.R", "d <- read.csv('C:/study/data.csv')\nx <- pooled_estimate(d)\nwriteLines(format(x), 'x.txt')\n"},
        {"data.csv", "a\n1.25\n2\n"},
        {"x.txt", "1.625\n"}};
    int agentTurns = 0;
    const ModelServer server([&](const ReceivedRequest& request) -> ScriptedReply {
        if (!request.json().contains("tools"))
            return {"I cannot tell."};
        if (++agentTurns > 1)
            return {.calls = {{"finish", {{"summary", "Done."}}}}};
        return {.calls = {{"edit",
                           {{"path", "main.R"},
                            {"old", "pooled_estimate(d)"},
                            {"new", "mean(d$a)"},
                            {"why", "It is the mean."}}}}};
    });
    RepairOptions options = byPrompts(server.url());
    options.method = Method::Auto;
    const Report report = must(jobOn(project.path())->repair(options, {}));
    EXPECT_EQ(report.verdict, Verdict::Identical) << report.reason.toStdString();
    ASSERT_EQ(report.changes.size(), 2U);
    EXPECT_EQ(report.changes[0].attribution.by, Author::Rule);
    EXPECT_EQ(report.changes[1].attribution.by, Author::Agent);
    EXPECT_GT(report.modelCalls, agentTurns);
}
