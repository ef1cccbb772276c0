#include "base/copying.h"
#include "support/testing.h"

using namespace reprise;

TEST(Copying, ATreeArrivesWholeWithItsEmptyFoldersAndWithoutLinks)
{
    const TempFolder from;
    const TempFolder to;
    for (int number = 0; number < 200; ++number)
        must(writeScratchFile(from.path(QString("%1/in/%2").arg(number % 7).arg(number)), QByteArray::number(number)));
    must(makeFolder(from.path("empty")));
    ASSERT_TRUE(QFile::link("0/in/0", from.path("link")));

    must(copyTree(from.path(), to.path("copy")));

    ASSERT_EQ(listFiles(to.path("copy")), listFiles(from.path()));
    for (const QString& file : listFiles(from.path()))
        EXPECT_EQ(must(readFile(to.path("copy/" + file))), must(readFile(from.path(file))));
    EXPECT_TRUE(stampOf(to.path("copy/empty")));
    EXPECT_FALSE(stampOf(to.path("copy/link")));
}

TEST(Copying, AFailureOfAnyOneFileIsReported)
{
    const TempFolder from;
    QStringList files;
    for (int number = 0; number < 40; ++number) {
        files << QString::number(number);
        must(writeScratchFile(from.path(files.last()), "x"));
    }
    for (qsizetype place = 0; place <= files.size(); ++place) {
        QStringList asked = files;
        asked.insert(place, "absent.csv");
        const Result<> copied = copyFiles(from.path(), TempFolder().path(), asked);
        ASSERT_FALSE(copied) << place;
        EXPECT_THAT(copied.error().message, Holds("absent.csv"));
    }
}

TEST(Copying, AFileThatIsNamedManyTimesDoesNotGetInItsOwnWay)
{
    const TempFolder from({{"a", QByteArray(MiB, 'x')}});
    const TempFolder to;
    must(copyFiles(from.path(), to.path(), QStringList(50, "a")));
    EXPECT_EQ(to.read("a").size(), MiB);
}

TEST(Copying, StopsWhenAsked)
{
    const TempFolder from({{"a", "1"}, {"b", "2"}});
    const TempFolder to;
    const std::stop_source source;
    source.request_stop();
    const Result<> copied = copyTree(from.path(), to.path(), source.get_token());
    ASSERT_FALSE(copied);
    EXPECT_TRUE(copied.error().cancelled);
    EXPECT_EQ(listFiles(to.path()), QStringList());
}
