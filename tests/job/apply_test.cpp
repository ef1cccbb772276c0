#include "base/file_access.h"
#include "job/store/record.h"
#include "jobs.h"

#include <unistd.h>

using namespace reprise;

namespace
{

class Apply : public testing::Test
{
protected:
    Apply()
    {
        for (const char* file : {"a.R", "new/helper.R", "z.R"})
            must(job->saveFile(file, "edited <- 1\n"));
    }

    void expectUntouched() const
    {
        EXPECT_EQ(project.read("a.R"), "a <- 1\n");
        EXPECT_FALSE(QFile::exists(project.path("new")));
    }

    TempFolder project{{"a.R", "a <- 1\n"}, {"z.R", "z <- 1\n"}};
    std::unique_ptr<Job> job = jobOn(project.path());
};

TEST_F(Apply, CanBeUndone)
{
    QFile::setPermissions(project.path("a.R"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    EXPECT_EQ(must(job->apply()), (QStringList{"a.R", "new/helper.R", "z.R"}));
    EXPECT_EQ(project.read("new/helper.R"), "edited <- 1\n");
    EXPECT_TRUE(QFileInfo(project.path("a.R")).permission(QFile::ExeOwner));
    EXPECT_TRUE(must(job->state()).applied);
    must(job->undoApply());
    expectUntouched();
}

TEST_F(Apply, AndUndoKeepModeOwnerGroupAndHardLinks)
{
    const TempFolder elsewhere;
    ASSERT_EQ(link(qPrintable(project.path("a.R")), qPrintable(elsewhere.path("twin.R"))), 0);
    grantAccess(project.path("a.R"), {0660, 4321, 4322});
    const auto access = accessOf(project.path("a.R"));
    ASSERT_EQ(access->mode, 0660);
    must(job->apply());
    EXPECT_EQ(accessOf(project.path("a.R")), access);
    EXPECT_EQ(elsewhere.read("twin.R"), "edited <- 1\n");
    must(job->undoApply());
    EXPECT_EQ(accessOf(project.path("a.R")), access);
    EXPECT_EQ(elsewhere.read("twin.R"), "a <- 1\n");
}

TEST_F(Apply, AndUndoKeepAnAccessControlList)
{
    // Version 2, then u::rw, u:4321:r, g::-, mask::r, o::-.
    const QString acl = "02000000"
                        "01000600ffffffff"
                        "02000400e1100000"
                        "04000000ffffffff"
                        "10000400ffffffff"
                        "20000000ffffffff";
    grantAccess(project.path("a.R"), {0640, getuid(), getgid(), acl});
    if (accessOf(project.path("a.R"))->acl != acl)
        GTEST_SKIP() << "The temporary folder's file system has no ACLs.";
    must(job->apply());
    EXPECT_EQ(accessOf(project.path("a.R"))->acl, acl);
    must(job->undoApply());
    EXPECT_EQ(accessOf(project.path("a.R"))->acl, acl);
}

TEST_F(Apply, GivesARemovedFileItsModeAndOwnerBack)
{
    must(job->apply());
    grantAccess(project.path("new/helper.R"), {0700, 4321, 4322});
    const auto access = accessOf(project.path("new/helper.R"));
    must(job->undoApply());
    expectUntouched();
    must(job->apply());
    EXPECT_EQ(accessOf(project.path("new/helper.R")), access);
    EXPECT_EQ(access->mode, 0700);
}

TEST(ApplyToHardLinks, IsRefusedWhenTwoNamesInTheProjectWouldDiffer)
{
    const TempFolder project{{"a.R", "a <- 1\n"}};
    ASSERT_EQ(link(qPrintable(project.path("a.R")), qPrintable(project.path("b.R"))), 0);
    const auto job = jobOn(project.path());
    must(job->saveFile("a.R", "a <- 2\n"));
    EXPECT_THAT(errorOf(job->apply()), Holds("a.R and b.R are one file"));
    EXPECT_EQ(project.read("b.R"), "a <- 1\n");
    must(job->saveFile("b.R", "a <- 2\n"));
    must(job->apply());
    EXPECT_EQ(project.read("b.R"), "a <- 2\n");
}

TEST_F(Apply, IsRefusedForAFileThatChangedSince)
{
    project.write("z.R", "the user's new work\n");
    EXPECT_THAT(errorOf(job->apply()), Holds("z.R changed"));
    expectUntouched();
}

TEST_F(Apply, UndoKeepsWorkDoneSince)
{
    must(job->apply());
    project.write("z.R", "the user's new work\n");
    EXPECT_THAT(errorOf(job->undoApply()), Holds("z.R changed"));
    EXPECT_EQ(project.read("a.R"), "edited <- 1\n");
}

TEST_F(Apply, WritesNothingWhenOneFileCannotBeWritten)
{
    project.write("new", "a file where the folder should go");
    EXPECT_THAT(errorOf(job->apply()), Holds("The project is as it was."));
    EXPECT_EQ(project.read("a.R"), "a <- 1\n");
    EXPECT_FALSE(must(job->state()).canUndoApply);
}

TEST_F(Apply, CutShortByACrashIsTakenBackOnReopening)
{
    const JobState state = must(job->state());
    job.reset();
    JobRecord record = must(loadRecord(state.id));
    record.applyingCommit = state.commits.back().id;
    must(saveRecord(record));
    project.write("a.R", "edited <- 1\n");
    project.write("new/helper.R", "edi");
    project.write("z.R", "edi- 1\n");

    job = must(Job::open(state.id));
    expectUntouched();
    EXPECT_EQ(project.read("z.R"), "z <- 1\n");
    EXPECT_EQ(must(job->apply()).size(), 3);
}

} // namespace
