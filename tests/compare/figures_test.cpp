#include "compare/figure.h"
#include "comparing.h"
#include "support/rscript.h"

#include <QPainter>

namespace reprise
{
namespace
{

/// REPRISE_FIGURES and REPRISE_FIGURE_SEED give more figures, and others.
TEST(Drawings, OtherLooksAreCloseAndOtherContentNeverIs)
{
    const TempFolder folder;
    makeWithR("tests/compare/write_figures.R", folder,
              {qEnvironmentVariable("REPRISE_FIGURES", "10"), qEnvironmentVariable("REPRISE_FIGURE_SEED", "1")});
    std::map<bool, int> pairs;
    int close = 0;
    for (const QString& name : listFiles(folder.path())) {
        if (name.endsWith("reference.pdf"))
            continue;
        const OutputComparison output =
            compareFiles(folder.path(name.section(u'/', 0, 0) + "/reference.pdf"), folder.path(name), {});
        const bool isSame = name.contains("/same-");
        ++pairs[isSame];
        close += isSame && output.matches() ? 1 : 0;
        if (!isSame)
            EXPECT_EQ(output.verdict, OutputVerdict::Look) << name.toStdString();
        else if (!output.matches())
            std::cout << name.toStdString() << ": " << listed(output).value(0).toStdString() << '\n';
    }
    std::cout << close << " of " << pairs[true] << " with other looks are close; " << pairs[false]
              << " have other content\n";
    EXPECT_GE(pairs[false], 50);
    EXPECT_GE(close, 0.9 * pairs[true]);
}

TEST(Drawings, MayBePaintedInAnotherOrderUnlessThatHidesAMark)
{
    const TempFolder folder;
    makeWithR("tests/compare/write_orders.R", folder, {});
    const auto verdictOf = [&](const QString& name) {
        return compareFiles(folder.path("reference.pdf"), folder.path(name + ".pdf"), {}).verdict;
    };
    EXPECT_EQ(verdictOf("reversed"), OutputVerdict::Close);
    EXPECT_EQ(verdictOf("covered"), OutputVerdict::Look);
    EXPECT_EQ(verdictOf("regrouped"), OutputVerdict::Look);
}

TEST(Drawings, ALookIsFreeUnlessItTellsThingsApart)
{
    const TempFolder folder;
    makeWithR("tests/compare/write_looks.R", folder, {});
    const QStringList names = listFiles(folder.path()).filter(QRegularExpression("^(same|other)-"));
    EXPECT_EQ(names.size(), 15);
    for (const QString& name : names) {
        const OutputComparison output = compareFiles(folder.path("reference.pdf"), folder.path(name), {});
        EXPECT_EQ(output.verdict, name.startsWith("same") ? OutputVerdict::Close : OutputVerdict::Look)
            << qPrintable(name + listed(output).value(0));
    }
}

TEST(Drawings, TheHabitsOfAnotherVersionOfGgplotAreNoContent)
{
    const TempFolder folder;
    makeWithR("tests/compare/write_versions.R", folder, {});
    for (const QString kind : {"keys", "ticks", "density", "curve", "bars", "facets"}) {
        const auto against = [&](const char* name) {
            return compareFiles(folder.path(kind + "/reference.pdf"), folder.path(kind + name), {});
        };
        EXPECT_TRUE(against("/same.pdf").matches()) << qPrintable(kind + listed(against("/same.pdf")).value(0));
        EXPECT_EQ(against("/other.pdf").verdict, OutputVerdict::Look) << qPrintable(kind);
    }
}

TEST(Drawings, TrailingZerosCountInACode)
{
    const auto naming = [](const QByteArray& item) -> QByteArray {
        return "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='99'><text x='9' y='20'>1.8</text>"
               "<text x='9' y='40'>1.9</text><text x='9' y='60'>" +
               item + "</text><circle cx='99' cy='60' r='3'/></svg>";
    };
    EXPECT_EQ(verdictFor("svg", naming("2.0"), naming("2.00")), "close");
    EXPECT_EQ(verdictFor("svg", naming("1.1"), naming("1.10")), "look");
}

TEST(Rasters, AreAlignedAndSayWhereTheyChanged)
{
    const auto picture = [](int shift, int barHeight) {
        QImage image(400, 300, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.translate(shift, 0);
        painter.drawRect(40, 20, 320, 260);
        painter.fillRect(60, 100, 40, 180, Qt::blue);
        painter.fillRect(300, 280 - barHeight, 40, barHeight, Qt::blue);
        return image;
    };
    const TempFolder folder;
    const auto changeTo = [&](const QImage& actual) {
        picture(0, 40).save(folder.path("reference.png"));
        actual.save(folder.path("actual.png"));
        const OutputComparison output = compareFiles(folder.path("reference.png"), folder.path("actual.png"), {});
        EXPECT_EQ(output.verdict, OutputVerdict::Look);
        return output.differences.at(0);
    };
    EXPECT_EQ(changeTo(picture(12, 40)).size, 0);
    const Difference small = changeTo(picture(12, 60));
    EXPECT_THAT(small.actual, Holds("in the lower right"));
    EXPECT_GT(changeTo(picture(0, 200)).size, small.size);
}

} // namespace
} // namespace reprise
