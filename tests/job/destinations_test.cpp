#include "jobs.h"
#include "support/invoking.h"

namespace reprise
{
namespace
{

class Destinations : public testing::Test
{
protected:
    Outcome call(const QStringList& words) const { return invoke(words, {"REPRISE_JOBS=" + jobs.path()}); }

    /// The call is refused, and it leaves the user's folder as it was and makes no job.
    void expectRefused(const QStringList& words, const char* cause) const
    {
        SCOPED_TRACE(words.join(u' ').toStdString());
        const FileTree before = fingerprint(mine.path());
        const auto jobsBefore = stampOf(jobs.path());
        const Outcome outcome = call(words);
        EXPECT_EQ(outcome.code, 2);
        EXPECT_THAT(outcome.errors, Holds(cause));
        EXPECT_EQ(fingerprint(mine.path()), before);
        EXPECT_EQ(stampOf(jobs.path()), jobsBefore);
    }

    const TempFolder jobs;
    const TempFolder mine{{"study/main.R", "writeLines('<p>1</p>', 'report.html')\n"},
                          {"study/report.html", "<p>1</p>\n"},
                          {"edited/main.R", "2\n"},
                          {"edited/report.html", "<p>2</p>\n"},
                          {"study.zip", "the only copy"},
                          {"fix.patch", "diff --git a/mine b/mine\n"},
                          {"chat/reply.txt", "to a referee"},
                          {"tables/rates.csv", "x\n"},
                          {"clinic/trials/00001.json", "{}"}};
    const QString study = mine.path("study");
    const QString out = mine.path("out");
};

TEST_F(Destinations, NoVerbStartsWorkThatWouldReplaceAFileOfTheUsers)
{
    for (const QStringList& words : {QStringList{"run", study},
                                     {"repair", study},
                                     {"versions", study},
                                     {"audit", study, mine.path("edited"), "--verify"},
                                     {"compare", study, mine.path("edited")}})
        expectRefused(words + QStringList{"--out", study}, "report.html was not written there");
    expectRefused({"repair", study, "--model", "manual", "--exchange", mine.path("chat")}, "reply.txt");
    expectRefused({"inject", study, "--category", "A", "--out", mine.path("tables")}, "already exists");
    expectRefused({"exercise", "export", study, "--out", mine.path("tables")}, "already exists");
    expectRefused({"exercise", "practise", study, "--category", "A", "--out", mine.path("tables")}, "already exists");
    expectRefused({"bench", study, "--out", out, "--export", mine.path("tables")}, "rates.csv was not written");
    expectRefused({"bench", study, "--out", mine.path("clinic")}, "neither an empty folder");
}

TEST_F(Destinations, NorDoesOneOnAStoredJob)
{
    const QString job = call({"run", study, "--json"}).json["job"].toString();
    expectRefused({"run", "--job", job, "--out", study}, "report.html was not written there");
    expectRefused({"review", job, "--out", study}, "report.html was not written there");
    expectRefused({"export", job, "--out", mine.path("study.zip"), "--yes"}, "study.zip was not written there");
    expectRefused({"apply", job, "--patch", mine.path("fix.patch")}, "fix.patch was not written there");
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(call({"export", job, "--out", mine.path("new.zip")}).code, 0);
}

TEST_F(Destinations, EarlierResultsAreReplacedOnlyWhileUntouched)
{
    for (int time = 0; time < 2; ++time)
        ASSERT_EQ(call({"run", study, "--out", out}).code, 0);
    expectRefused({"run", out + "/project", "--out", out}, "itself being checked");
    expectRefused({"run", study, "--reference", out + "/outputs", "--out", out}, "itself being checked");
    mine.write("out/outputs/notes.txt", "mine");
    expectRefused({"run", study, "--out", out}, "notes.txt was not written there");
    must(moveFile(out + "/outputs/notes.txt", out + "/notes.txt"));
    EXPECT_EQ(call({"compare", study, study, "--out", out}).code, 0);
    EXPECT_EQ(call({"run", study, "--out", out}).code, 0);
    mine.write("out/project/main.R", "my edit\n");
    expectRefused({"run", study, "--out", out}, "main.R was changed");
}

TEST_F(Destinations, AnExperimentWritesBesideResultsThatTheUserEdited)
{
    ASSERT_EQ(call({"bench", study, "--method", "none", "--out", out, "--report"}).code, 0);
    mine.write("out/results/rates.csv", "with my notes\n");
    EXPECT_THAT(call({"bench", out, "--report"}).output, Holds("results-2"));
    EXPECT_EQ(mine.read("out/results/rates.csv"), "with my notes\n");
    EXPECT_THAT(mine.read("out/results-2/rates.csv"), Holds("origin"));

    ASSERT_EQ(call({"bench", out, "--slurm", "1"}).code, 0);
    mine.write("out/slurm.sh", "#SBATCH --partition=mine\n");
    expectRefused({"bench", out, "--slurm", "1"}, "slurm.sh was changed");
}

TEST_F(Destinations, AnExchangeByHandLeavesItsFolderAsItWas)
{
    mine.write("study/main.R", "writeLines(text, 'report.html')\n");
    mine.write("byhand/notes.txt", "mine");
    const std::jthread person([&](const std::stop_token& stop) {
        while (!stampOf(mine.path("byhand/prompt.txt")) && pauseFor(std::chrono::milliseconds(20), stop)) {
        }
        mine.write("byhand/reply.txt", "```r\ntext <- toupper('a')\nwriteLines(text, 'report.html')\n```\n");
    });
    const Outcome outcome = call({"repair", study, "--method", "prompt", "--model", "manual", "--attempts", "1",
                                  "--exchange", mine.path("byhand"), "--json"});
    EXPECT_EQ(outcome.json["model_calls"], 1) << outcome.errors.toStdString();
    EXPECT_EQ(listFiles(mine.path("byhand")), QStringList{"notes.txt"});
}

TEST_F(Destinations, ASavedReportDoesNotReplaceAFileOfTheUsers)
{
    const auto job = jobOn(study);
    must(job->run({}));
    EXPECT_THAT(errorOf(job->writeReport(study + "/report.html")), Holds("not written there"));
    EXPECT_THAT(errorOf(job->writeResults(study)), Holds("not written there"));
    EXPECT_EQ(mine.read("study/report.html"), "<p>1</p>\n");
}

} // namespace
} // namespace reprise
