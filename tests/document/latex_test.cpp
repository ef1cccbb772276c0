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

TEST(Latex, ALongTablesRunningHeadCountsOnlyWhereItSaysMore)
{
    const auto rowsWith = [](const QByteArray& head) {
        return rowsOf(must(parseDocument("\\begin{longtable}{ll}\nTerm & N = 5 \\\\\n\\endfirsthead\n" + head +
                                             " \\\\\n\\endhead\nAge & 1 \\\\\n\\end{longtable}",
                                         latex)));
    };
    EXPECT_THAT(rowsWith("Term & N = 5"), ElementsAre("Term|N = 5", "Age|1"));
    EXPECT_THAT(rowsWith("Term & N ="), ElementsAre("Term|N = 5", "Term|N =", "Age|1"));
    EXPECT_THAT(rowsWith("Term & N = 6"), ElementsAre("Term|N = 5", "Term|N = 6", "Age|1"));
}

TEST(Latex, AFontsNameIsNoText)
{
    EXPECT_EQ(textOf(R"({\global\setmainfont{Arial}{3.74}})", latex), "3.74");
    EXPECT_EQ(textOf(R"(\ascline{1.5pt}{666666}{1-13}3.74)", latex), "3.74");
}

TEST(Latex, AnEnvironmentsDefinitionOpensNothing)
{
    const QByteArray defined =
        R"(\newenvironment{boxed}[1][t]{\begin{minipage}{\columnwidth}}{\par\end{minipage}\end{x}})";
    EXPECT_EQ(textOf(defined + stargazer, latex), textOf(stargazer, latex));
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

TEST(Latex, KeepsWhatMayBeValuesAndCannotBeRead)
{
    const auto unread = [](const QByteArray& source) { return must(parseDocument(source, latex)).opaqueParts; };
    EXPECT_THAT(unread("\\begin{tabular}{ll}\nMen & (%) 45\n\\end{tabular}"), ElementsAre(") 45"));
    EXPECT_THAT(unread("The share (%) is 45\n"), ElementsAre(") is 45"));
    EXPECT_THAT(unread(R"(\newcommand{\fit}[1]{0.53#1})"), ElementsAre("0.53#1"));
    EXPECT_THAT(unread(R"(\newcommand{\sig}[1]{#1**} \sig{a})"), ElementsAre("#1**"));
    EXPECT_THAT(unread(R"(\def\all{\begin{tabular}{l}7\end{tabular}})"), ElementsAre(Holds("7")));
    EXPECT_THAT(unread(R"(\begin{tabular}{@{}r@{$\pm$}>{$}l<{$}}1 & 2\end{tabular})"), ElementsAre("\\pm"));
    EXPECT_THAT(unread("Text\n% 5 May\n\\def\\n{1} % 5 May\n\\def\\pad#1{\\rule{0pt}{#1}}\n"
                       "\\begin{tabular}{l} % 1 column\na \\\\ % row 1\n\\end{tabular} % 5 May\n"),
                ElementsAre());
}

TEST(Latex, ReadsTextBetweenRowsButNoSpacing)
{
    const Document document = must(parseDocument(R"(\begin{tabular}{ll}\noalign{}\noalign{\smallskip}
\noalign{\global\arrayrulewidth=0.4pt}\noalign{\vskip -2mm plus 1pt\hrule height \arrayrulewidth} a & 1 \\
\noalign{N = 120} \end{tabular})",
                                                 latex));
    EXPECT_THAT(rowsOf(document), ElementsAre("a|1", "N = 120|"));
    EXPECT_THAT(textOf(R"(\begin{talltblr}[caption=Wave 2, note{\dag{}}=N is 9]{}a\end{talltblr})", latex),
                testing::AllOf(Holds("Wave 2"), Holds("N is 9")));
}

TEST(Latex, KeepsApartDigitsThatStandApart)
{
    EXPECT_EQ(textOf(R"(1\hspace{1em}23, 1\kern2pt.5, 1\phantom{0}2, $2^{3}4$, $x_{1}2$, \frac {1}{23})", latex),
              R"(1 23, 1 .5, 1 2, 2^3 4, x_1 2, \frac 1 23)");
    EXPECT_EQ(textOf(R"(\hspace{1em}$-$\hspace{0pt}0.5\hspace{-1pt}$^{*}$)", latex), "-0.5*");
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
