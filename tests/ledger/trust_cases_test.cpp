#include "support/invoking.h"

namespace reprise
{
namespace
{

/// Name, verb, and the right verdicts.
std::vector<QStringList> trustCases()
{
    std::vector<QStringList> cases;
    const QString table = must(readFile(sourcePath("tests/cases/trust/expected.tsv")));
    for (const QString& line : table.split(u'\n', Qt::SkipEmptyParts).mid(1))
        cases.push_back(line.split(u'\t'));
    return cases;
}

QString trustProject(const QString& name)
{
    return sourcePath("tests/cases/trust/" + name + "/project");
}

class TrustCase : public testing::TestWithParam<QStringList>
{
};

TEST_P(TrustCase, IsNeverGreen)
{
    const Outcome outcome = invoke({GetParam()[1], trustProject(GetParam()[0]), "--json"});
    EXPECT_THAT(GetParam()[2].split(u'|'), testing::Contains(outcome.json["verdict"].toString()))
        << outcome.output.toStdString() << outcome.errors.toStdString();
}

INSTANTIATE_TEST_SUITE_P(All, TrustCase, testing::ValuesIn(trustCases()),
                         [](const auto& each) { return QString(each.param[0]).replace(u'-', u'_').toStdString(); });

TEST(WithoutAFileWatch, AChangedFileIsStillComparedAndAMatchWaits)
{
    // The limit belongs to the new user namespace alone.
    const QStringList noInotify{
        "unshare", "--user", "--map-root-user",
        "sh",      "-c",     R"(echo 0 >/proc/sys/user/max_inotify_instances && exec "$0" "$@")"};
    if (invoke({"--version"}, noInotify).code != 0)
        GTEST_SKIP() << "This machine lets no user namespace set its own limits.";
    const Outcome changed = invoke({"run", trustProject("output-that-the-plan-misses"), "--json"}, noInotify);
    EXPECT_EQ(changed.json["verdict"].toString(), "different") << changed.errors.toStdString();
    EXPECT_FALSE(changed.json["run"].toObject()["fully_watched"].toBool());

    const TempFolder project{{"a.R", "writeLines('1.5', 'table.txt')"}, {"table.txt", "1.5\n"}};
    const Outcome matching = invoke({"run", project.path(), "--json"}, noInotify);
    EXPECT_EQ(matching.json["verdict"].toString(), "review");
    EXPECT_EQ(
        invoke({"review", matching.json["job"].toString(), "--accept", "file-watch", "--because", "No cache."}).code,
        0);
    EXPECT_THAT(invoke({"doctor"}, noInotify).output.simplified(), Holds("weak File watch"));
}

} // namespace
} // namespace reprise
