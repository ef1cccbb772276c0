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
    EXPECT_EQ(verdictFor("txt", "N = 9\nGoodness of Fit Index:\nOur own: 0.93\n", "N = 9\n"), "different");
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

TEST(Versions, TheListOfCitedWorksIsNoResult)
{
    const auto page = [](const QByteArray& entry, const QByteArray& after) -> QByteArray {
        return "<p>b = 0.41</p><div id='refs'><div id='ref-w'>" + entry + "</div></div><p>" + after + "</p>";
    };
    const OutputComparison output =
        compared("html", page("2016. New York: Springer.", "N = 9"), page("2016.", "N = 9"));
    EXPECT_EQ(output.verdict, OutputVerdict::Identical);
    EXPECT_THAT(output.noise, testing::Contains("the list of cited works"));
    EXPECT_EQ(verdictFor("html", page("2016.", "N = 9"), page("2016.", "N = 8")), "different");
    const QByteArray plain = "# References\n\nWickham, H. 2016. Ggplot2. ";
    EXPECT_EQ(verdictFor("md", plain + "New York: Springer.", plain + "Springer."), "look");
}

TEST(Versions, OfPandocWriteCodeAndTablesInTheirOwnLatex)
{
    const auto paper = [](const QByteArray& pipe, const QByteArray& printed, const QByteArray& rest) -> QByteArray {
        return "\\IfFileExists{upquote.sty}{}{}\n\\providecommand{\\tightlist}{}\n\\begin{document}\n"
               "\\begin{Shaded}\n\\begin{Highlighting}[]\n\\NormalTok{cars }\\OperatorTok{" +
               pipe + "}\\KeywordTok{ nrow}\\NormalTok{()}\n\\CommentTok{" + printed +
               "}\n\\end{Highlighting}\n\\end{Shaded}\n" + rest + "\n\\end{document}\n";
    };
    const QByteArray old =
        paper("%>%", "## [1] 50", "\\leavevmode\\hypertarget{ref-w}{}%\nNew York:\nSpringer.\n\nN = 9");
    const auto against = [&](const QByteArray& printed, const QByteArray& last) {
        return verdictFor(
            "tex", old,
            paper("\\%\\textgreater{}\\%", printed,
                  "\\bibitem[\\citeproctext]{ref-w}\nSpringer.\n\n{\\def\\LTcaptype{none}\n" + last + '}'));
    };
    EXPECT_EQ(against("\\#\\# [1] 50", "N = 9"), "identical");
    EXPECT_EQ(against("\\#\\# [1] 49", "N = 9"), "different");
    EXPECT_EQ(against("\\#\\# [1] 50", "N = 8"), "different");
}

TEST(Versions, APagedTableIsComparedByItsCells)
{
    const auto page = [](const QByteArray& type, const QByteArray& mean, const QByteArray& total) -> QByteArray {
        return R"(<p>Means</p><script data-pagedtable-source type="application/json">{"columns":[{"label":["group"],)"
               R"("name":[1],"type":[")" +
               type + R"("]},{"label":["mean"],"name":[2]}],"data":[{"1":"men","2":")" + mean +
               R"("}],"options":{"rows":{"total":[)" + total + "]}}}</script>";
    };
    EXPECT_EQ(verdictFor("html", page("fctr", "0.41", "12"), page("fct", "0.41", "12")), "identical");
    EXPECT_EQ(verdictFor("html", page("fct", "0.41", "12"), page("fct", "0.41", "13")), "different");
    EXPECT_THAT(listed(compared("html", page("fct", "0.41", "12"), page("fct", "0.47", "12"))),
                testing::ElementsAre(R"(value: row "men", column "mean": 0.41 -> 0.47)"));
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
    for (const QString name : {"test", "curve", "summary", "survival", "margins", "arms", "foreign", "paths"}) {
        const OutputComparison later = compare(name, "reference", "later");
        EXPECT_EQ(later.verdict, OutputVerdict::Identical) << qPrintable((listed(later) + later.notes).join(name));
        EXPECT_EQ(compare(name, "reference", "changed").verdict, OutputVerdict::Different) << qPrintable(name);
    }
    EXPECT_EQ(compare("test", "later", "reference").verdict, OutputVerdict::Different);
    EXPECT_EQ(compare("own", "reference", "later").verdict, OutputVerdict::Different);
}

} // namespace
} // namespace reprise
