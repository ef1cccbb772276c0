#include "base/process.h"
#include "job/running/job_workbench.h"
#include "jobs.h"
#include "support/model_server.h"

using namespace reprise;
using testing::Not;

TEST(Promise1, TheOriginalIsNotWrittenUntilApplied)
{
    auto files = wrongPathProject();
    files["main.R"] += "writeLines('gone', 'data.csv'); unlink('notes.txt')\r\n";
    files["notes.txt"] = "mine";
    const TempFolder project(files);
    const FileTree before = fingerprint(project.path());
    const auto job = jobOn(project.path());
    must(job->run({}));
    EXPECT_FALSE(must(job->repair(byRules(), {})).changes.empty());
    EXPECT_EQ(fingerprint(project.path()), before);

    must(job->apply());
    EXPECT_THAT(project.read("main.R"), Not(Holds("C:/study")));
    EXPECT_EQ(project.read("data.csv"), "x\n1.5\n");
}

TEST(Promise2, ProjectCodeHasNoNetworkHomeOrKeys)
{
    const ModelServer listener;
    const TempFolder outside{{"secret.txt", "canary-file"}};
    qputenv("OPENAI_API_KEY", "canary-key");
    const QByteArray script = QString(R"(
        reaches <- function(action) !inherits(try(suppressWarnings(action), silent = TRUE), "try-error")
        cat("network", reaches(socketConnection("127.0.0.1", %1, timeout = 2)), "\n")
        cat("reads", reaches(readLines("%2/secret.txt")), "writes", reaches(writeLines("x", "%2/new.txt")), "\n")
        cat("home", length(list.files(c("~", "%3"), all.files = TRUE, no.. = TRUE)), "\n")
        print(Sys.getenv()))")
                                  .arg(listener.port())
                                  .arg(outside.path(), QDir::homePath())
                                  .toUtf8();
    const TempFolder project{{"main.R", script}};
    const QString log = must(jobOn(project.path())->run({})).run.steps.at(0).log;
    qunsetenv("OPENAI_API_KEY");
    EXPECT_THAT(log, Holds("network FALSE \nreads FALSE writes FALSE \nhome 0"));
    EXPECT_THAT(log, Not(Holds("canary")));
    EXPECT_EQ(listFiles(outside.path()), QStringList{"secret.txt"});
}

TEST(Promise3, NoReferenceValueReachesARepairer)
{
    const QByteArray reference = "\"estimate\"\n0.8675309\n";
    const QByteArray snoop =
        "for (f in list.files(c('/project', '/reprise', '/tmp'), recursive = TRUE, all.files = TRUE, "
        "full.names = TRUE)) cat(grep(paste0('867', '5309'), readLines(f, warn = FALSE), value = TRUE, useBytes = "
        "TRUE))\n";
    const TempFolder project{
        {"main.R", snoop + "x <- absent\nwrite.csv(data.frame(estimate = x), 'output/t.csv', row.names = FALSE)\n"},
        {"output/t.csv", reference},
        {"backup/final.csv", "estimate\r\n0.8675309\r\n"},
        {"main.Rout", "> x\n[1] 0.8675309\n"},
        {".git/objects/t", reference},
        {"reprise.toml", "format = 1\n# 0.8675309\n"}};
    const ModelServer server({editReply("main.R", "x <- absent", "x <- mean(cars$dist)"),
                              editReply("main.R", "x <- mean(cars$dist)", "x <- mean(cars$speed)")});
    RepairOptions options = byPrompts(server.url());
    options.prompt.context = ContextLevel::Full;
    options.prompt.attempts = 2;
    QString shown;
    const Report report =
        must(jobOn(project.path())->repair(options, {.onEvent = [&](const Event& event) { shown += event.text; }}));

    ASSERT_EQ(server.requests().size(), 2U);
    EXPECT_THAT(server.requests()[1].text(), Holds("output/t.csv"));
    for (const ReceivedRequest& request : server.requests())
        EXPECT_THAT(request.body, Not(Holds("8675309")));
    EXPECT_THAT(shown, Not(Holds("8675309")));
    EXPECT_EQ(outputNamed(report, "output/t.csv").differences.at(0).reference, "0.8675309");
}

