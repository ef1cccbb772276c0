#include "comparing.h"
#include "support/rscript.h"

// One result, as two versions of R or of a package print and save it.

namespace reprise
{
namespace
{

TEST(Versions, WhatOnlyOnePrintsIsSetAsideAndNamed)
{
    const auto fit = [](const QByteArray& median, const QByteArray& estimate) -> QByteArray {
        const QByteArray residuals =
            "Deviance Residuals: \n    Min  Median     Max  \n-2.2537  " + median + "  1.3449\n";
        return (median.isEmpty() ? "" : residuals) + "\nCoefficients:\n    Estimate\nage " + estimate + '\n';
    };
    const OutputComparison output = compared("txt", fit("0.0168", "0.412"), fit("", "0.412"));
    EXPECT_EQ(output.verdict, OutputVerdict::Identical);
    EXPECT_THAT(output.noise, testing::Contains(Holds("deviance residuals")));
    EXPECT_EQ(verdictFor("txt", fit("0.0168", "0.412"), fit("", "0.472")), "different");
    EXPECT_EQ(verdictFor("txt", fit("0.0168", "0.412"), fit("0.0968", "0.412")), "different");
    EXPECT_EQ(verdictFor("txt", fit("0.0168", "0.412") + fit("0.0168", "0.5"), fit("0.0168", "0.412") + fit("", "0.5")),
              "different");
}

TEST(Versions, RewordTestsAndTables)
{
    const auto hypothesis = [](const QByteArray& groups, const QByteArray& side) -> QByteArray {
        return "alternative hypothesis: true difference in means" + groups + " is " + side + " 0\n";
    };
    const QByteArray named = hypothesis(" between group a and group b", "less than");
    EXPECT_EQ(verdictFor("txt", hypothesis("", "less than"), named), "identical");
    EXPECT_EQ(verdictFor("txt", hypothesis("", "greater than"), named), "different");
    EXPECT_EQ(verdictFor("txt", hypothesis(" between group b and group a", "less than"), named), "different");
    expectVerdicts(
        "txt",
        {{"mean of the differences \n                  -1.58\n", "mean difference \n          -1.58\n", "identical"},
         {"mean of the differences \n                  -1.58\n", "mean difference \n          -1.85\n", "different"},
         {"Wilcoxon rank sum test\n", "Wilcoxon rank sum exact test\n", "identical"},
         {"Wilcoxon rank sum test with continuity correction\n", "Wilcoxon rank sum exact test\n", "different"},
         {"       a     b\n1:     1   0.5\n", "Key: <a>\n       a     b\n   <int> <num>\n1:     1   0.5\n",
          "identical"},
         {"lavaan 0.6.15 ended normally after 28 iterations\n", "lavaan 0.7-2 ended normally after 31 iterations\n",
          "identical"},
         {"lavaan 0.6.15 ended normally after 28 iterations\n",
          "lavaan 0.7-2 did NOT end normally after 31 iterations\n", "different"},
         {"$ hp <dbl> 110, 93, 175, 18…\n", "$ hp <dbl> 110, 93, 175, 180,…\n", "identical"},
         {"$ hp <dbl> 110, 93, 175, 18…\n", "$ hp <dbl> 110, 93, 157, 180,…\n", "different"}});
}

TEST(Versions, ASavedResultIsComparedByWhatItSays)
{
    const TempFolder folder;
    makeWithR("tests/compare/write_results.R", folder, {});
    const CompareOptions options{.environment = [environment = prepareEnvironment({}, {}, {})] { return environment; }};
    const auto compare = [&](const QString& name, const QString& reference, const QString& actual) {
        const QString file = u'/' + name + ".rds";
        return compareFiles(folder.path(reference + file), folder.path(actual + file), options);
    };
    for (const QString name : {"test", "curve", "summary", "survival", "foreign", "paths"}) {
        const OutputComparison later = compare(name, "reference", "later");
        EXPECT_EQ(later.verdict, OutputVerdict::Identical) << qPrintable((listed(later) + later.notes).join(name));
        EXPECT_EQ(compare(name, "reference", "changed").verdict, OutputVerdict::Different) << qPrintable(name);
    }
    EXPECT_EQ(compare("test", "later", "reference").verdict, OutputVerdict::Different);
    EXPECT_EQ(compare("own", "reference", "later").verdict, OutputVerdict::Different);
}

} // namespace
} // namespace reprise
