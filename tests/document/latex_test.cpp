#include "reading.h"

namespace reprise
{
namespace
{

using testing::ElementsAre;
constexpr auto latex = DocumentFormat::Latex;

const QByteArray stargazer = R"(
% Date and time: Mon, Mar 05, 2018 - 14:02:11
\begin{table}[!htbp] \centering
  \caption{Trust in 2010}
  \label{}
\begin{tabular}{@{\extracolsep{5pt}}lcc}
\\[-1.8ex]\hline
\hline \\[-1.8ex]
 & \multicolumn{2}{c}{\textit{Dependent variable:}} \\
\cline{2-3}
\\[-1.8ex] & (1) & (2)\\
\hline \\[-1.8ex]
 log\_income & 0.412$^{**}$ & $-$0.087 \\
  & (0.171) & (0.203) \\
  & & \\
\hline \\[-1.8ex]
R$^{2}$ & 0.31 & 1{,}204 \\
\hline
\textit{Note:}  & \multicolumn{2}{r}{$^{*}$p$<$0.1; $^{**}$p$<$0.05} \\
\end{tabular}
\end{table}
)";

TEST(Latex, ReadsStargazer)
{
    const Document document = must(parseDocument(stargazer, latex));
    ASSERT_EQ(document.blocks.size(), 1);
    EXPECT_THAT(rowsOf(document), ElementsAre("|Dependent variable:|~", "|(1)|(2)", "log_income|0.412**|-0.087",
                                              "|(0.171)|(0.203)", "R^2|0.31|1,204", "Note:|*p<0.1; **p<0.05|~"));
    EXPECT_EQ(document.blocks[0].text, "Trust in 2010");
    EXPECT_EQ(document.blocks[0].table.headerRows, 2);
    EXPECT_EQ(document.blocks[0].table.textAt(0, 2), "Dependent variable:");
}

TEST(Latex, ReadsTexregWithItsCaptionBelow)
{
    const Document document = must(parseDocument(R"(\begin{table}\begin{center}\scalebox{0.8}{
\begin{tabular}{l D{.}{.}{3.5}}
\toprule & \multicolumn{1}{c}{Model 1} \\ \midrule
Age & $\mathbf{-0.41}^{\cdot}$ \\
[0.1; 0.3] & $[ -0.5;\ 0.2]$ \\ \bottomrule
\end{tabular}}
\caption{Statistical models}\end{center}\end{table})",
                                                 latex));
    EXPECT_THAT(rowsOf(document), ElementsAre("|Model 1", "Age|-0.41·", "[0.1; 0.3]|[ -0.5; 0.2]"));
    EXPECT_EQ(document.blocks.at(0).text, "Statistical models");
}

TEST(Latex, ReadsTabularray)
{
    const Document document = must(parseDocument(R"(\begin{table}
\begin{talltblr}[ %% keys
caption={Turnout, {by} wave},
note{}={+ p \num{< 0.1}},
] %% more keys
{ colspec={Q[]Q[]Q[]}, cell{1}{2}={c=2,}{halign=c,}, hline{3}={1-3}{solid, 0.05em}, }
& Waves & \\ \cmidrule[lr]{2-3}
\SetCell[r=2]{c} Age & \num{-5.835}*** & \num{0.108}+ \\
& (\num{1.558}) & (\num{0.064}) \\
\end{talltblr}\end{table})",
                                                 latex));
    EXPECT_THAT(rowsOf(document), ElementsAre("|Waves|~", "Age|-5.835***|0.108+", "~|(1.558)|(0.064)"));
    EXPECT_EQ(document.blocks.at(0).text, "Turnout, by wave");
    EXPECT_EQ(document.blocks.at(1).text, "+ p < 0.1");
}

TEST(Latex, KeepsLineBreaksAndSpansInsideTheirCell)
{
    const Document document = must(parseDocument(R"(\begin{longtable}[t]{ll}\caption{\label{a}Long}\\
\multirow{2}{*}{A} & \makecell[l]{1.5\\(0.2)} \\
 & \begin{tabular}[c]{@{}c@{}}2.5\\(0.3)\end{tabular} \tabularnewline
\multirow{2}{*}{B} & \cellcolor{gray!10}{\phantom{-}3} \\ C & 4 \end{longtable})",
                                                 latex));
    EXPECT_THAT(rowsOf(document), ElementsAre("A|1.5\n(0.2)", "~|2.5\n(0.3)", "B|3", "C|4"));
}

TEST(Latex, AnUnescapedPercentSignHidesNoValues)
{
    const Document document =
        must(parseDocument("\\begin{tabular}{ll} 2.5 % & 0.1 \\\\ % a remark\nShare in % & 45% \\\\\n"
                           "% old & 9 \\\\\n\\end{tabular}",
                           latex));
    EXPECT_THAT(rowsOf(document), ElementsAre("2.5 %|0.1", "Share in %|45%"));
    EXPECT_THAT(document.opaqueParts, ElementsAre(R"(old & 9 \\)"));
    const Document ruled = must(parseDocument(
        "\\begin{tabular}{ll}\nMen (%) & 4 \\\\ \\hline\nAll (%) & 5 \\tabularnewline\n\\end{tabular}", latex));
    EXPECT_THAT(rowsOf(ruled), ElementsAre("Men (%)|4", "All (%)|5"));
}

TEST(Latex, ReadsRowsWithoutAnEnvironment)
{
    EXPECT_THAT(rowsOf(must(parseDocument("a & 1 \\\\\nb & 2 \\\\\n", latex))), ElementsAre("a|1", "b|2"));
}

TEST(Latex, KeepsMacrosAndUnknownCommands)
{
    EXPECT_EQ(
        textOf(R"(\newcommand{\nobs}{1,204} $N=\nobs$, \myminus{3}{4} $\chi^2 \leq 2 \times 10^{-5}$ f\"ur)", latex),
        "nobs = 1,204\n\nN=1,204, \\myminus{3}{4} χ^2 ≤ 2 × 10^-5 für");
}

TEST(Latex, RefusesEveryCutInsideATable)
{
    for (qsizetype size = stargazer.indexOf("\\begin{") + 7; size < stargazer.size() - 1; ++size)
        EXPECT_FALSE(parseDocument(stargazer.left(size), latex)) << size;
}

TEST(Latex, RefusesEndlessNestingAndHugeSpans)
{
    EXPECT_THAT(errorOf(parseDocument(QByteArray("^{").repeated(900) + QByteArray(900, '}'), latex)), Holds("nested"));
    EXPECT_THAT(errorOf(parseDocument(QByteArray("\\multicolumn{999}{c}{a}&").repeated(5000) + "\\\\", latex)),
                Holds("4,000,000 cells"));
}

} // namespace
} // namespace reprise
