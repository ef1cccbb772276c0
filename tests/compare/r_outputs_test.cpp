#include "compare/figure.h"
#include "comparing.h"

#include <readstat.h>

namespace reprise
{
namespace
{

using testing::Contains;

const CompareOptions& inContainer()
{
    static const CompareOptions options{
        .environment = [environment = prepareEnvironment({}, {}, {})] { return environment; }};
    return options;
}

/// What write_outputs.R makes, with real R.
const TempFolder& outputs()
{
    static const TempFolder folder;
    [[maybe_unused]] static const QByteArray log =
        must(evaluateR(must(inContainer().environment()), must(readFile(sourcePath("tests/compare/write_outputs.R"))),
                       {{folder.path(), "/outputs", true}}));
    return folder;
}

OutputComparison against(const QString& folder, const QString& name)
{
    return compareFiles(outputs().path("reference/" + name), outputs().path(folder + u'/' + name), inContainer());
}

void expectSameThenChanged(const QStringList& names, OutputVerdict changed)
{
    for (const QString& name : names) {
        const OutputComparison again = against("again", name);
        EXPECT_EQ(again.verdict, OutputVerdict::Identical)
            << (QStringList{name} + listed(again) + again.notes).join(u'\n').toStdString();
        EXPECT_NE(again.comparedBy, ComparedBy::Bytes) << name.toStdString();
        EXPECT_EQ(against("changed", name).verdict, changed) << name.toStdString();
    }
}

TEST(ROutputs, PrintedAtAnotherWidth)
{
    expectSameThenChanged(
        {"frame.txt", "matrix.txt", "summary.txt", "model.txt", "vector.txt", "named.txt", "test.txt"},
        OutputVerdict::Different);
    EXPECT_THAT(listed(against("changed", "frame.txt")),
                testing::ElementsAre(R"(count: line 21, row "Toyota Corolla", "carb": 1 -> 7)"));
}

TEST(ROutputs, ObjectsAndFittedModels)
{
    expectSameThenChanged({"people.rds", "native.rds", "pooled.rds", "pooled_with_more.rds", "glm.rds", "closure.rds",
                           "mixed.rds", "series.rds", "counts.rds", "all.RData"},
                          OutputVerdict::Different);
    EXPECT_THAT(listed(against("changed", "glm.rds")),
                Contains(Holds(R"(coefficient table, row "carb", column "Estimate")")));
}

TEST(ROutputs, ASavedSessionListingIsNoResult)
{
    expectSameThenChanged({"with_session.rds"}, OutputVerdict::Different);
    EXPECT_EQ(verdictOf({against("again", "session.rds")}), Verdict::Unverified);
}

TEST(ROutputs, AttributesAndSlotsWhateverTheirNames)
{
    expectSameThenChanged(
        {"panel.rds", "read.rds", "day.rds", "family.rds", "spec.rds", "index.rds", "names.rds", "dim.rds"},
        OutputVerdict::Different);
}

TEST(ROutputs, WorkbooksAndStata)
{
    expectSameThenChanged({"book.xlsx", "times.xlsx", "gap.xlsx", "truth.xlsx", "cars.dta"}, OutputVerdict::Different);
    EXPECT_THAT(listed(against("changed", "times.xlsx")),
                Contains(Holds("2020-01-31 12:00:01 -> 2020-01-31 12:00:07")));
}

TEST(ROutputs, WhatAWorkbookShowsBesideItsValues)
{
    expectSameThenChanged({"italic.xlsx", "colour.xlsx", "fill.xlsx", "suffix.xlsx", "condition.xlsx", "hidden.xlsx",
                           "named.xlsx", "comment.xlsx", "blank.xlsx", "last.xlsx"},
                          OutputVerdict::Different);
    expectSameThenChanged({"rule.xlsx"}, OutputVerdict::Look);
}

TEST(ROutputs, TextTimeZonesAndFileLabels)
{
    expectSameThenChanged({"text.rds", "zone.rds", "labelled.dta"}, OutputVerdict::Different);
}

TEST(ROutputs, ASavedFitIsComparedByItsEstimates)
{
    EXPECT_EQ(against("again", "exact.rds").verdict, OutputVerdict::Identical);
    EXPECT_EQ(against("changed", "exact.rds").verdict, OutputVerdict::Different);
}

TEST(ROutputs, Figures)
{
    expectSameThenChanged({"plot.pdf", "points.pdf", "plot.png", "plot.jpg", "plot.svg", "plot.eps"},
                          OutputVerdict::Look);
    EXPECT_EQ(verdictOf({against("again", "blank.pdf")}), Verdict::Unverified);
    const QImage reference = must(renderFigure(outputs().path("reference/plot.svg"), 1, 300)).image;
    const QImage changed = must(renderFigure(outputs().path("changed/plot.svg"), 1, 300)).image;
    EXPECT_EQ(reference.size(), QSize(300, 300));
    EXPECT_TRUE(differenceImage(reference, reference).allGray());
    EXPECT_FALSE(differenceImage(reference, changed).allGray());
}

TEST(ROutputs, PointsInAFontThatIsLackingNeedALook)
{
    // Fonts are looked up once in a process, so another one has to go without them.
    if (qEnvironmentVariableIsSet("POINTS_FOLDER")) {
        const QDir folder(qEnvironmentVariable("POINTS_FOLDER"));
        EXPECT_EQ(
            compareFiles(folder.filePath("reference/points.pdf"), folder.filePath("changed/points.pdf"), {}).verdict,
            OutputVerdict::Look);
        return;
    }
    const TempFolder fonts{{"fonts.conf", "<fontconfig/>"}};
    QProcess withoutFonts;
    withoutFonts.setEnvironment(
        {"FONTCONFIG_FILE=" + fonts.path("fonts.conf"), "POINTS_FOLDER=" + outputs().path(), "HOME=" + fonts.path()});
    withoutFonts.start(QCoreApplication::applicationFilePath(), {"--gtest_filter=ROutputs.PointsInAFont*"});
    withoutFonts.waitForFinished(-1);
    EXPECT_THAT(QString(withoutFonts.readAllStandardOutput()), Holds("[  PASSED  ] 1 test"));
}

TEST(ROutputs, AChangedPictureInADocumentNeedsALook)
{
    const auto page = [](const QString& folder, const QByteArray& text) {
        return "<p>" + text + "</p><img src='data:image/png;base64," + outputs().read(folder + "/plot.png").toBase64() +
               "'>";
    };
    EXPECT_EQ(verdictFor("html", page("reference", "1"), page("again", "1")), "identical");
    EXPECT_EQ(verdictFor("html", page("reference", "1"), page("changed", "1")), "look");
    EXPECT_EQ(verdictFor("html", page("reference", "1"), page("changed", "2")), "different");
}

TEST(ROutputs, CutShortIsUnreadable)
{
    for (const QString name :
         {"all.RData", "book.xlsx", "cars.dta", "plot.pdf", "plot.png", "plot.jpg", "plot.svg", "plot.eps"}) {
        const QByteArray whole = outputs().read("reference/" + name);
        EXPECT_EQ(verdictFor(QFileInfo(name).suffix(), whole, whole.left(whole.size() * 3 / 4), inContainer()),
                  "unreadable")
            << name.toStdString();
    }
}

TEST(ROutputs, ABatchTranscriptMatchesWhatTheScriptPrinted)
{
    const QByteArray printed = outputs().read("a.R.out");
    EXPECT_THAT(listed(compared("Rout", outputs().read("a.Rout"), printed)), testing::IsEmpty());
    const auto verdictWith = [](const QString& name, const QByteArray& console) {
        const TempFolder references{{name, outputs().read("a.Rout")}};
        const TempFolder consoles{{"code/a.R.out", console}, {"code/b.R.out", "[1] 2\n"}};
        return verdictOf(
            must(compareFolders(references.path(), TempFolder().path(), {.consoleFolder = consoles.path()})));
    };
    EXPECT_EQ(verdictWith("a.Rout", printed), Verdict::Identical);
    EXPECT_EQ(verdictWith("logs/a.log", printed), Verdict::Identical);
    for (const char* value : {"1.5", "0.3", "42", "120", "7.25", "222", "987", "73.217", "37.22727", "0.07939"})
        EXPECT_EQ(verdictWith("a.Rout", QByteArray(printed).replace(value, QByteArray("9") + value)),
                  Verdict::Different)
            << value;
    EXPECT_EQ(verdictWith("a.Rout", QByteArray(printed).replace("+ age 7.25\n", "")), Verdict::Different);
}

TEST(ROutputs, AResultThatWasPrintedAsAMessageNeedsALook)
{
    EXPECT_EQ(verdictFor("Rout", outputs().read("b.Rout"), "[1] 1 2 3\n"), "look");
    EXPECT_EQ(verdictFor("Rout", outputs().read("b.Rout"), outputs().read("b.Rout").replace("N = 3", "N = 4")),
              "different");
}

QByteArray spssFile(double value, const char* label, readstat_compress_t compression)
{
    QByteArray bytes;
    readstat_writer_t* writer = readstat_writer_init();
    readstat_set_data_writer(writer, [](const void* data, size_t size, void* target) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
        return static_cast<ssize_t>(size);
    });
    readstat_label_set_t* labels = readstat_add_label_set(writer, READSTAT_TYPE_DOUBLE, "groups");
    readstat_label_double_value(labels, 1, label);
    readstat_variable_t* variable = readstat_add_variable(writer, "group", READSTAT_TYPE_DOUBLE, 0);
    readstat_variable_set_label_set(variable, labels);
    readstat_writer_set_compression(writer, compression);
    readstat_begin_writing_sav(writer, &bytes, 1);
    readstat_begin_row(writer);
    readstat_insert_double_value(writer, variable, value);
    readstat_end_row(writer);
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return bytes;
}

TEST(Spss, ValuesAndTheirLabels)
{
    const QByteArray reference = spssFile(1, "treated", READSTAT_COMPRESS_NONE);
    EXPECT_EQ(verdictFor("sav", reference, spssFile(1, "treated", READSTAT_COMPRESS_ROWS)), "identical");
    EXPECT_EQ(verdictFor("sav", reference, spssFile(2, "treated", READSTAT_COMPRESS_NONE)), "different");
    EXPECT_EQ(verdictFor("sav", reference, spssFile(1, "control", READSTAT_COMPRESS_NONE)), "different");
    EXPECT_EQ(verdictFor("sav", reference, reference.chopped(6)), "unreadable");
}

} // namespace
} // namespace reprise
