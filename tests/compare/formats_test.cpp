#include "comparing.h"
#include "support/rscript.h"

namespace reprise
{
namespace
{

OutputComparison savedAgainst(const QString& folder, const QString& name)
{
    static const TempFolder saved;
    static const CompareOptions options = [] {
        makeWithR("tests/compare/write_formats.R", saved, {});
        return CompareOptions{.environment = [environment = prepareEnvironment({}, {}, {})] { return environment; }};
    }();
    return compareFiles(saved.path("reference/" + name), saved.path(folder + u'/' + name), options);
}

TEST(Formats, AreComparedByWhatTheyHold)
{
    for (const QString name : {"table.csv.xz", "table.csv.bz2", "results.tar.gz", "table.rtf", "table.odt",
                               "slides.pptx", "plot.rds", "fit.rds"}) {
        const OutputComparison again = savedAgainst("again", name);
        EXPECT_EQ(again.verdict, OutputVerdict::Identical)
            << (QStringList{name} + listed(again) + again.notes).join(u'\n').toStdString();
        const OutputComparison changed = savedAgainst("changed", name);
        EXPECT_EQ(changed.verdict, OutputVerdict::Different) << name.toStdString();
        EXPECT_LT(changed.differentCount, 30) << name.toStdString();
    }
}

TEST(Formats, ACutArchiveOrRtfIsUnreadable)
{
    EXPECT_EQ(verdictFor("zip", "PK\3\4 cut", "PK\3\4 cut"), "unreadable");
    EXPECT_EQ(verdictFor("rtf", R"({\rtf1 {\b 0.41})", R"({\rtf1 {\b 0.41})"), "unreadable");
}

TEST(Formats, MarkupInPrintedTextIsMarkup)
{
    const char* table = "<table style='width:1em'>\n<tr><td>age</td><td>0.41</td></tr>\n</table>\n";
    expectVerdicts(
        "txt",
        {{table, "<table style=\"width:1em\">\n<tr><td>age</td><td>0.41</td></tr>\n</table>\n", "identical"},
         {table, "<table style='width:1em'>\n<tr><td>age</td><td>0.47</td></tr>\n</table>\n", "different"},
         {table, "<table style='width:1em'>\n<tr><td>age</td><td><b>0.41</b></td></tr>\n</table>\n", "different"}});
}

TEST(Formats, AGreetingIsNoResultButWhatAHiddenChunkPrintsIs)
{
    const auto knitted = [](const QByteArray& printed) {
        return "```r\nlibrary(mgcv)\n```\n\n```\n## " + printed + "\n```\n\nN is 20.\n";
    };
    EXPECT_EQ(verdictFor("md", knitted("This is mgcv 1.8-31."), knitted("This is mgcv 1.9-1.")), "identical");
    EXPECT_EQ(verdictFor("md", knitted("[1] 0.41"), knitted("[1] 0.47")), "different");
    EXPECT_EQ(verdictFor("md", knitted("Best model: A"), knitted("Best model: B")), "different");
}

TEST(Formats, OfMessagesOnlyTheCountsAreResults)
{
    const auto page = [](const QByteArray& printed) { return "<p>N is 20.</p><pre>" + printed + "</pre>"; };
    EXPECT_EQ(verdictFor("html", page("Warning: `size` is deprecated."), page("Warning: Use `linewidth`.")), "look");
    EXPECT_EQ(verdictFor("html", page("Warning: few cases\nBest: A"), page("Warning: few cases\nBest: B")), "look");
    const auto said = [](const QByteArray& text) {
        return "<p>N is 20.</p><div class='cell-output cell-output-stderr'><pre><code>" + text + "</code></pre></div>";
    };
    EXPECT_EQ(verdictFor("html", said("Warning: `size` is deprecated."), said("Warning: Use `linewidth`.")),
              "identical");
    EXPECT_EQ(verdictFor("html", said("Kept 412 cases"), said("Kept 409 cases")), "different");
    EXPECT_NE(verdictFor("md", "From 0.1--0.2", "From 0.1-0.2"), "identical");
    const QByteArray old = "## mutate: changed 3 values (0 new NA)\n## > rows only in y (4)";
    EXPECT_EQ(
        verdictFor("html", page(old), page("## mutate: changed 3 values (0 new NAs)\n## > rows only in towns (4)")),
        "identical");
    EXPECT_EQ(
        verdictFor("html", page(old), page("## mutate: changed 3 values (1 new NAs)\n## > rows only in towns (4)")),
        "different");
}

TEST(Formats, APlotThatAnotherVersionSavedIsBuiltAnew)
{
    EXPECT_EQ(savedAgainst("again", "aged-plot.rds").verdict, OutputVerdict::Identical);
    EXPECT_EQ(savedAgainst("changed", "aged-plot.rds").verdict, OutputVerdict::Different);
    EXPECT_EQ(savedAgainst("changed", "aged-scale.rds").verdict, OutputVerdict::Different);
    EXPECT_EQ(savedAgainst("changed", "aged-steps.rds").verdict, OutputVerdict::Look);
    EXPECT_EQ(savedAgainst("changed", "own-method.rds").verdict, OutputVerdict::Look);
}

} // namespace
} // namespace reprise
