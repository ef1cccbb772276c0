#include "comparing.h"

namespace reprise
{
namespace
{

/// Sets each word by itself, as TeX does. A line that starts with | is shaded, one of = is the rule of a table and one
/// of _ that of a footnote. A form feed starts a page.
QByteArray typeset(const QByteArray& text)
{
    QByteArray objects;
    QByteArray kids;
    int pages = 0;
    for (const QByteArray& page : text.split('\f')) {
        QByteArray drawn;
        for (int y = 700; QByteArray line : page.split('\n')) {
            const QByteArray height = QByteArray::number(y -= 12);
            if (line == "=" || line == "_") {
                drawn += "70 " + QByteArray::number(y + 6) + (line == "=" ? " 200" : " 100") + " .4 re f\n";
                y += 4;
                continue;
            }
            if (line.startsWith('|'))
                drawn += "q .97 g 1 0 0 1 60 " + height + " cm 0 -3 400 12 re f Q\n";
            drawn += "BT /F 10 Tf 70 " + height + " Td [(" +
                     line.replace('|', "").replace(' ', ")-300(").replace('\t', ")-2000(") + ")] TJ ET\n";
        }
        drawn += "BT /F 10 Tf 300 40 Td (" + QByteArray::number(++pages) + ") Tj ET";
        kids += QByteArray::number(2 * pages + 1) + " 0 R ";
        objects +=
            QString("%1 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %2 0 R/Resources<</Font<</F"
                    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n%2 0 obj<</Length %3>>stream\n")
                .arg(2 * pages + 1)
                .arg(2 * pages + 2)
                .arg(drawn.size())
                .toUtf8() +
            drawn + "\nendstream endobj\n";
    }
    return "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[" + kids + "]/Count " +
           QByteArray::number(pages) + ">>endobj\n" + objects + "trailer<</Root 1 0 R>>\n%%EOF\n";
}

TEST(PdfDocuments, AreComparedByTextAndNumbersWhateverTheirBreaksAndDate)
{
    const QByteArray paper = "Trust and age\nMarch 4, 2020\n"
                             "We asked each of the people in the sample how far they trust\n"
                             "their neighbours, and fitted one model for each of the waves. The\n"
                             "effect of age is 0.41 in the first wave, and it is smaller later on.\n"
                             "term\testimate\n|log\\(income\\)\t0.52\nage\t0.41";
    const auto verdictWith = [&](const char* from, const QByteArray& to) {
        return verdictFor("pdf", typeset(paper), typeset(QByteArray(paper).replace(from, to)));
    };
    EXPECT_EQ(verdictWith("trust\ntheir neighbours,", "trust their neigh-\fbours,"), "identical");
    EXPECT_EQ(verdictWith("March 4, 2020", QLocale::c().toString(QDate::currentDate(), "MMMM d, yyyy").toUtf8()),
              "identical");
    EXPECT_EQ(verdictFor("pdf", typeset(paper + "\nTable 6: Effects"), typeset(paper + "\nTable 1: Effects")),
              "identical");
    EXPECT_EQ(verdictWith("is 0.41", "is 0.47"), "different");
    EXPECT_EQ(verdictWith("is 0.41", "is 0.14"), "different");
    EXPECT_EQ(verdictWith("is 0.41", "is -0.41"), "different");
    EXPECT_EQ(verdictWith("their neighbours,", "their neigh\nbours,"), "look");
    EXPECT_EQ(verdictWith("smaller", "larger"), "different");
    EXPECT_EQ(verdictWith("0.52", "0.58"), "different");
    EXPECT_EQ(verdictWith("0.52\nage\t0.41", "0.41\nage\t0.52"), "different");
}

const QByteArray opening = "We asked each of the people in the sample how far they trust\n"
                           "their neighbours, and fitted one model for each of the waves. The\n"
                           "effect of age is 0.41 in the first wave, and in the others it is";
const QByteArray ending = "smaller, as we had expected from the start of the study.";

TEST(PdfDocuments, TablesCaptionsAndFootnotesMayFloat)
{
    const QByteArray men = "\n\nTable 1: Men\n=\nterm\testimate\n=\nage\t0.41\n=\nNote. Of the first wave.\n\n";
    const QByteArray women = QByteArray(men).replace("1: Men", "2: Women").replace("0.41", "0.52");
    const QByteArray figure = "\n\nFigure 1: Trust by age, in\nall waves\n\n";
    const QByteArray note = "\n\n_\n1 In 2019.";
    const QByteArray paper = typeset(opening + '\n' + ending + men + women + figure + note);
    const auto against = [&](const QByteArray& first, const QByteArray& second) {
        return verdictFor("pdf", paper, typeset(opening + note + '\f' + figure + first + second + ending));
    };
    EXPECT_EQ(against(men, women), "identical");
    EXPECT_EQ(against(QByteArray(men).replace("0.41", "0.52"), QByteArray(women).replace("0.52", "0.41")), "different");
    EXPECT_EQ(against(men, QByteArray(women).replace("first", "last")), "different");
}

TEST(PdfDocuments, ACellCountsWithItsColumnAndANumberAfterDotsIsNoPage)
{
    const auto paper = [](const QByteArray& row) {
        return typeset(opening + "\n\n=\nage\t0.41\t0.52\n=\n" + row + "\n=\n\n" + ending);
    };
    EXPECT_EQ(verdictFor("pdf", paper("sex\t0.33"), paper("sex\t\t\t0.33")), "look");
    EXPECT_EQ(verdictFor("pdf", paper("sex\t0.33"), paper("sex \t0.33")), "identical");
    for (const QByteArray start : {"\n", "\n## "}) {
        const auto bare = [&](const QByteArray& row) {
            return typeset(opening + '\n' + start + "age\t0.41\t0.52" + start + row + "\n\n" + ending);
        };
        EXPECT_NE(verdictFor("pdf", bare("sex\t0.33"), bare("sex\t\t\t0.33")), "identical") << start.constData();
    }
    EXPECT_EQ(verdictFor("pdf", typeset(opening + "\nCases . . . . . 12"), typeset(opening + "\nCases . . . . . 13")),
              "different");
}

TEST(PdfDocuments, ALongTableRepeatsItsHead)
{
    const QByteArray head = "=\nterm\testimate\n=\n";
    const auto paper = [&](const QByteArray& between) {
        return typeset(opening + "\n\n" + head + "age\t0.41" + between + "income\t0.52\n=\n\n" + ending);
    };
    EXPECT_EQ(verdictFor("pdf", paper("\n"), paper('\f' + head)), "identical");
    EXPECT_EQ(verdictFor("pdf", paper("\n"), paper("\f")), "identical");
    EXPECT_EQ(verdictFor("pdf", paper("\n"), paper("\f=\nterm\terror\n=\n")), "different");
}

TEST(PdfDocuments, OtherEntriesAmongTheCitedWorksNeedALook)
{
    const auto paper = [](const QByteArray& entry, const QByteArray& cases) {
        return typeset(opening + "\n\nReferences\nWickham. 2016. " + entry + "\n\nAppendix\nThere were " + cases + '.');
    };
    EXPECT_EQ(verdictFor("pdf", paper("Springer.", "90"), paper("Sprin-\nger.", "90")), "identical");
    EXPECT_EQ(verdictFor("pdf", paper("Springer.", "90"), paper("New York: Springer.", "90")), "look");
    EXPECT_EQ(verdictFor("pdf", paper("Springer.", "90"), paper("Springer.", "91")), "different");
}

TEST(PdfDocuments, AddressesAndContentsDependOnTheBreaks)
{
    const auto paper = [](const QByteArray& page, const QByteArray& address) {
        return typeset("Contents\n1\tResults\t\t\t" + page + "\n\n" + opening + " at https://doi.org/" + address);
    };
    EXPECT_EQ(verdictFor("pdf", paper("3", "10.1177/25152"), paper("4", "10.\n1177/25\n152")), "identical");
    EXPECT_EQ(verdictFor("pdf", paper("3", "10.1177/25152"), paper("3", "10.\n1177/25\n153")), "different");
}

} // namespace
} // namespace reprise
