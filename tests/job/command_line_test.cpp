#include "jobs.h"
#include "support/invoking.h"
#include "support/model_server.h"

#include <csignal>

using namespace reprise;
using testing::AllOf;

namespace
{

void expectSetUpProblem(const Outcome& outcome, const char* cause, const char* nextStep)
{
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.errors, AllOf(Holds(cause), Holds(nextStep)));
}

} // namespace

TEST(CommandLine, RepairsWritesResultsAndApplies)
{
    const TempFolder project(wrongPathProject());
    const TempFolder references{{"t.csv", "x\n3\n"}};
    const TempFolder out;
    EXPECT_EQ(invoke({"run", project.path(), "--quiet"}).code, 3);

    const Outcome repaired =
        invoke({"repair", project.path(), "--reference", references.path(), "--out", out.path(), "--json"});
    EXPECT_EQ(repaired.code, 0);
    EXPECT_EQ(repaired.json["format"], 1);
    EXPECT_EQ(repaired.json["verdict"], "identical");
    EXPECT_EQ(repaired.json["model_calls"], 0);
    EXPECT_EQ(repaired.json["changes"][0]["by"], "rule");
    EXPECT_EQ(repaired.json["outputs"][0]["path"], "tables/t.csv");
    EXPECT_EQ(QJsonDocument::fromJson(out.read("report.json")).object(), repaired.json);
    EXPECT_THAT(out.read("report.html"), Holds("tables/t.csv"));
    EXPECT_THAT(out.read("repair.patch"), Holds("-d <- read.csv('C:/study/data.csv')"));

    const QString job = repaired.json["job"].toString();
    EXPECT_EQ(invoke({"review", job, "--diff", "--json"}).json["commits"].toArray().size(), 2);
    EXPECT_EQ(invoke({"apply", job}).code, 0);
    EXPECT_EQ(project.read("main.R"), out.read("project/main.R"));
    EXPECT_EQ(invoke({"run", project.path()}).code, 4);
}

TEST(CommandLine, WritesATraceWithoutData)
{
    const TempFolder project(wrongPathProject());
    project.write("data.csv", "x\n73914.25\n");
    project.write("main.R", project.read("main.R") + "print(d)\n");
    const TempFolder references{{"t.csv", "x\n147828.5\n"}};
    const TempFolder folder;
    const Outcome outcome =
        invoke({"repair", project.path(), "--reference", references.path()}, {"REPRISE_TRACE=" + folder.path("trace")});
    EXPECT_EQ(outcome.code, 0);
    const bool onHost = platformHasBubblewrap();
    for (const char* part :
         {"reprise.base: started", onHost ? "reprise.sandbox: bubblewrap offline" : "reprise.sandbox: podman",
          onHost ? "reprise.environment: host R" : "reprise.environment: image:", "reprise.run: step-ended main.R",
          "by rule in main.R", "tables/t.csv identical", "reprise.job: stage"})
        EXPECT_THAT(folder.read("trace"), Holds(part));
    for (const char* secret : {"73914.25", "147828.5", "read.csv"})
        EXPECT_THAT(folder.read("trace"), testing::Not(Holds(secret)));
    EXPECT_THAT(outcome.errors, testing::Not(Holds("reprise.base")));
}

TEST(CommandLine, RepairsTheExampleWithNoDisplay)
{
    const Outcome outcome = invoke({"--example"});
    EXPECT_EQ(outcome.code, 0) << outcome.errors.toStdString();
    EXPECT_THAT(outcome.errors, Holds("by rule"));
}

TEST(CommandLine, ExplainsWrongCalls)
{
    const TempFolder noScript{{"data.csv", "x"}};
    const TempFolder mine{{"project/main.R", "1\n"}};
    expectSetUpProblem(invoke({"run", noScript.path("absent")}), "absent", "Give the folder");
    expectSetUpProblem(invoke({"run", noScript.path()}), "no R script", "folder");
    expectSetUpProblem(invoke({"repair", mine.path(), "--method", "magic"}), "magic", "rules");
    expectSetUpProblem(invoke({"run", mine.path(), "--timeout", "soon"}), "soon", "whole number");
    expectSetUpProblem(invoke({"run", mine.path(), "--reference", mine.path("absent")}), "no reference folder",
                       "published");
    expectSetUpProblem(invoke({"run", mine.path("project"), "--out", mine.path()}), "would replace", "new folder");
    expectSetUpProblem(invoke({"apply", "../nothing"}), "no job", "reprise jobs");
    EXPECT_THAT(invoke({"run", "--json", "--wrong"}).json["error"].toString(), Holds("wrong"));
    EXPECT_EQ(mine.read("project/main.R"), "1\n");
}