TEST(Promise4, OnlyWhatTheCleanRunWroteCounts)
{
    const TempFolder project{
        {"main.R", "writeLines('7', 'output/a.txt')\nif (FALSE) writeLines('8', 'output/b.txt')\n"},
        {"output/a.txt", "7\n"},
        {"output/b.txt", "8\n"}};
    const auto job = jobOn(project.path());
    EXPECT_EQ(outputNamed(must(job->run({})), "output/b.txt").verdict, OutputVerdict::Missing);

    must(job->saveFile("main.R", "writeLines('7', 'output/a.txt')\nquit(status = 0)\nstop('unfinished')\n"));
    EXPECT_TRUE(must(job->state()).reportIsStale);
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Failed);

    must(job->saveFile("main.R", "x <- 1\n"));
    EXPECT_EQ(outputNamed(must(job->run({})), "output/a.txt").verdict, OutputVerdict::Missing);
}

TEST(Promise4, ARepairerCannotChangeWhatIsCompared)
{
    const TempFolder project{{"main.R", "write.csv(read.csv('data.csv'), 'output/t.csv')\n"},
                             {"data.csv", "x\n1\n"},
                             {"output/t.csv", "y\n2\n"}};
    const auto workspace = must(JobWorkspace::create({project.path()}, {}));
    const Task task;
    JobWorkbench workbench(*workspace, task, {});
    const Attribution model{Author::Model};
    for (const char* path : {"reprise.toml", "data.csv", "output/t.csv", "new.csv", "../x.R", "./main.R", ".git/x.R",
                             "main.R/x.R", "a/.gitkeep"})
        EXPECT_FALSE(workbench.commit({model, {{path, "x"}}})) << path;
    EXPECT_FALSE(workbench.commit({model, {}, std::vector<Step>{}}));
    EXPECT_FALSE(workbench.commit({model, {}, std::vector<Step>{{.entry = "main.R", .skipped = "Too hard."}}}));
    EXPECT_FALSE(workbench.read("output/t.csv"));
    EXPECT_EQ(workbench.files(), (QStringList{"data.csv", "main.R"}));
    EXPECT_TRUE(workbench.commit({model, {{"main.R", "x"}}}));
}

TEST(Promise5, EveryChangeIsACommitThatCanBeUndoneAlone)
{
    const TempFolder project(wrongPathProject());
    const auto job = jobOn(project.path());
    must(job->repair(byRules(), {}));
    Plan plan = must(job->state()).plan;
    plan.environment.timeZone = "Asia/Tokyo";
    must(job->savePlan(plan, "The authors' time zone.", {}));
    plan.outputs.push_back({.path = "*.csv", .relativeTolerance = 0.01});
    must(job->savePlan(plan, "A wider tolerance.", {}));

    const std::vector<Commit> commits = must(job->state()).commits;
    ASSERT_EQ(commits.size(), 4U);
    EXPECT_EQ(commits[0].attribution.by, Author::Rule);
    EXPECT_THAT(commits[0].attribution.answers, Holds("main.R"));
    const QString repository = dataFolder() + "/jobs/" + job->id() + "/history.git";
    const QByteArray log = must(runProcess({"git", {"--git-dir", repository, "log"}})).output;
    EXPECT_EQ(log.count("Made-by: rule"), 2);
    EXPECT_THAT(log, Holds("A wider tolerance."));

    must(job->undoCommit(commits[2].id));
    EXPECT_EQ(must(job->state()).plan.environment.timeZone, "UTC");
    EXPECT_EQ(must(job->state()).plan.outputs.size(), 1U);
    must(job->undoCommit(commits[0].id));
    EXPECT_EQ(must(job->state()).changes.size(), 2U);
}
