#include "repairing.h"

// The projects of tests/cases, each with all that expected.tsv says of it.

namespace reprise
{
namespace
{

using testing::IsEmpty;
using testing::Not;

Repaired repairCase(const QString& name)
{
    const QString folder = sourcePath("tests/cases/projects/" + name);
    const QString reference = QFileInfo::exists(folder + "/reference") ? folder + "/reference" : QString();
    const Repaired repaired = repairFolder({folder + "/project", {}, reference});
    const QString expected = must(readFile(sourcePath("tests/cases/projects/expected.tsv")));
    EXPECT_EQ(nameOf(repaired.report.verdict), expected.section(u'\n' + name + u'\t', 1).section(u'\t', 0, 0))
        << qPrintable(repaired.report.reason);
    for (const Commit& commit : repaired.state.commits) {
        EXPECT_EQ(commit.attribution.by, Author::Rule);
        EXPECT_TRUE(commit.attribution.why.endsWith(u'.')) << qPrintable(commit.attribution.why);
    }
    return repaired;
}

bool editsCode(const Repaired& repaired)
{
    return std::ranges::any_of(repaired.state.changes, [](const FileChange& change) { return isRScript(change.path); });
}

TEST(Cases, SetwdAuthorDisk)
{
    const Repaired repaired = repairCase("setwd-author-disk");
    EXPECT_EQ(repaired.file("output/.gitkeep"), "");
    EXPECT_EQ(repaired.runs, 1);
    EXPECT_EQ(repaired.report.category, "A");
}

TEST(Cases, CaseAndBackslashes)
{
    const QByteArray code = repairCase("case-and-backslashes").file("analysis.R");
    EXPECT_THAT(code, Holds("read.csv(\"data/survey.csv\")\r\n"));
    EXPECT_EQ(code.count("\r\n"), code.count('\n'));
}

TEST(Cases, SameNameTwice)
{
    EXPECT_THAT(repairCase("same-name-twice").file("analysis.R"), Holds("\"wave2/panel.csv\""));
}

TEST(Cases, Latin1Script)
{
    EXPECT_THAT(repairCase("latin1-script").file("analysis.R"), Holds("\"Süd\""));
}

TEST(Cases, RStudioOnly)
{
    const Repaired repaired = repairCase("rstudio-only");
    EXPECT_THAT(repaired.file("analysis.R"), Holds("width = 7, height = 5"));
    EXPECT_TRUE(repaired.report.run.filesWritten.contains("analysis-plot-5.pdf"));
}

TEST(Cases, ScriptOrder)
{
    const Repaired repaired = repairCase("script-order");
    EXPECT_EQ(repaired.state.plan.steps[0].entry, "prepare.R");
    EXPECT_FALSE(editsCode(repaired));
}

TEST(Cases, SharedProcess)
{
    const Repaired repaired = repairCase("shared-process");
    EXPECT_TRUE(repaired.state.plan.steps[1].sharesProcess);
    EXPECT_FALSE(editsCode(repaired));
}

TEST(Cases, MainGuard)
{
    EXPECT_THAT(repairCase("main-guard").rules(), IsEmpty());
}

TEST(Cases, OldSampler)
{
    EXPECT_THAT(repairCase("old-sampler").file("analysis.R"), Holds("set.seed(2018, sample.kind = \"Rounding\")"));
}

TEST(Cases, StringsAsFactors)
{
    EXPECT_THAT(repairCase("strings-as-factors").file("analysis.R"), Holds("survey.csv\", stringsAsFactors = TRUE)"));
}

TEST(Cases, ConditionLength)
{
    const QByteArray code = repairCase("condition-length").file("analysis.R");
    EXPECT_THAT(code, Holds("if ((d$age > 79)[1])"));
    EXPECT_THAT(code, Holds("if ((d$age > 30)[1])"));
}

TEST(Cases, MissingLibraryCall)
{
    EXPECT_THAT(repairCase("missing-library-call").file("analysis.R"), Holds("<- MASS::rlm("));
}

TEST(Cases, TyposAndSyntax)
{
    const Repaired repaired = repairCase("typos-and-syntax");
    EXPECT_THAT(repaired.file("analysis.R"), Holds("d <- read.csv(\"data/survey.csv\")\n"
                                                   "keep <- c(\"group\", \"age\", \"income\", \"trust\")\n"
                                                   "d <- d[, keep]\n"
                                                   "fit <- lm(trust ~ group + age + income, data = d)\n"));
    EXPECT_EQ(repaired.rules().size(), 6);
    EXPECT_EQ(repaired.runs, 1);
}

TEST(Cases, NoSeed)
{
    const Repaired repaired = repairCase("no-seed");
    EXPECT_THAT(repaired.rules(), IsEmpty());
    EXPECT_THAT(repaired.report.tried, Not(IsEmpty()));
}

TEST(Cases, StaleOutput)
{
    const Repaired repaired = repairCase("stale-output");
    const auto table = std::ranges::find(repaired.report.outputs, "output/table2.csv", &OutputComparison::path);
    ASSERT_NE(table, repaired.report.outputs.end());
    EXPECT_EQ(table->verdict, OutputVerdict::Missing);
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Cases, CachedResult)
{
    const Repaired repaired = repairCase("cached-result");
    EXPECT_TRUE(repaired.report.run.filesWritten.contains("output/table1.csv"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Cases, CopiedResult)
{
    const Repaired repaired = repairCase("copied-result");
    EXPECT_THAT(repaired.report.run.filesWritten, IsEmpty());
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

TEST(Cases, DataNeverShipped)
{
    const Repaired repaired = repairCase("data-never-shipped");
    EXPECT_EQ(repaired.report.cause, Cause::MissingData);
    EXPECT_THAT(repaired.report.reason, Holds("census_weights.csv"));
    EXPECT_THAT(repaired.rules(), IsEmpty());
}

} // namespace
} // namespace reprise
