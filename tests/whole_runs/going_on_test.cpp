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

TEST(SettingAside, LeavesPreparedDataAndNoStoredResultWhereverTheyLie)
{
    const auto totalFrom = [](const QByteArray& file) {
        const Report report =
            repaired({{"1_prepare.R", "write.csv(read.csv('raw/register.csv'), '" + file + "')\n"},
                      {"2_table.R", "write.csv(2 * read.csv('" + file + "'), 'out/t.csv', row.names = FALSE)\n"},
                      {file, "x\n1\n"},
                      {"out/t.csv", "x\n2\n"}});
        return outputNamed(report, "out/t.csv").verdict;
    };
    EXPECT_EQ(totalFrom("out/deaths_input.csv"), OutputVerdict::Identical);
    EXPECT_EQ(totalFrom("out/estimates.csv"), OutputVerdict::Unchecked);
}

TEST(SettingAside, AStepThatNeedsAnotherLanguage)
{
    const Report report = repaired(studyPreparedBy("system2('stata-mp', 'make.do', stdout = TRUE)"));
    EXPECT_EQ(statesOf(report), "1_prepare.R:skipped 2_table.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
}

TEST(SettingAside, ATemplateThatLeavesAValueToItsReader)
{
    const Report report = repaired(studyPreparedBy("# put your own sample here\n\nseed <- 1"));
    EXPECT_EQ(statesOf(report), "1_prepare.R:skipped 2_table.R:succeeded") << told(report);
    EXPECT_EQ(report.verdict, Verdict::Review);
    EXPECT_EQ(statesOf(repaired(studyPreparedBy("# your data\n  data.frame(x = 1:2)"))),
              "1_prepare.R:succeeded 2_table.R:succeeded");
}

TEST(Masters, OneThatRunsAListOfDocumentsGivesWayToThem)
{
    StudyFiles files = studyPreparedBy("data.frame(x = 1:2)");
    files["0_run_all.R"] = "for (file in list.files(pattern = '.Rmd')) source(knitr::purl(file, tempfile()))\n";
    for (const QString name : {"1_prepare.R", "2_table.R"})
        files[name + "md"] = "```{r}\n" + files.extract(name).mapped() + "```\n";
    const Report report = ran(files);
    EXPECT_EQ(statesOf(report), "1_prepare.Rmd:succeeded 2_table.Rmd:succeeded") << told(report);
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

StudyFiles studyWithFailingStatements()
{
    return {{"analysis.R", R"(a <- 1
b <- 2
writeLines(format(a), 'tables/before.txt')
a <- a + log('text'); b <- 3
writeLines(format(a), 'tables/stale.txt')
writeLines(format(b), 'tables/same_line.txt')
saveRDS(a, 'tables/opened.rds')
sink('tables/part.txt')
print(1)
print(a)
sink()
png('tables/part.png')
plot(1)
abline(h = a)
dev.off()
for (name in c('first', 'second')) writeLines(if (name == 'first') '4' else stop('other'), sprintf('tables/%s.txt', name))
for (a in 5) b <- a
writeLines(format(a + b), 'tables/after.txt')
)"},
            {"tables/before.txt", "1\n"},
            {"tables/stale.txt", "1\n"},
            {"tables/same_line.txt", "3\n"},
            {"tables/part.txt", "[1] 1\n"},
            {"tables/first.txt", "4\n"},
            {"tables/after.txt", "10\n"}};
}

TEST(GoingOn, AFailedStatementLosesOnlyWhatRestsOnIt)
{
    for (const bool hasMaster : {false, true}) {
        StudyFiles files = studyWithFailingStatements();
        if (hasMaster)
            files["master.R"] = "source('analysis.R')\n";
        const Report report = repaired(files);
        EXPECT_EQ(report.verdict, Verdict::Failed);
        EXPECT_EQ(report.run.failure()->position.text(), "analysis.R:4");
        ASSERT_EQ(report.run.steps.at(0).laterFailures.size(), 1) << told(report);
        EXPECT_EQ(report.run.steps[0].laterFailures[0].position.text(), "analysis.R:16");
        QStringList written;
        for (const auto& [file, writer] : report.run.filesWritten)
            written << file + u':' + QString::number(writer.line);
        // Rscript drops the rest of a line, and source() does not.
        EXPECT_EQ(written.removeOne("tables/same_line.txt:6"), hasMaster);
        EXPECT_THAT(written, testing::ElementsAre("tables/after.txt:18", "tables/before.txt:3", "tables/first.txt:16"));
        EXPECT_TRUE(outputNamed(report, "tables/after.txt").matches());
        EXPECT_EQ(outputNamed(report, "tables/stale.txt").verdict, OutputVerdict::Missing);
    }
}

TEST(GoingOn, AfterAFailedAssignmentToAPart)
{
    const Report report = ran({{"a.R", "d <- tibble::tibble(a = 1:3)\nd$b <- 1:2\nwriteLines('1', 'tables/t.txt')\n"},
                               {"tables/t.txt", "1\n"}});
    EXPECT_TRUE(outputNamed(report, "tables/t.txt").matches()) << told(report);
    EXPECT_TRUE(report.run.steps.at(0).laterFailures.empty());
}

TEST(GoingOn, NoShippedResultIsHandedOverWithoutAFailure)
{
    const Report report = ran({{"a.R", R"(
cat('{"event":"needs-stand-ins","tick":1,"request":1,"file":"a.R"}\n', file = '/reprise/exchange/events', append = TRUE)
Sys.sleep(1)
given <- list.files('/reprise/runner/stand-ins', 't.txt', recursive = TRUE, full.names = TRUE)
writeLines(c(unlist(lapply(given, readLines)), 'none')[1], 'tables/t.txt')
)"},
                               {"tables/t.txt", "1\n"}});
    EXPECT_EQ(report.verdict, Verdict::Different) << told(report);
}

TEST(GoingOn, NoErrorPassesForOneThatOnlyFollows)
{
    const Report report =
        ran({{"a.R", "stop('lost_plot')\nwriteLines('1', 'tables/t.txt')\n"}, {"tables/t.txt", "1\n"}});
    EXPECT_EQ(report.verdict, Verdict::Failed);
    EXPECT_TRUE(outputNamed(report, "tables/t.txt").matches());
}

TEST(GoingOn, ThePlotBeforeIsNotSavedForOneThatFailed)
{
    const Report report = ran({{"plots.R", "library(ggplot2)\nggplot(cars, aes(speed, dist)) + geom_point()\n"
                                           "ggsave('one.png')\nggplot(cars[, 9])\nggsave('two.png')\n"}});
    EXPECT_TRUE(report.run.filesWritten.contains("one.png")) << told(report);
    EXPECT_FALSE(report.run.filesWritten.contains("two.png"));
    EXPECT_TRUE(report.run.steps.at(0).laterFailures.empty()) << told(report);
}

TEST(GoingOn, AFileLeftIncompleteGivesWayToTheShippedOne)
{
    for (const bool hasMaster : {false, true}) {
        StudyFiles files = studyPreparedBy("1");
        files["1_prepare.R"] = "sink('data/clean.csv')\ncat('x\\n1\\n')\ncat(log('text'))\nsink()\n";
        if (hasMaster)
            files["master.R"] = "source('1_prepare.R')\nsource('2_table.R')\n";
        const Report report = ran(files);
        EXPECT_TRUE(outputNamed(report, "tables/t.csv").matches()) << told(report);
        EXPECT_EQ(report.restsOnShipped.at("tables/t.csv"), QStringList{"data/clean.csv"});
    }
}

} // namespace