TEST(CommandLine, NeverRunsWithoutAContainerOrR)
{
    const TempFolder marker;
    const TempFolder project{{"main.R", "file.create('" + marker.path("ran").toUtf8() + "')\n"}};
    const TempFolder programs;
    const QStringList onlyThose{"PATH=" + programs.path()};
    if (!platformHasBubblewrap()) {
        expectSetUpProblem(invoke({"run", project.path()}, onlyThose), "podman or Docker", "apt install");
        EXPECT_TRUE(listFiles(marker.path()).isEmpty());
        return;
    }
    ASSERT_TRUE(QFile::link(QStandardPaths::findExecutable("bwrap"), programs.path("bwrap")));
    expectSetUpProblem(invoke({"run", project.path()}, onlyThose), "R is not installed", "--env auto");

    for (const char* program : {"R", "Rscript"})
        ASSERT_TRUE(QFile::link(QStandardPaths::findExecutable(program), programs.path(program)));
    must(removeTree(programs.path("bwrap")));
    expectSetUpProblem(invoke({"run", project.path()}, onlyThose), "Bubblewrap", "apt install");
    programs.write("bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n");
    QFile::setPermissions(programs.path("bwrap"), QFile::ReadOwner | QFile::ExeOwner);
    expectSetUpProblem(invoke({"run", project.path()}, onlyThose), "No permissions", "user namespaces");
    EXPECT_TRUE(listFiles(marker.path()).isEmpty());
}

TEST(CommandLine, AnUnreachableModelLeavesAJobThatCanGoOn)
{
    const TempFolder project{{"main.R", "x <- absent\n"}};
    const QString closed = ModelServer().url();
    const Outcome first = invoke(
        {"repair", project.path(), "--method", "prompt", "--model", "openai/scripted", "--base-url", closed, "--json"});
    expectSetUpProblem(first, "127.0.0.1", "--job");

    const ModelServer server({editReply("main.R", "x <- absent", "x <- nrow(cars)")});
    const Outcome second = invoke({"repair", "--job", first.json["job"].toString(), "--method", "prompt", "--model",
                                   "openai/scripted", "--base-url", server.url(), "--json"});
    EXPECT_EQ(second.json["verdict"], "review") << second.errors.toStdString();
    EXPECT_EQ(second.json["flags"].toArray().last()["kind"], "unconfirmed-edit");
}

TEST(CommandLine, ADamagedJobIsListedAndCanBeRemoved)
{
    const TempFolder jobs{{"broken/job.json", "{"}};
    const QStringList there{"REPRISE_JOBS=" + jobs.path()};
    const Outcome listed = invoke({"jobs", "--json"}, there);
    EXPECT_THAT(listed.json["jobs"][0]["damage"].toString(), Holds("job.json"));
    EXPECT_TRUE(invoke({"jobs", "--remove", "broken", "--json"}, there).json["jobs"].toArray().isEmpty());
    EXPECT_TRUE(listFiles(jobs.path()).isEmpty());
}

TEST(CommandLine, AFullDiskIsExplained)
{
    const TempFolder project{{"main.R", "x <- read.csv('data.csv')\n"}, {"data.csv", QByteArray(2 * MiB, 'x')}};
    const TempFolder small;
    const QStringList onSmallDisk{"XDG_DATA_HOME=" + small.path(),
                                  "bwrap",
                                  "--dev-bind",
                                  "/",
                                  "/",
                                  "--size",
                                  QString::number(MiB),
                                  "--tmpfs",
                                  small.path()};
    expectSetUpProblem(invoke({"run", project.path()}, onSmallDisk), "the disk is full", "Free some space");
}

TEST(CommandLine, KillingTheAppLeavesNoProcess)
{
    for (const int signal : {SIGKILL, SIGINT}) {
        const QString marker = QUuid::createUuid().toString(QUuid::Id128);
        const TempFolder project{{marker + ".R", "system('setsid sh -c \"sleep 100; : " + marker.toUtf8() +
                                                     "\"', wait = FALSE)\ncat('waiting\\n')\nSys.sleep(100)\n"}};
        QProcess app;
        app.setReadChannel(QProcess::StandardError);
        app.start(programPath(), {"run", project.path(), "--json"});
        for (QByteArray said; !said.contains("waiting"); said += app.readAll())
            ASSERT_TRUE(app.waitForReadyRead(60'000));
        EXPECT_GE(processesMentioning(marker), 2);
        // Twice, as `timeout` does.
        for (int sent = 0; sent < 2; ++sent) {
            kill(static_cast<pid_t>(app.processId()), signal);
            QThread::msleep(1);
        }
        ASSERT_TRUE(app.waitForFinished(60'000));
        for (const QDeadlineTimer deadline(20'000); processesMentioning(marker) > 0 && !deadline.hasExpired();)
            QThread::msleep(20);
        EXPECT_EQ(processesMentioning(marker), 0);
        if (signal == SIGINT) {
            EXPECT_EQ(QJsonDocument::fromJson(app.readAllStandardOutput())["cause"], "cancelled");
        }
    }
}
