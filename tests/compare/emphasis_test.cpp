#include "comparing.h"

namespace reprise
{
namespace
{

/// A table whose cells are the arguments of a QString, in one format.
struct Layout {
    const char* suffix;
    const char* table;
    QStringList ways; ///< to mark a value, each unlike the others
};

const std::vector<Layout>& layouts()
{
    static const std::vector<Layout> all{
        {"tex",
         "\\definecolor{sig}{HTML}{112299}\\def\\B{\\bfseries\\itshape}\\begin{tabular}{lr}\nterm & b \\\\ \\hline\n"
         "age & %1 \\\\\nsex & %2 \\\\\n\\end{tabular}",
         {"\\textbf{%1}", "{\\it %1}", "\\underline{%1}", "\\color{red}%1", "\\textcolor{sig}{%1}", "\\B %1",
          "%1\\cellcolor[gray]{0.5}", "\\colorbox{yellow}{%1}", "\\num[round-precision=1]{%1}", "\\num[color=red]{%1}",
          "\\multicolumn{1}{>{\\color{blue}}r}{%1}", "\\SetCell{bg=teal} %1", "\\cellcolor{gray!10}{%1}"}},
        {"html",
         "<style>#t td.cl-1 {color: #00f} .up::after {content: '*'} .fill {background: rgb(0, 255, 0)}</style>"
         "<table><tr><th>term<th>b<tr><td>age<td>%1<tr><td>sex<td>%2</table>",
         {"<b>%1</b>", "<em>%1</em>", "<u>%1</u>", "<s>%1</s>", "<mark>%1</mark>", "<font color=red>%1</font>",
          "<span style='color: grey !important'>%1</span>", "<span class=cl-1>%1</span>", "<span class=up>%1</span>",
          "<div class=fill>%1</div>", "<span class=sig>%1</span>", "<span title='p = 0.03'>%1</span>"}},
        {"md",
         "|term|b|\n|-|-|\n|age|%1|\n|sex|%2|\n",
         {"**%1**", "*%1*", "***%1***", "<span style=\"color:red\">%1</span>"}},
        {"md",
         "\\begin{tabular}{lr}\nterm & b \\\\\nage & %1 \\\\\nsex & %2 \\\\\n\\end{tabular}\n",
         {"\\textbf{%1}", "\\cellcolor{red}%1"}}};
    return all;
}

TEST(Emphasis, AMarkThatMovesGoesOrChangesIsADifference)
{
    for (const Layout& layout : layouts()) {
        const auto table = [&](const QString& first, const QString& second) {
            return QString(layout.table).arg(first.arg("0.41"), second.arg("0.12")).toUtf8();
        };
        for (const QString& way : layout.ways) {
            const auto against = [&](const QByteArray& other) {
                return compared(layout.suffix, table(way, "%1"), other);
            };
            EXPECT_EQ(against(table(way, "%1") + '\n').verdict, OutputVerdict::Identical) << way.toStdString();
            EXPECT_EQ(against(table("%1", way)).differentCount, 2) << way.toStdString();
            EXPECT_EQ(verdictFor(layout.suffix, table(way, way), table("%1", "%1")), "different") << way.toStdString();
            for (const QString& other : layout.ways + QStringList{"%1"}) {
                if (other == way)
                    continue;
                EXPECT_THAT(listed(against(table(other, "%1"))), testing::ElementsAre(Holds("emphasis: row \"age\"")))
                    << way.toStdString() << " against " << other.toStdString();
            }
        }
    }
}

TEST(Emphasis, IsShownWithTheValue)
{
    const OutputComparison output = compared("md", "|a|b|\n|-|-|\n|x|**0.4**|\n", "|a|b|\n|-|-|\n|x|0.4|\n");
    EXPECT_THAT(listed(output), testing::ElementsAre(R"(emphasis: row "x", column "b": 0.4 [bold] -> 0.4 [plain])"));
    EXPECT_EQ(output.excerpts.at(0).rows.at(0).cells.at(1).reference, "0.4 [bold]");
}

TEST(Emphasis, OfRowsColumnsLabelsPartsOfCellsAndSentences)
{
    const auto latex = [](const QByteArray& columns, const QByteArray& first,
                          const QByteArray& second = "sex & 0.3 & 0.4") -> QByteArray {
        return "\\begin{tabular}{" + columns + "}\nterm & A & B \\\\ \\hline\n" + first + " \\\\\n" + second +
               " \\\\\n\\end{tabular}";
    };
    const QByteArray row = "age & 0.1 & 0.2";
    expectVerdicts(
        "tex", {{latex("l>{\\bfseries}rr", row), latex("l*{1}{r}>{\\bfseries}r", row), "different"},
                {latex("lS[round-precision=1]r", row), latex("lS[table-format=1.1]r", row), "different"},
                {latex("lrr", "\\rowcolor{red}" + row), latex("lrr", row), "different"},
                {latex("lrr", "\\textbf{age} & 0.1 & 0.2"), latex("lrr", row), "different"},
                {latex("lrr", "age & \\textbf{1}/2 & 3"), latex("lrr", "age & 1/\\textbf{2} & 3"), "different"},
                {"\\sisetup{round-precision=1}" + latex("lSS", row), latex("lSS", row), "look"},
                {"\\begin{tblr}{cell{2}{2}={}{font=\\bfseries}}a & b \\\\ c & 1 \\\\ d & 2\\end{tblr}",
                 "\\begin{tblr}{cell{3}{2}={}{font=\\bfseries}}a & b \\\\ c & 1 \\\\ d & 2\\end{tblr}", "different"},
                {"b = \\textbf{0.41} and 0.12", "b = 0.41 and \\textbf{0.12}", "different"}});
    const QByteArray cells = "<table><tr><td>age<td>0.4<tr><td>sex<td>0.1</table>";
    const auto scripted = [&](const QByteArray& name, const QByteArray& place) -> QByteArray {
        return "<script>\n{ positions: [ { i: " + place + ", j: 1 } ], css_id: 'tinytable_css_" + name +
               "',},\n</script><style>.table td.tinytable_css_" + name + " { font-weight: bold; }</style>" + cells;
    };
    expectVerdicts("html", {{"<table><tr class=sig><td>age<td>0.4<tr><td>sex<td>0.1</table>", cells, "different"},
                            {"<table><tr><td>age<td bgcolor=red><tr><td>sex<td></table>",
                             "<table><tr><td>age<td><tr><td>sex<td bgcolor=red></table>", "different"},
                            {"<style>tr:nth-child(1) td {color: red}</style>" + cells,
                             "<style>tr:nth-child(2) td {color: red}</style>" + cells, "look"},
                            {"<table><tr><td>0.4<font color=red>*</font></table>",
                             "<table><tr><td>0.4<font color=green>*</font></table>", "different"},
                            {scripted("a1", "1"), scripted("b2", "1"), "identical"},
                            {scripted("a1", "1"), scripted("b2", "2"), "look"}});
}

TEST(Emphasis, OtherMarkupForTheSameLookAndMereStyleAreNoise)
{
    const auto html = [](const QByteArray& start, const QByteArray& odd, const QByteArray& cell) -> QByteArray {
        return start + "<tr" + odd + "><td>a" + cell + "<tr><td>b<td>2<tr" + odd + "><td>c<td>3<tr><td>N<td>4</table>";
    };
    const QByteArray start = "<table><tr><th>term<th>b";
    const QByteArray bold = "<td><b>0.4</b>";
    const QByteArray plain = html(start, "", bold);
    expectVerdicts(
        "html",
        {{plain, html(start, "", "<td style='font-weight: 700; color: #333; text-align: right'>0.4"), "identical"},
         {plain,
          html("<style>.cl-9f{font-weight:bold;background-color:transparent}</style>" + start, "",
               "<td class=cl-9f>0.4"),
          "identical"},
         {plain, html("<table><tr bgcolor=navy><td><b>term</b><td><b>b</b>", "", bold), "identical"},
         {plain, html("<table class=wide style='color: navy'><tr class=header><th>term<th>b", " class=odd", bold),
          "identical"},
         {plain, html(start, " style='background: #f2f2f2'", bold), "identical"},
         {plain, QByteArray(plain).replace("<td>N", "<td><i>N</i>"), "identical"},
         {QByteArray(plain).replace("<td>", "<td class=num>"), plain, "identical"}});
    expectVerdicts("tex", {{"a & \\textbf{-0.4} \\\\", "a & $\\mathbf{-0.4}$ \\\\", "identical"},
                           {"a & \\bfseries 0.4 & 1 \\\\", "a & {\\bf 0.4} & 1 \\\\", "identical"},
                           {"a & \\textcolor{red}{0.4} \\\\", "a & \\color[HTML]{FF0000}0.4 \\\\", "identical"},
                           {"a & \\num[table-format=1.1]{0.4} \\\\", "a & \\textcolor{black}{0.4} \\\\", "identical"},
                           {"\\textbf{Table 1}: \\emph{p} = 0.03", "Table 1: $p$ = 0.03", "identical"}});
}

} // namespace
} // namespace reprise
