#include "document/zip.h"
#include "reading.h"

#include <archive.h>
#include <archive_entry.h>

namespace reprise
{
namespace
{

using testing::ElementsAre;

QByteArray zipOf(const ZipParts& parts)
{
    QByteArray bytes(MiB, '\0');
    size_t used = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
    for (const auto& [name, content] : parts) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.toUtf8().constData());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, content.size());
        archive_write_header(zip, entry);
        archive_write_data(zip, content.constData(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return bytes.left(static_cast<qsizetype>(used));
}

Result<Document> parseBody(const QByteArray& body, ZipParts parts = {})
{
    parts["word/document.xml"] =
        R"(<document xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">)" + body +
        "</document>";
    return parseDocument(zipOf(parts), DocumentFormat::Docx);
}

TEST(Docx, ReadsMergedCellsAndWordsOwnSigns)
{
    const Document document = must(parseBody(R"(<tbl>
<tr><tc><tcPr><vMerge val="restart"/></tcPr><p><r><t>Age</t></r></p></tc>
    <tc><tcPr><gridSpan val="2"/></tcPr><p><r><noBreakHyphen/><t>0.</t></r><del><r><delText>9</delText></r></del>
        <ins><r><t>41</t></r></ins><r><rPr><vertAlign val="superscript"/></rPr><t>**</t></r></p></tc></tr>
<tr><tc><tcPr><vMerge/></tcPr><p/></tc><tc><p><r><sym font="Symbol" char="F02D"/><t>2</t></r></p></tc>
    <tc><p><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>-</t><t>5</t></r></p></tc></tr></tbl>)"));
    EXPECT_THAT(rowsOf(document), ElementsAre("Age|-0.41**|~", "~|-2|10^-5"));
}

TEST(Docx, ReadsListNumbersFormulasAndMarks)
{
    const ZipParts parts{{"word/numbering.xml", R"(<numbering>
<abstractNum abstractNumId="5"><lvl ilvl="0"><start val="1"/></lvl><lvl ilvl="1"><numFmt val="bullet"/></lvl></abstractNum>
<num numId="7"><abstractNumId val="5"/><lvlOverride ilvl="0"><startOverride val="12"/></lvlOverride></num></numbering>)"}};
    const Document document = must(parseBody(R"(
<p><numPr><ilvl val="0"/><numId val="7"/></numPr><r><t>a</t></r><r><footnoteReference id="20"/></r></p>
<p><numPr><ilvl val="1"/><numId val="7"/></numPr><r><rPr><vanish/></rPr><t>-</t></r><r><t>3</t></r></p>
<p><numPr><numId val="7"/></numPr><oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">
<d><dPr><begChr val="["/><endChr val="]"/></dPr><e><sSup><e><r><t>2</t></r></e><sup><r><t>3</t></r></sup></sSup>
<r><t>4</t></r></e></d></oMath></p>)",
                                             parts));
    EXPECT_EQ(documentAsMarkdown(document), "12. a^1\n\n[hidden: -]3\n\n13. [2^3 4]\n");
}

TEST(Docx, KeepsChartsAndFootnotesAndMissesNoPicture)
{
    const ZipParts parts{
        {"word/_rels/document.xml.rels",
         R"(<all><one Id="a" Target="charts/chart1.xml"/><one Id="b" Target="media/lost.png"/></all>)"},
        {"word/charts/chart1.xml", "<v>3.5</v>"},
        {"word/footnotes.xml", "<footnotes><p><r><t>N = 120</t></r></p></footnotes>"}};
    const Document document = must(parseBody(R"(<chart r:id="a"/>)", parts));
    EXPECT_EQ(document.unreadParts.at("charts and embedded objects"), "<v>3.5</v>\n");
    EXPECT_EQ(document.blocks.at(0).text, "N = 120");
    EXPECT_THAT(errorOf(parseBody(R"(<blip r:embed="b"/>)", parts)), Holds("missing"));
}

TEST(Docx, ReadsEmphasisFromRunsStylesAndCells)
{
    const ZipParts parts{{"word/styles.xml", R"(<styles><style styleId="Strong"><rPr><b/></rPr></style>
<style styleId="Sig"><basedOn val="Strong"/><rPr><color val="FF0000"/></rPr></style></styles>)"}};
    const Document document = must(parseBody(R"(<tbl><tblPr><shd fill="00FF00"/></tblPr><tr>
<tc><p><pPr><rPr><b/></rPr></pPr><r><rPr><b val="false"/><u val="none"/><color val="000000"/></rPr><t>1</t></r></p></tc>
<tc><p><r><rPr><rStyle val="Sig"/></rPr><t>2</t></r></p></tc>
<tc><tcPr><shd val="clear" color="auto" fill="FFFF00"/></tcPr><p><r><t>3 </t></r><r><rPr><i/></rPr><t>(4)</t></r></p></tc>
</tr></tbl>)",
                                             parts));
    const auto& row = document.blocks.at(0).table.rows.at(0);
    EXPECT_THAT(row.at(0).marks, ElementsAre());
    EXPECT_THAT(row.at(1).marks, ElementsAre("bold", "colour #ff0000"));
    EXPECT_THAT(row.at(2).marks, ElementsAre("highlight #ffff00", "italics on value 2"));
}

TEST(Docx, RefusesBrokenAndOversizedArchives)
{
    EXPECT_THAT(errorOf(parseBody("<p>")), Holds("not well-formed"));
    EXPECT_THAT(errorOf(parseDocument(zipOf({{"a.txt", "a"}}), DocumentFormat::Docx)), Holds("no Word document"));
    const QByteArray zip = zipOf({{"a", QByteArray(2 * MiB, 'a')}, {"b", QByteArray(2 * MiB, 'b')}});
    EXPECT_EQ(must(unzip(zip, 4 * MiB)).size(), 2);
    EXPECT_THAT(errorOf(unzip(zip, 3 * MiB)), Holds("limit of 3 MiB"));
    QByteArray flipped = zip;
    flipped[500] = static_cast<char>(~flipped[500]);
    EXPECT_THAT(errorOf(unzip(flipped, 8 * MiB)), Holds("corrupt"));
}

} // namespace
} // namespace reprise
