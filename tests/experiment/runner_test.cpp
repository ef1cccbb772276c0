#include "base/file_lock.h"
#include "bench/experiment/job_archive.h"
#include "project/archives.h"
#include "support/experiment_cases.h"
#include "support/file_server.h"

namespace reprise::bench
{
namespace
{

using testing::AllOf;

class ExperimentRun : public testing::Test
{
protected:
    void addLostCases(int count) const
    {
        for (int i = 1; i <= count; ++i)
            writeCase(root, QString("cases/lost-%1").arg(i), FaultCategory::C, doublingScript(lostStep));
    }

    Experiment setUp(const Matrix& matrix = {}) const
    {
        return must(setUpExperiment({root.path("out"), {{root.path("cases")}}, matrix}, {}));
    }

    Experiment setUp(const ModelServer& server) const
    {
        return setUp({.models = {"compatible/scripted"}, .baseUrl = server.url()});
    }

    static QString outcomesOf(const Experiment& experiment)
    {
        const TrialResults results = must(experiment.results());
        QStringList outcomes;
        for (const Trial& trial : experiment.design().trials())
            outcomes << resultIn(results, trial).outcome();
        return outcomes.join(u' ');
    }

    /// Stands in for Reprise as the trials' program, after `prelude` has seen the request.
    RunOptions through(const QByteArray& prelude) const
    {
        root.write("wrapper", "#!/bin/sh\nrequest=$(cat)\n" + prelude + "\nprintf %s \"$request\" | '" +
                                  programPath().toUtf8() + "' \"$@\"\n");
        QFile::setPermissions(root.path("wrapper"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        RunOptions options = quickRun();
        options.program = root.path("wrapper");
        return options;
    }

    TempFolder root;
};

TEST_F(ExperimentRun, PackagesShareTheirDataAndTheirJobsOpenOnDemand)
{
    const QByteArray codebook(100'000, 'x');
    for (const QString name : {"cases/a", "source"}) {
        root.write(name + "/main.R", doublingScript(rightStep, "C:/study/data.csv"));
        root.write(name + "/data.csv", "x\n1.5\n");
        root.write(name + "/codebook.txt", codebook);
        root.write(name + "/out.csv", name == "source" ? "x\n4\n" : "x\n3\n");
    }
    must(packZip(root.path("source"), "b", root.path("cases/b.zip"), {}));
    root.write("cases/c.zip", "not a zip");
    root.write("cases/d/analysis.do", "regress y x");
    const size_t jobsBefore = listJobs().size();
    const Experiment experiment = setUp();
    EXPECT_EQ(must(runExperiment(experiment, quickRun(2), {})).obstacle, "");
    EXPECT_EQ(outcomesOf(experiment), "identical different refused refused");
    EXPECT_THAT(must(experiment.results())[4].reason, Holds("no R script"));
    EXPECT_EQ(listFiles(experiment.sharedFiles()).size(), 1);
    EXPECT_FALSE(stampOf(root.path("out/work")));
    EXPECT_EQ(listJobs().size(), jobsBefore);

    const auto job = must(Job::open(must(restoreJob(experiment, 1, {}))));
    EXPECT_EQ(listJobs().size(), jobsBefore + 1);
    EXPECT_EQ(must(job->state()).commits.size(), 1U);
    EXPECT_EQ(must(readFile(must(job->state()).inputFolder + "/codebook.txt")), codebook);
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Identical);
    EXPECT_EQ(must(restoreJob(experiment, 1, {})), job->id());
    EXPECT_THAT(errorOf(restoreJob(experiment, 4, {})), Holds("left no job"));
    root.write("out/jobs/shared/" + listFiles(experiment.sharedFiles())[0], "changed");
    EXPECT_THAT(errorOf(restoreJob(experiment, 2, {})), Holds("missing or damaged"));
}

TEST_F(ExperimentRun, ACrashCostsOnlyItsTrial)
{
    writeCase(root, "cases/doomed", FaultCategory::A, doublingScript(rightStep));
    writeCase(root, "cases/unlucky", FaultCategory::A, doublingScript(rightStep));
    const Experiment experiment = setUp({{ArmMethod::None}});
    const RunOptions crashing = through("case $request in *doomed*) kill -KILL $$;; esac\n"
                                        "mkdir \"$0.once\" 2>/dev/null && kill -KILL $$");
    EXPECT_TRUE(must(runExperiment(experiment, crashing, {})).progress.isComplete());
    EXPECT_EQ(outcomesOf(experiment), "crashed identical");

    RunOptions again = quickRun();
    must(runExperiment(experiment, again, {}));
    EXPECT_EQ(outcomesOf(experiment), "crashed identical");
    again.retryCrashed = true;
    must(runExperiment(experiment, again, {}));
    EXPECT_EQ(outcomesOf(experiment), "identical identical");
    const auto job = must(Job::open(must(restoreJob(experiment, 1, {}))));
    must(job->saveFile("main.R", "# edited\n"));
    EXPECT_FALSE(job->apply()) << "a benchmark's case must stay as it is";
}

TEST_F(ExperimentRun, AnOutageIsNoFailedRepairAndARefusalIs)
{
    addLostCases(4);
    std::atomic<bool> down = true;
    std::atomic<int> served = 0;
    const ModelServer server([&](const ReceivedRequest& request) -> ScriptedReply {
        if (down)
            return {.body = R"({"error": {"message": "overloaded"}})", .status = 503};
        return served++ == 0 ? ScriptedReply{.text = "No.", .end = ScriptedReply::End::Refusal}
                             : restoring(request, rightStep);
    });
    const Experiment experiment = setUp(server);
    const RunEnd paused = must(runExperiment(experiment, quickRun(), {}));
    EXPECT_THAT(paused.obstacle, AllOf(Holds("4 trials are open"), Holds("overloaded")));
    EXPECT_EQ(paused.progress.done, 0);
    EXPECT_EQ(server.requests().size(), 3U) << "the arm rests after three outages";

    down = false;
    EXPECT_EQ(must(runExperiment(experiment, quickRun(), {})).obstacle, "");
    EXPECT_EQ(outcomesOf(experiment), "identical identical identical failed") << "the untried one goes first";
}

TEST_F(ExperimentRun, AnAgentThatIsKeptWaitingHasNotFailed)
{
    addLostCases(1);
    const ModelServer server(
        std::vector<ScriptedReply>{{.text = "Let me think about it.", .end = ScriptedReply::End::Hang}});
    const Matrix matrix{{ArmMethod::Agent}, {"compatible/scripted@" + server.url()}};
    const auto experiment =
        must(setUpExperiment({root.path("out"), {{root.path("cases")}}, matrix, {.agentSeconds = 3}}, {}));
    EXPECT_THAT(must(runExperiment(experiment, quickRun(), {})).obstacle, Holds("no reply"));
    EXPECT_EQ(outcomesOf(experiment), "open");
}

TEST_F(ExperimentRun, TheBudgetPausesAndHoldsUntilItIsRaised)
{
    addLostCases(3);
    const ModelServer server([](const ReceivedRequest& request) { return restoring(request, rightStep); });
    const Experiment experiment = setUp(server);
    RunOptions options = quickRun();
    options.tokenBudget = 200;
    const RunEnd paused = must(runExperiment(experiment, options, {}));
    EXPECT_THAT(paused.obstacle, Holds("budget of 200 tokens"));
    EXPECT_EQ(paused.progress.tokens, 240);
    EXPECT_EQ(outcomesOf(experiment), "identical open open");

    EXPECT_THAT(must(runExperiment(experiment, quickRun(), {})).obstacle, Holds("budget"));
    EXPECT_EQ(server.requests().size(), 2U);
    options.tokenBudget = 0;
    EXPECT_EQ(must(runExperiment(experiment, options, {})).progress.tokens, 480);
    EXPECT_EQ(outcomesOf(experiment), "identical identical identical");
}

TEST_F(ExperimentRun, ARemoteModelNeedsConsentOnce)
{
    addLostCases(2);
    const ModelServer server([](const ReceivedRequest& request) { return restoring(request, rightStep); });
    // A name like this is relayed to another machine, so it counts as remote even on the loopback interface.
    const Experiment experiment = setUp({.models = {"compatible/scripted:cloud"}, .baseUrl = server.url()});
    EXPECT_THAT(errorOf(runExperiment(experiment, quickRun(), {})), Holds("Nothing was sent"));
    EXPECT_TRUE(server.requests().empty());

    QStringList questions;
    const Task agreeing{.onQuestion = [&](const Question& question) {
        questions << question.text;
        return "yes";
    }};
    must(runExperiment(experiment, quickRun(2), agreeing));
    EXPECT_THAT(questions, testing::ElementsAre(AllOf(Holds("scripted:cloud"), Holds("2 trials"))));
    EXPECT_EQ(outcomesOf(experiment), "identical identical");
}

TEST_F(ExperimentRun, ADeclinedDownloadLeavesItsTrialsOpen)
{
    for (const QString name : {"cases/a", "cases/b"})
        writeCase(root, name, FaultCategory::A, doublingScript("library(zebrafinchstats)"));
    FileServer repository;
    repository.serve("/src/contrib/PACKAGES", {"Package: zebrafinchstats\nVersion: 1.0\n"});
    repository.serve("/src/contrib/zebrafinchstats_1.0.tar.gz", {"x"});
    const Experiment experiment = setUp({{ArmMethod::None}});
    int questions = 0;
    const Task declining{.onQuestion = [&](const Question&) {
        ++questions;
        return std::nullopt;
    }};
    const RunOptions options = through("export REPRISE_CRAN=" + repository.url().toUtf8());
    EXPECT_THAT(must(runExperiment(experiment, options, declining)).obstacle, Holds("zebrafinchstats"));
    EXPECT_EQ(questions, 1);
    EXPECT_EQ(outcomesOf(experiment), "open open");
}

TEST_F(ExperimentRun, LeavesAClaimedTrialAndAChangedCaseAlone)
{
    addLostCases(2);
    const Experiment experiment = setUp();
    const auto claim = must(FileLock::take(experiment.folder() + "/claims.lock", 1));
    root.write("cases/lost-2/project/main.R", doublingScript(rightStep));
    EXPECT_THAT(must(runExperiment(experiment, quickRun(), {})).obstacle, Holds("lost-2 have changed"));
    EXPECT_EQ(outcomesOf(experiment), "open open");
}

} // namespace
} // namespace reprise::bench
