#include "base/destination.h"
#include "base/file_access.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

class Delivery : public testing::Test
{
protected:
    Result<> deliverVersion(const QByteArray& version, const QString& folder = "out") const
    {
        return deliver(Destination::inFolder(root.path(folder), {"report", "tables"}), [&](const QString& staged) {
            return writeFile(staged + "/report", version).and_then([&] {
                return writeFile(staged + "/tables/" + version, version);
            });
        });
    }

    void expectRefusal(const char* cause) const
    {
        const FileTree before = scanTree(root.path("out"));
        EXPECT_THAT(errorOf(checkDestination(Destination::inFolder(root.path("out"), {"report", "tables"}))),
                    Holds(cause));
        EXPECT_THAT(errorOf(deliverVersion("next")), Holds(cause));
        EXPECT_EQ(scanTree(root.path("out")), before);
    }

    TempFolder root{{"out/notes", "mine"}};
};

TEST_F(Delivery, ReplacesItsOwnFilesEvenInAMovedFolderAndKeepsTheirMode)
{
    must(deliverVersion("one"));
    QFile::setPermissions(root.path("out/report"), QFile::ReadOwner | QFile::WriteOwner);
    must(moveFile(root.path("out"), root.path("moved")));
    must(deliverVersion("two", "moved"));
    EXPECT_THAT(listFiles(root.path("moved")),
                testing::ElementsAre(".reprise-receipt", "notes", "report", "tables/two"));
    EXPECT_EQ(root.read("moved/report"), "two");
    EXPECT_EQ(accessOf(root.path("moved/report"))->mode, 0600);
}

TEST_F(Delivery, KeepsAFileOfTheUsers)
{
    root.write("out/report", "mine");
    expectRefusal("report was not written there by Reprise");
}

TEST_F(Delivery, KeepsAnEdit)
{
    must(deliverVersion("one"));
    root.write("out/tables/one", "two");
    expectRefusal("tables/one was changed");
}

TEST_F(Delivery, KeepsAnAddedFile)
{
    must(deliverVersion("one"));
    root.write("out/tables/.mine", "");
    expectRefusal("tables/.mine was not written");
}

TEST_F(Delivery, KeepsALinkAndWhatItLeadsTo)
{
    must(deliverVersion("one", "other"));
    ASSERT_TRUE(QFile::link(root.path("other/tables"), root.path("out/tables")));
    expectRefusal("tables was not written");
}

TEST_F(Delivery, KeepsAFileThatArrivesDuringTheWork)
{
    const auto delivered = deliverFile(root.path("late"), [&](const QString& path) {
        root.write("late", "mine");
        return writeFile(path, "result");
    });
    EXPECT_THAT(errorOf(delivered), Holds("not written there"));
    EXPECT_EQ(root.read("late"), "mine");
}

TEST_F(Delivery, LeavesTheEarlierResultWhenTheWorkFails)
{
    must(deliverFile(root.path("file"), "one"));
    EXPECT_EQ(errorOf(deliverFile(root.path("file"), [](const QString&) -> Result<> { return fail("No."); })), "No.");
    EXPECT_THAT(listFiles(root.path()), testing::ElementsAre("file", "out/notes"));
    must(deliverFile(root.path("file"), "two"));
    EXPECT_EQ(root.read("file"), "two");
}

TEST_F(Delivery, SaysWhyAPlaceIsNoFolder)
{
    EXPECT_THAT(errorOf(deliverVersion("one", "out/notes/below")), Holds("not a folder"));
    EXPECT_THAT(errorOf(checkDestination(Destination::inFolder({}, {"report"}))), Holds("No place"));
}

} // namespace
} // namespace reprise
