#include "comparing.h"

namespace reprise
{
namespace
{

OutputComparison compareCase(const QString& name, const QString& group = "compare", const CompareOptions& options = {})
{
    const QDir folder(sourcePath("tests/cases/" + group + u'/' + name));
    return compareFiles(folder.filePath(folder.entryList({"reference.*"}).value(0)),
                        folder.filePath(folder.entryList({"actual.*"}).value(0)), options);
}

TEST(Cases, EveryPairGetsItsVerdict)
{
    const QStringList lines =
        QString::fromUtf8(must(readFile(sourcePath("tests/cases/compare/expected.tsv")))).trimmed().split(u'\n').mid(1);
    ASSERT_GE(lines.size(), 28);
    for (const QString& line : lines) {
        const OutputComparison output = compareCase(line.section(u'\t', 0, 0));
        EXPECT_NE(output.verdict, OutputVerdict::Unreadable) << output.notes.join(u' ').toStdString();
        EXPECT_EQ(nameOf(verdictOf({output})), line.section(u'\t', 1, 1)) << line.toStdString();
    }
}

TEST(Cases, EqualContentRaisesNoAlarm)
{
    const CompareOptions options{.environment = [] { return prepareEnvironment({}, {}, {}); }};
    const QStringList lines =
        QString::fromUtf8(must(readFile(sourcePath("tests/cases/alarms/expected.tsv")))).trimmed().split(u'\n').mid(1);
    ASSERT_GE(lines.size(), 11);
    for (const QString& line : lines) {
        const OutputComparison output = compareCase(line.section(u'\t', 0, 0), "alarms", options);
        // Its reader has to be installed, which the engine tests do.
        if (line.startsWith("parquet\t") && output.verdict == OutputVerdict::Look) {
            EXPECT_THAT(listed(output), testing::Contains(Holds("nanoparquet")));
            continue;
        }
        EXPECT_NE(output.verdict, OutputVerdict::Unreadable) << output.notes.join(u' ').toStdString();
        EXPECT_THAT(line.section(u'\t', 2).split(u'|'), testing::Contains(nameOf(verdictOf({output}))))
            << (line + listed(output).join(u'\n')).toStdString();
    }
}

TEST(Cases, DifferencesCarryLabelsAndBothValues)
{
    using testing::ElementsAre;
    EXPECT_THAT(listed(compareCase("one-case-fewer")),
                ElementsAre(R"(count: line 2, row "full", column "n": 120417 -> 120416)"));
    EXPECT_THAT(listed(compareCase("new-na")), ElementsAre(R"(na: line 3, row "2", column "price": 0 -> NA)"));
    EXPECT_THAT(listed(compareCase("p-value-moves")), ElementsAre(R"(value: line 1, "p-value": 0.04 -> 0.05)"));
    EXPECT_THAT(listed(compareCase("star-lost")),
                ElementsAre(R"x(star: row "Treated", column "(1)": 0.412** -> 0.412*)x"));
    EXPECT_THAT(listed(compareCase("sign-lost")),
                ElementsAre(R"x(sign: row "Treated", column "(2)": -0.087 -> 0.087)x"));
    EXPECT_EQ(compareCase("last-printed-digit").closeCount, 3);
}

TEST(Cases, NoiseIsNamed)
{
    EXPECT_THAT(compareCase("windows-line-ends").noise, testing::ElementsAre("line ends"));
    EXPECT_THAT(compareCase("other-width").noise, testing::Contains("line wrapping"));
    EXPECT_THAT(compareCase("semicolons-decimal-commas").noise,
                testing::IsSupersetOf({"decimal commas", "encoding", "quoting", "separators"}));
}

} // namespace
} // namespace reprise
