#include "base/process.h"
#include "support/experiment_cases.h"

#include <QJsonDocument>
#include <QProcess>

namespace reprise::bench
{
namespace
{

using testing::ElementsAre;

struct Answer {
    int code = 0;
    QJsonObject json;
    QByteArray errors;
};

Answer benchCommand(const QStringList& arguments)
{
    Answer answer;
    const QStringList words{"-u",          "DISPLAY", "-u",    "QT_QPA_PLATFORM", "-u", "OPENROUTER_API_KEY",
                            programPath(), "bench",   "--json"};
    const ProcessResult result = must(runProcess(
        {"env", words + arguments}, {}, {.onErrorOutput = [&](const QByteArray& bytes) { answer.errors += bytes; }}));
    answer.code = result.exitCode;
    answer.json = QJsonDocument::fromJson(result.output).object();
    return answer;
}

QStringList trialLines(const Answer& answer)
{
    QStringList lines;
    for (const auto& value : answer.json["trials"].toArray()) {
        const QJsonObject trial = value.toObject();
        lines << QStringList{trial["case"].toString(), trial["method"].toString(), trial["outcome"].toString()}.join(
            u' ');
    }
    return lines;
}

/// All results but the time that they took.
QJsonArray timelessResults(const Answer& answer)
{
    QJsonArray rows;
    for (const char* key : {"rates", "paired", "trials"}) {
        for (const auto& value : answer.json[QLatin1String(key)].toArray()) {
            QJsonObject row = value.toObject();
            row.remove("seconds");
            row.remove("mean_seconds");
            rows.append(row);
        }
    }
    return rows;
}

bool eventually(const std::function<bool()>& holds)
{
    const QDeadlineTimer deadline(std::chrono::minutes(3));
    while (!holds() && !deadline.hasExpired())
        QThread::msleep(20);
    return holds();
}

TEST(BenchCommand, AKilledMatrixResumesWithNoTrialLostOrDoubled)
{
    const TempFolder root;
    for (const QByteArray name : {"first", "second", "third"})
        writeCase(root, "cases/" + name, FaultCategory::C, "# case-" + name + '\n' + doublingScript(lostStep));
    // Prompts get the second case wrong. The third case's requests hang, until the run is killed.
    std::atomic<bool> killed = false;
    std::atomic<int> hanging = 0;
    const ModelServer server([&](const ReceivedRequest& request) -> ScriptedReply {
        if (!killed && request.text().contains("case-third")) {
            ++hanging;
            return {.text = "Let me think about it.", .end = ScriptedReply::End::Hang};
        }
        const bool errs = request.text().contains("case-second") && !request.json().contains("tools");
        return restoring(request, errs ? "r <- d * 3" : rightStep);
    });
    const QStringList call{root.path("cases"),    "--out",      root.path("out"), "--method", "prompt,agent",
                           "--attempts",          "1",          "--parallel",     "2",        "--model",
                           "compatible/scripted", "--base-url", server.url()};
    QProcess first;
    first.start(programPath(), QStringList{"bench"} + call);
    ASSERT_TRUE(eventually([&] { return hanging == 2; }));
    const FileTree before = scanTree(root.path("out/trials"));
    first.kill();
    first.waitForFinished();
    killed = true;
    ASSERT_EQ(before.size(), 4U);
    EXPECT_EQ(benchCommand({root.path("out"), "--report"}).json["done"], 4);

    const Answer resumed = benchCommand(call);
    EXPECT_EQ(resumed.code, 0) << resumed.errors.constData();
    EXPECT_THAT(trialLines(resumed),
                ElementsAre("first prompt identical", "first agent identical", "second prompt different",
                            "second agent identical", "third prompt identical", "third agent identical"));
    for (const auto& [file, stamp] : before)
        EXPECT_EQ(stampOf(root.path("out/trials/" + file)), stamp);
    EXPECT_EQ(server.requests().size(), 6U + 2);
    EXPECT_EQ(resumed.json["tokens"], 6 * 120);
    EXPECT_EQ(resumed.json["paired"].toArray()[0].toObject()["points"], 33.3333);
    EXPECT_EQ(resumed.json["rates"].toArray()[0].toObject()["mean_attempts"], 1);
    EXPECT_THAT(listFiles(root.path("out/results")),
                ElementsAre(".reprise-receipt", "experiment.html", "own-agent-1.svg", "own-context-1.svg", "paired.csv",
                            "rates.csv", "trials.csv"));
    EXPECT_FALSE(stampOf(root.path("out/work")));

    EXPECT_EQ(timelessResults(benchCommand({root.path("out")})), timelessResults(resumed));
    EXPECT_EQ(server.requests().size(), 6U + 2);
}

TEST(BenchCommand, ShardsMergeIntoTheResultOfOneRun)
{
    const TempFolder root;
    for (const QString place : {"here", "there"}) {
        writeCase(root, place + "/path", FaultCategory::A, doublingScript(rightStep, "C:/study/data.csv"));
        writeCase(root, place + "/lost", FaultCategory::C, doublingScript(lostStep));
        writeCase(root, place + "/silent", FaultCategory::Silent, doublingScript("r <- d * 3"));
    }
    const Answer whole = benchCommand({root.path("here"), "--out", root.path("whole")});
    ASSERT_THAT(trialLines(whole), ElementsAre("lost rules failed", "path rules identical", "silent rules different"));

    // The batch script is a shell script too, so a task of the array can run without Slurm.
    const QString array = root.path("it's an array");
    const QString script = benchCommand({root.path("here"), "--out", array, "--slurm", "2"}).json["script"].toString();
    EXPECT_THAT(must(readFile(script)), Holds("#SBATCH --array=1-2\n"));
    EXPECT_TRUE(must(runProcess({"env", {"SLURM_ARRAY_TASK_ID=1", "sh", script}})).succeeded());
    EXPECT_FALSE(stampOf(array + "/results"));
    const Answer away = benchCommand({root.path("there"), "--out", root.path("away"), "--shard", "2/2"});
    EXPECT_EQ(away.code, 0);
    EXPECT_THAT(trialLines(away), ElementsAre("lost rules open", "path rules identical", "silent rules open"));

    const Answer merged = benchCommand({array, "--merge", root.path("away"), "--merge", root.path("away")});
    EXPECT_EQ(timelessResults(merged), timelessResults(whole));
    EXPECT_THAT(merged.errors, testing::AllOf(Holds("Took 1 result from"), Holds("Took 0 results")));
    must(removeTree(root.path("away")));
    EXPECT_EQ(
        must(must(Job::open(benchCommand({array, "--open", "2"}).json["job"].toString()))->state()).report->verdict,
        Verdict::Identical);

    benchCommand({root.path("here"), "--out", root.path("other"), "--repeats", "2", "--report"});
    EXPECT_THAT(benchCommand({array, "--merge", root.path("other")}).errors, Holds("Only shards of the same"));
}

TEST(BenchCommand, ExplainsWrongCalls)
{
    const TempFolder root;
    writeCase(root, "cases/lost", FaultCategory::C, doublingScript(lostStep));
    const QStringList fresh{root.path("cases"), "--out", root.path("out")};
    for (const auto& [arguments, cause] : std::vector<std::pair<QStringList, const char*>>{
             {{}, "needs a FOLDER"},
             {{"--out", root.path("absent")}, "holds no experiment"},
             {fresh + QStringList{"--method", "rules,magic"}, "cannot be \"magic\""},
             {fresh + QStringList{"--temperature", "9"}, "from 0 to 2"},
             {fresh + QStringList{"--method", "rules", "--context", "full"}, "uses a context level"},
             {fresh + QStringList{"--design", "paper"}, "There is no key for OpenRouter"},
             {{root.path("out"), "--repeats", "2"}, "belongs to a new one"},
             {{root.path("out"), "--open", "1"}, "has not been run"},
             {{root.path("out"), "--slurm", "12"}, "11 trials cannot fill 12 shards"}}) {
        const Answer answer = benchCommand(arguments);
        EXPECT_EQ(answer.code, 2);
        EXPECT_THAT(answer.errors, Holds(cause));
    }
    EXPECT_TRUE(must(Experiment::open(root.path("out"))).design().conditions.paperProtocol);
}

} // namespace
} // namespace reprise::bench
