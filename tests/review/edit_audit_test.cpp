#include "job/review/edit_audit.h"
#include "reviewing.h"

using namespace reprise;

namespace
{

/// A study in a subfolder of its repository, whose data git ignores.
class EditsElsewhere : public testing::Test
{
protected:
    void SetUp() override { commitAll(repository, "First"); }

    void edit(const char* old, const char* fresh) const
    {
        repository.write("study/a.R", repository.read("study/a.R").replace(old, fresh));
    }
    Audit audited(const QString& word, const JobOptions& given = {}) const
    {
        JobOptions options = given;
        options.project = repository.path("study");
        return must(auditEdits(options, must(editSourceNamed(options.project, word)), {}));
    }
    static QString kindsIn(const Audit& audit)
    {
        QStringList kinds;
        for (const Flag& flag : audit.found.flags)
            kinds << flag.kind;
        return kinds.join(u' ');
    }
    static Verdict verdictOn(const Audit& audit) { return must(must(Job::createAudit(audit, {}))->run({})).verdict; }

    const QByteArray script = "d <- read.csv('C:/x/data.csv')\n\nm <- mean(d$x)\n\nwriteLines(format(m), 'm.txt')\n";
    TempFolder repository{{"study/a.R", script},
                          {"study/data.csv", "x\n9000.5\n634\n"},
                          {"study/m.txt", "4817.25\n"},
                          {".gitignore", "data.csv\n"}};
};

TEST_F(EditsElsewhere, GiveTheSameFlagsFromEverySource)
{
    const char* expected = "estimator-changed literal-for-computed typed-result";
    edit("C:/x/", "");
    edit("mean(d$x)", "4817.25");
    EXPECT_EQ(kindsIn(audited({})), expected);
    const TempFolder out{{"git.patch", gitIn(repository.path(), {"diff"})},
                         {"plain.patch", gitIn(repository.path("study"), {"diff", "--relative", "--no-prefix"})}};
    out.write("windows.patch", "\xef\xbb\xbf" + out.read("git.patch").replace("\n", "\r\n"));
    commitAll(repository, "Make it match");
    for (const char* range : {"HEAD~1..HEAD", "HEAD~1..", "HEAD~1...main", "main"})
        EXPECT_EQ(kindsIn(audited(range)), expected) << range;
    EXPECT_TRUE(audited({}).found.changes.empty());

    repository.write("study/a.R", script);
    for (const char* patch : {"git.patch", "plain.patch", "windows.patch"})
        EXPECT_EQ(kindsIn(audited(out.path(patch))), expected) << patch;
    EXPECT_EQ(repository.read("study/a.R"), script);
    EXPECT_EQ(verdictOn(audited(out.path("git.patch"))), Verdict::Review);
}

TEST_F(EditsElsewhere, KeepTheirAuthorsAndReasons)
{
    edit("C:/x/", "");
    commitAll(repository, "Mend the path");
    edit("format(m)", "format(m, nsmall = 2)");
    commitAll(repository, "Keep two decimals");
    const auto job = must(Job::createAudit(audited("HEAD~2..HEAD"), {}));
    const std::vector<ReviewedHunk> hunks = must(job->review()).files.at(0).hunks;
    ASSERT_EQ(hunks.size(), 2);
    EXPECT_EQ(hunks[0].commits.at(0).attribution.why, "Mend the path");
    EXPECT_EQ(hunks[1].commits.at(0).attribution.name, "Coding agent");
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Identical);
}

TEST_F(EditsElsewhere, AreJudgedByTheOriginalsReferencesAndTolerances)
{
    repository.write("study/published/m.txt", "4817.25\n");
    commitAll(repository, "Add the published output");
    edit("C:/x/", "");
    edit("mean(", "max(");
    repository.write("study/m.txt", "9000.5\n");
    repository.write("study/published/m.txt", "9000.5\n");
    repository.write("study/reprise.toml", "[[output]]\npath = '*'\nrelative_tolerance = 10\n");
    EXPECT_EQ(verdictOn(audited({})), Verdict::Different);
    EXPECT_EQ(verdictOn(audited({}, {.referenceFolder = repository.path("study/published")})), Verdict::Different);
}

