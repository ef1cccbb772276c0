#include "bench/inject/manifest.h"
#include "job/examples.h"
#include "small_study.h"

namespace reprise
{
namespace
{

Material materialOfStudy(const QString& id)
{
    const TempFolder folder;
    must(writeExample(id, folder.path()));
    const Project project = must(scanProject(folder.path()));
    Material material{project.program()};
    for (const Step& step : must(inferPlan(project)).steps)
        material.entries << step.entry;
    return material;
}

/// The script after each candidate of a kind.
QStringList versionsOf(const char* kind, const QByteArray& code, const QString& path = "a.R")
{
    const Material material{Program({Script(path, code)}), {path}};
    Dice dice(1, kind);
    QStringList versions;
    for (const Fault& fault : candidatesOf(*faultKindNamed(kind), material, dice))
        versions << decodeText(*must(brokenFiles(material, {fault})).at(path)).text;
    return versions;
}

TEST(Dice, RollTheSameEverywhere)
{
    // From an implementation of SplitMix64 in Python.
    Dice dice(7, "B");
    const std::vector rolls{dice.below(1000), dice.below(1000), dice.below(1000)};
    EXPECT_THAT(rolls, testing::ElementsAre(782, 676, 312));
}

TEST(Faults, EveryKindHasPlacesAndOnlySyntaxFaultsBreakParsing)
{
    std::map<QString, int> studiesWithPlace;
    for (const QString& study : benchmarkStudies()) {
        const Material material = materialOfStudy(study);
        for (const FaultKind& kind : faultKinds()) {
            Dice dice(1, study);
            const Faults candidates = candidatesOf(kind, material, dice);
            studiesWithPlace[kind.name] += candidates.empty() ? 0 : 1;
            for (const Fault& fault : candidates | std::views::take(5)) {
                SCOPED_TRACE(fault.explanation.toStdString());
                const AnswerKey key = must(makeKey(material, {fault}));
                EXPECT_NE(must(brokenFiles(material, {fault})), restoredFiles(key.unbroken));
                EXPECT_TRUE(kind.name.startsWith("syntax-") || !breaksParsing(material, fault));
            }
        }
    }
    for (const auto& [kind, count] : studiesWithPlace)
        EXPECT_GE(count, 3) << kind.toStdString();
}

TEST(Faults, FollowTheSyntaxTreeAndLeaveCommentsAndStringsAlone)
{
    EXPECT_EQ(versionsOf("swapped-function", "# mean(x)\nd$mean <- mean(x, label = 'mean(x)')\n"),
              QStringList{"# mean(x)\nd$mean <- median(x, label = 'mean(x)')\n"});
    EXPECT_EQ(versionsOf("dropped-term", "lm(y ~ a +\n  b, d); a + b\n"), QStringList{"lm(y ~ a, d); a + b\n"});
    EXPECT_EQ(versionsOf("missing-function", "used <- function() {\n  1\n}\nunused <- function() 2\nused()\n"),
              QStringList{"unused <- function() 2\nused()\n"});
    EXPECT_THAT(versionsOf("missing-piece", "d |>\n  subset(a > 1) |>\n  summary()\n"),
                testing::Contains("d |>\n  summary()\n"));
}

TEST(Faults, StayWithinTheChunksOfADocument)
{
    const QByteArray chunk = "```{r}\na <- 1\nb <- a\nd <- b\n```\n";
    const QStringList versions = versionsOf("missing-block", chunk + "Some prose.\n" + chunk, "report.Rmd");
    EXPECT_EQ(versions.size(), 2);
    for (const QString& version : versions)
        EXPECT_THAT(version, Holds("```\nSome prose.\n```{r}\n"));
}

TEST(AnswerKeys, NameLinesOfTheBrokenFileAndKeepItsBytes)
{
    const QByteArray code = "# Gr\xF6\xDF"
                            "e der Sch\xFC"
                            "ler\r\nf <- function() {\r\n  1\r\n}\r\ny <- mean(f())\r\n";
    const Material material{Program({Script("a.R", code)}), {"a.R"}};
    Dice dice(1, {});
    const Faults faults{candidatesOf(*faultKindNamed("missing-function"), material, dice).at(0),
                        candidatesOf(*faultKindNamed("swapped-function"), material, dice).at(0)};
    EXPECT_EQ(must(brokenFiles(material, faults)).at("a.R"), code.left(code.indexOf("f <-")) + "y <- median(f())\r\n");

    const TempFolder folder;
    must(writeKey(folder.path(), must(makeKey(material, faults))));
    const AnswerKey key = must(readKey(folder.path()));
    EXPECT_EQ(restoredFiles(key.unbroken).at("a.R"), code);
    EXPECT_EQ(key.faults[0].places[0].original, "f <- function() {\n  1\n}");
    EXPECT_EQ(key.faults[1].places[0].line, 2);
    EXPECT_EQ(key.faults[1].places[0].original, "y <- mean(f())");
}

TEST(Faults, SyntaxErrorsNeverCrashThePlanner)
{
    const Material material = materialOfStudy("classroom-experiment");
    int whollyUnparsed = 0;
    for (int seed = 1; seed <= 6; ++seed) {
        Dice dice(seed, {});
        for (const Fault& fault : candidatesOf(*faultKindNamed("syntax-errors"), material, dice)) {
            const TempFolder folder;
            must(writeFiles(folder.path(), must(brokenFiles(material, {fault}))));
            const Project project = must(scanProject(folder.path()));
            whollyUnparsed += project.scripts().front().root().is("ERROR") ? 1 : 0;
            EXPECT_EQ(must(assignRoles(project, must(inferPlan(project)))).size(), 1U);
        }
    }
    EXPECT_GT(whollyUnparsed, 0);
}

TEST(Manifest, ListsDistinctCasesInThePapersNumbers)
{
    std::map<QString, int> counts;
    std::set<QString> fingerprints;
    for (const ManifestEntry& entry : benchmarkManifest()) {
        ++counts[nameOf(entry.category)];
        EXPECT_EQ(entry.fingerprint.size(), 12);
        fingerprints.insert(entry.fingerprint);
    }
    EXPECT_EQ(counts, (std::map<QString, int>{{"A", 34}, {"B", 47}, {"C", 49}}));
    EXPECT_EQ(fingerprints.size(), 130U);
    EXPECT_EQ(benchmarkStudies().size(), 5);
    EXPECT_EQ(std::ranges::count(selectCases({.sample = 6}), FaultCategory::B, &ManifestEntry::category), 2);
    EXPECT_EQ(selectCases({.sample = 500}).size(), 130U);
}

} // namespace
} // namespace reprise
