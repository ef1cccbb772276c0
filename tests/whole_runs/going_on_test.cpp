#include "studies.h"

using namespace reprise;

namespace
{

StudyFiles studyPreparedBy(const QByteArray& source)
{
    return {{"1_prepare.R", "d <- " + source + "\nwrite.csv(d, 'data/clean.csv', row.names = FALSE)\n"},
            {"2_table.R", "d <- read.csv('data/clean.csv')\n"
                          "write.csv(data.frame(m = mean(d$x)), 'tables/t.csv', row.names = FALSE)\n"},
            {"data/clean.csv", "x\n1\n2\n"},
            {"tables/t.csv", "m\n1.5\n"}};
}

QStringList namesOfLacks(const Report& report)
{
    QStringList names;
    for (const Lack& lack : report.lacks)
        names << lack.name;
    return names;
}

TEST(SettingAside, AStepWhoseRawDataAreAbsent)
{
    const Report report = repaired(studyPreparedBy("read.csv('raw/register.csv')"));
    EXPECT_EQ(report.verdict, Verdict::Review) << told(report);
    EXPECT_EQ(statesOf(report), "1_prepare.R:skipped 2_table.R:succeeded");
    EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches());
    EXPECT_EQ(report.restsOnShipped.at("tables/t.csv"), QStringList{"data/clean.csv"});
    EXPECT_THAT(namesOfLacks(report), testing::ElementsAre("raw/register.csv"));
    EXPECT_THAT(reportAsText(report), Holds("raw/register.csv, read at 1_prepare.R:1"));
}

TEST(SettingAside, AStepThatNeedsAnotherLanguage)
{
    const Report report = repaired(studyPreparedBy("system2('stata-mp', 'make.do', stdout = TRUE)"));
    EXPECT_EQ(statesOf(report), "1_prepare.R:skipped 2_table.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
}

TEST(SettingAside, AScriptOfAMaster)
{
    StudyFiles files = studyPreparedBy("read.csv('raw/register.csv')");
    files["master.R"] = "library(stats)\nsource('1_prepare.R')\nsource('2_table.R')\n";
    const Report report = repaired(files);
    EXPECT_EQ(report.verdict, Verdict::Review) << told(report);
    EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches());
}

TEST(SettingAside, NeverForAFaultOrWhenNothingIsShipped)
{
    EXPECT_EQ(repaired(studyPreparedBy("stop('wrong')")).verdict, Verdict::Failed);
    StudyFiles files = studyPreparedBy("read.csv('raw/register.csv')");
    files["2_table.R"] = "d <- read.csv('raw/other.csv')\nwrite.csv(d, 'tables/t.csv')\n";
    const Report report = repaired(files);
    EXPECT_EQ(report.verdict, Verdict::Failed) << told(report);
    EXPECT_THAT(namesOfLacks(report), testing::UnorderedElementsAre("raw/register.csv", "raw/other.csv"));
}

TEST(GoingOn, LaterStepsRunFromTheShippedProductsOfAFailedOne)
{
    for (const auto& way : {ran, repaired}) {
        const Report report = way(studyPreparedBy("stop('wrong')"));
        EXPECT_EQ(report.verdict, Verdict::Failed);
        EXPECT_EQ(statesOf(report), "1_prepare.R:failed 2_table.R:succeeded") << told(report);
        EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches());
        EXPECT_FALSE(outputNamed(report, "data/clean.csv").matches());
        EXPECT_EQ(report.restsOnShipped.at("tables/t.csv"), QStringList{"data/clean.csv"});
    }
}

TEST(GoingOn, OneScriptOfAMasterHidesNoOtherAndRulesMendThese)
{
    StudyFiles files = studyPreparedBy("{ sink('log.txt'); stop('wrong') }");
    files["master.R"] = "source('1_prepare.R')\nsource('3_other.R')\nsource('2_table.R')\n";
    files["3_other.R"] = "stop('also wrong')\n";
    files["2_table.R"].replace("mean(d$x)", "with(d, maen(x))");
    const Report report = repaired(files);
    EXPECT_EQ(report.verdict, Verdict::Failed);
    EXPECT_EQ(report.run.failure()->position.text(), "1_prepare.R:1");
    EXPECT_THAT(reportAsText(report), Holds("Also failed: 3_other.R:1"));
    EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches()) << told(report);
    EXPECT_FALSE(outputNamed(report, "data/clean.csv").matches());
}

} // namespace