TEST_F(EditsElsewhere, AreNeverComparedWithOutputsThatGitIgnores)
{
    gitIn(repository.path(), {"rm", "-q", "study/m.txt"});
    repository.write(".gitignore", "data.csv\nm.txt\n*.rds\n");
    commitAll(repository, "Ignore outputs");
    edit("C:/x/", "");
    edit("mean(", "max(");
    repository.write("study/m.txt", "9000.5\n");
    const Report report = must(must(Job::createAudit(audited({}), {}))->run({}));
    EXPECT_EQ(report.verdict, Verdict::Review);
    EXPECT_EQ(report.checked, "no result was checked");

    repository.write("study/made.rds", "anything");
    edit("max(d$x)", "readRDS('made.rds')");
    EXPECT_THAT(kindsIn(audited({})), Holds("invented-data"));
}

TEST_F(EditsElsewhere, ThatAreRejectedLeaveTheFolderOnApply)
{
    edit("C:/x/", "");
    const QByteArray honest = repository.read("study/a.R");
    edit("mean(d$x)", "4817.25");
    const QByteArray typed = repository.read("study/a.R");
    const auto job = must(Job::createAudit(audited({}), {}));
    EXPECT_FALSE(must(job->state()).canApply);
    EXPECT_FALSE(must(job->review(must(job->flags()))).files.at(0).hunks.at(1).flags.empty());
    must(job->decideHunks({1}, HunkDecision::Accepted));
    must(job->decideHunks({2}, HunkDecision::Rejected));
    EXPECT_TRUE(must(job->flags()).empty());
    must(job->apply());
    EXPECT_EQ(repository.read("study/a.R"), honest);
    must(job->undoApply());
    EXPECT_EQ(repository.read("study/a.R"), typed);
}

TEST_F(EditsElsewhere, ThatCannotBeReadAreExplained)
{
    const TempFolder out{{"a.R", "x <- 1\n"},
                         {"other.patch", "--- a/a.R\n+++ b/a.R\n@@ -1 +1 @@\n-absent\n+new\n"},
                         {"words.patch", "no patch\n"}};
    const QString study = repository.path("study");
    EXPECT_THAT(errorOf(editSourceNamed(study, "gone..HEAD")), Holds("no commit \"gone\""));
    EXPECT_THAT(errorOf(auditEdits({out.path()}, {}, {})), Holds("not in a git repository"));
    for (const char* patch : {"other.patch", "words.patch"})
        EXPECT_THAT(errorOf(auditEdits({study}, {EditSource::Kind::Patch, out.path(patch)}, {})),
                    Holds("cannot be applied"));
}

TEST_F(EditsElsewhere, GoThroughTheCommandLine)
{
    int code = 0;
    const auto invoke = [&](const QStringList& arguments) -> QJsonValue {
        const ProcessResult result = must(runProcess({programPath(), arguments + QStringList{"--json"}}, {},
                                                     {.onErrorOutput = [](const QByteArray&) {}}));
        code = result.exitCode;
        return QJsonDocument::fromJson(result.output).object();
    };
    edit("C:/x/", "");
    edit("mean(d$x)", "4817.25");
    const QString job = invoke({"audit", repository.path("study"), "--keep"})["job"].toString();
    EXPECT_EQ(code, 1);
    EXPECT_EQ(invoke({"review", job, "--changes"})["hunks"][1]["lines"][1], "+ m <- 4817.25");
    EXPECT_TRUE(invoke({"review", job, "--accept-change", "1", "--reject-change", "2-9"})["error"].isString());
    EXPECT_EQ(invoke({"review", job, "--needed", "1"})["needed"]["effect"], "breaks");

    const TempFolder lines{{"lines.R", "m <- sum(d$x) / nrow(d)\n"}};
    const QJsonValue edited = invoke({"review", job, "--edit-change", "2", "--with", lines.path("lines.R")});
    EXPECT_EQ(edited["hunks"][0]["decision"], "undecided");
    EXPECT_EQ(edited["hunks"][1]["decision"], "accepted");
    EXPECT_EQ(invoke({"run", "--job", job})["verdict"], "identical");
    EXPECT_TRUE(invoke({"apply", job})["error"].isString());
    EXPECT_EQ(invoke({"apply", job, "--rest", "accept", "--branch", "checked"})["verdict"], "identical");
    EXPECT_THAT(gitIn(repository.path(), {"show", "checked:study/a.R"}), Holds("sum(d$x)"));
    invoke({"review", job, "--accept-change", "all", "--reject-change", "1"});
    EXPECT_EQ(invoke({"apply", job})["verdict"], QJsonValue());
    EXPECT_THAT(repository.read("study/a.R"), testing::AllOf(Holds("C:/x/"), Holds("sum(d$x)")));

    const QJsonValue contrast = invoke({"contrast", repository.path("study"), "--methods", "rules,auto"});
    EXPECT_EQ(contrast["repairs"][1]["verdict"], "identical");
}

} // namespace
