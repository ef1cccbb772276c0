#include "document/document.h"
#include "report/wording.h"
#include "sample_report.h"

namespace reprise
{
namespace
{

using testing::Not;

QString textOfHtml(const QByteArray& html)
{
    return documentAsMarkdown(must(parseDocument(html, DocumentFormat::Html)));
}

QStringList bothForms(const Report& report)
{
    return {reportAsText(report), textOfHtml(reportAsHtml(report, {}))};
}

TEST(Headline, SaysReproducesOnlyOfAMatchWithPublishedOutputs)
{
    for (const char* name : enumNames(Verdict{})) {
        for (const auto& [run, referenceRun] : {std::pair{0, 0}, {2, 0}, {2, 1}}) {
            const Report report{.verdict = *enumNamed<Verdict>(name), .runNumber = run, .referenceRun = referenceRun};
            const bool success = exitCodeOf(report.verdict) == 0;
            for (const QString& form : bothForms(report)) {
                EXPECT_EQ(form.contains("reproduce"), success && run > 0 && referenceRun == 0) << name;
                EXPECT_EQ(form.contains("repeats run 1"), success && referenceRun > 0) << name;
            }
        }
    }
}

TEST(Headline, CountsTheOutputs)
{
    EXPECT_EQ(headline(SampleReport().report),
              "The code ran, but its outputs differ from the references: 2 of 7 results match; 3 differ; "
              "1 was not written; 1 needs a look.");
    EXPECT_EQ(headline({.verdict = Verdict::Identical, .outputs = {{.verdict = OutputVerdict::Identical}}}),
              "The outputs match the references: 1 of 1 result matches.");
}

TEST(Report, RanksDifferencesAcrossOutputs)
{
    const SampleReport sample;
    const auto ranked = rankedDifferences(sample.report);
    EXPECT_EQ(sample.report.outputs[ranked.front().output].path, "models.tex");
    EXPECT_EQ(ranked.front().difference.kind, DifferenceKind::Sign);
    EXPECT_EQ(ranked.back().difference.kind, DifferenceKind::WithinTolerance);
}

TEST(Report, PutsWhatLimitsTheVerdictBeforeTheDifferences)
{
    SampleReport sample;
    sample.output("same.html").rule = OutputRule{.path = "*.html", .ignoreColumns = {"seconds"}};
    decideLook(sample.output("figure.pdf"), true);
    sample.report.notes << "The repairer had the article.";
    for (const QString& form : bothForms(sample.report)) {
        const QString top = form.left(form.indexOf("Differences, most important first"));
        for (const char* part : {"fit.R:12: A published number was typed in.", "maps.R: Needs licensed data.",
                                 "seconds", "A person accepted", "after changes to 1 file", "had the article"})
            EXPECT_THAT(top, Holds(part));
        for (const char* part : {"Written by fit.R:40", "rule (setwd)", "It failed earlier.", "4.2.2", "-0.087",
                                 "2 found, 1 not found", "t(88) = 7.77"})
            EXPECT_THAT(form.mid(top.size()), Holds(part));
    }
}

TEST(Report, CountsWhatItDoesNotList)
{
    Report report{.outputs = {{.differences = std::vector<Difference>(1200), .moreDifferences = 5000}}};
    EXPECT_THAT(reportAsText(report), Holds("and 6,180 more"));
    EXPECT_THAT(reportAsHtml(report, {}), Holds("and 5,200 more"));
}

TEST(HtmlReport, HoldsItsFiguresPatchAndLog)
{
    const SampleReport sample;
    const QByteArray html =
        reportAsHtml(sample.report, {"--- a/fit.R\n+++ b/fit.R\n-setwd(\"C:/me\")\n+# setwd\n",
                                     "first" + QString(300'000, u'\n') + "last", sample.folder.path("references"),
                                     sample.folder.path("outputs")});
    const Document document = must(parseDocument(html, DocumentFormat::Html));
    const auto isPng = [](const DocumentBlock& block) { return block.image.startsWith("\x89PNG"); };
    EXPECT_EQ(std::ranges::count_if(document.blocks, isPng), 3);
    for (const char* part : {"-setwd(\"C:/me\")", "first", "100,009 characters are left out", "last", "2.2.9"})
        EXPECT_THAT(documentAsMarkdown(document), Holds(part));
    EXPECT_THAT(html, Holds("<del>-0.087</del><ins>0.087</ins>"));
    EXPECT_EQ(html.count("src="), html.count("src=\"data:"));
    EXPECT_THAT(html, Not(Holds("href=")));
}

QJsonValue withEveryText(const QJsonValue& value, const QString& text)
{
    static const QStringList enumKeys{"verdict", "kind", "state", "compared_by", "finding", "by"};
    QJsonArray array;
    for (const auto& item : value.toArray())
        array.append(withEveryText(item, text));
    QJsonObject object = value.toObject();
    for (const QString& key : object.keys())
        if (!enumKeys.contains(key))
            object[key] = withEveryText(object[key], text);
    return value.isString() ? text : value.isArray() ? array : value.isObject() ? object : value;
}

TEST(Report, KeepsAProjectsTextAsText)
{
    const QString text = "</pre><marquee a=\"b\">&amp;\x1b[2J";
    SampleReport sample;
    sample.report.run.steps[0].failure = Failure{.stack = {""}, .warnings = {""}};
    const auto report = fromJson<Report>(withEveryText(toJson(sample.report), text));
    const QByteArray html = reportAsHtml(report, {text, text});
    EXPECT_THAT(html, Not(Holds("<marquee")));
    EXPECT_THAT(textOfHtml(html), Holds("</pre><marquee a=\"b\">&amp;"));
    EXPECT_THAT(reportAsText(report), Not(Holds("\x1b")));
}

TEST(Report, SurvivesJson)
{
    const SampleReport sample;
    EXPECT_EQ(reportAsHtml(fromJson<Report>(toJson(sample.report)), {}), reportAsHtml(sample.report, {}));
}

} // namespace
} // namespace reprise
