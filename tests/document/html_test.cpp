#include "reading.h"

namespace reprise
{
namespace
{

using testing::ElementsAre;
constexpr auto html = DocumentFormat::Html;
constexpr auto markdown = DocumentFormat::Markdown;

TEST(Html, ReadsSpansSignsAndStars)
{
    const Document document = must(parseDocument(R"(<table><caption>Fit</caption>
<tr><td colspan="3" style="border-bottom: 1px solid black"></td></tr>
<tr><th rowspan=2>Term<th colspan=2>Model
<tr><th>b<th>R<sup>2</sup>
<tr><td>Age<td>&minus;0.41<sup>&#42;&#42;</sup><br>(0.17)<td><0.001
<tr><td><NA><td>&#45;1&nbsp;<td>&ndash;2</table>)",
                                                 html));
    EXPECT_THAT(rowsOf(document), ElementsAre("Term|Model|~", "~|b|R^2", "Age|-0.41**\n(0.17)|<0.001", "<NA>|-1|-2"));
    EXPECT_EQ(document.blocks.at(0).text, "Fit");
}

TEST(Html, KeepsTheTextAfterABareLessThanSign)
{
    EXPECT_THAT(rowsOf(must(parseDocument("<table><tr><td>age<median n=45</td><td>2</td></tr></table>", html))),
                ElementsAre("age<median n=45|2"));
}

TEST(Html, TellsComparisonsFromTags)
{
    EXPECT_EQ(textOf("a<b and c>d, x<y n=4>z", html), "a<b and c>d, x<y n=4>z");
    EXPECT_EQ(textOf("<p>a<b>c</p><p>d <b>e</b></p>", html), "a<b>c\n\nd e");
    EXPECT_EQ(textOf("<p align=center>a<br clear=all><b title='x y'>b", html), "a\nb");
}

TEST(Html, ReadsNumbersThatOnlyTheMarkupGives)
{
    EXPECT_EQ(textOf("<ol><li value=12>a<li>b</ol><ol reversed><li>c<li>d</ol>", html),
              "12. a\n\n13. b\n\n2. c\n\n1. d");
    EXPECT_EQ(textOf("<input value=0.4> <span hidden>-</span>2<sup>3</sup>4 2²4", html), "0.4 [hidden: -]2^3 4 2^2 4");
    EXPECT_EQ(textOf("<math><mfrac><mn>1</mn> <mn>23</mn></mfrac><mo>+</mo><msup><mn>1</mn><mn>23</mn></msup>"
                     "<mn>4</mn><mo>+</mo><mroot><mn>8</mn><mn>3</mn></mroot></math>",
                     html),
              "(1)/(23)+1^23 4+mroot(8; 3)");
}

TEST(Html, KeepsTablesInsideALayoutTable)
{
    const Document document = must(parseDocument("<table><tr><td><table><tr><td>a<td>1</table>"
                                                 "<td><table><tr><td>b<td>2</table></table>",
                                                 html));
    EXPECT_THAT(rowsOf(document, 0), ElementsAre("a|1"));
    EXPECT_THAT(rowsOf(document, 1), ElementsAre("b|2"));
}

TEST(Html, KeepsPicturesAndWidgetData)
{
    const Document document = must(parseDocument(R"(<script>if (a<b) draw("<table>")</script>
<img src="data:image/png;base64,QUJD" alt="Plot"><img src="figs/a.jpeg"><svg><circle r="3"/></svg>
<script type="application/json">{"x":[1.5]}</script>)",
                                                 html));
    ASSERT_EQ(document.blocks.size(), 3);
    EXPECT_EQ(document.blocks[0].image, "ABC");
    EXPECT_EQ(document.blocks[0].imageSuffix, "png");
    EXPECT_EQ(document.blocks[1].imageSource, "figs/a.jpeg");
    EXPECT_EQ(document.blocks[2].image, R"(<svg><circle r="3"/></svg>)");
    EXPECT_THAT(document.opaqueParts, ElementsAre(R"({"x":[1.5]})"));
}

TEST(Html, KeepsAScriptOnlyWhenItHoldsData)
{
    const Document document = must(
        parseDocument(R"(<div></div><script>rows[0].hide(300)</script><script>draw([["US", 10.5]])</script>)", html));
    EXPECT_THAT(document.opaqueParts, ElementsAre(R"(draw([["US", 10.5]]))"));
}

TEST(Html, RefusesEveryCutAndEndlessNesting)
{
    const QByteArray page = "<html><head><style>a{}</style></head><body><p>t = 2</p><table><tr><td>1</table></body>";
    EXPECT_TRUE(parseDocument(page, html));
    for (qsizetype size = page.indexOf("<style"); size < page.size(); ++size)
        EXPECT_FALSE(parseDocument(page.left(size), html)) << size;
    EXPECT_THAT(errorOf(parseDocument("<table><tr><td>1</td>", html)), Holds("inside a table"));
    EXPECT_THAT(errorOf(parseDocument(QByteArray("<div>").repeated(100'000), html)), Holds("nested"));
}

TEST(Html, ReadsFilesAsWindowsSavesThem)
{
    EXPECT_EQ(textOf("<p>Gr\xf6\xdf"
                     "e \x96"
                     "0.5</p>\r\n",
                     html),
              "Größe -0.5");
    EXPECT_EQ(textOf(QByteArray("\xff\xfe<\0p\0>\0"
                                "7\0",
                                10),
                     html),
              "7");
}

TEST(Markdown, ARawBlockOfHtmlIsMarkup)
{
    const QByteArray source = "```{=html}\n<style>.cl-77a9{}</style><table>\n\n    <tr><td>a<td>*1*</table>\n```\n";
    EXPECT_THAT(rowsOf(must(parseDocument(source, markdown))), ElementsAre("a|*1*"));
}

TEST(Markdown, ReadsProseAsAnyPandocWrapsIt)
{
    EXPECT_EQ(textOf("See *<span\nclass=\"nocase\">lme4</span>: Models using\nS4*. Ages 18.1--23.8", markdown),
              textOf("See *lme4: Models using S4*. Ages 18.1–23.8", markdown));
    EXPECT_THAT(textOf("From -0.5--0.2", markdown), Holds("-0.5--0.2"));
}

TEST(Markdown, KeepsStarsSignsAndSurplusCells)
{
    const Document document =
        must(parseDocument("| | b |\n|---|--:|\n| - | 0.41***(0.1)* |\n| a\\|b | **2** | 3 |\n", markdown));
    EXPECT_THAT(rowsOf(document), ElementsAre("|b|", "-|0.41***(0.1)*|", "a|b|2|3"));
    EXPECT_EQ(textOf("**Table 1**: *p* = .03, (0.4)**, (0.5)**, 2*3*4, R^2^", markdown),
              "Table 1: p = .03, (0.4)**, (0.5)**, 2*3*4, R^2");
    EXPECT_EQ(textOf("*p<0.1; **p<0.05; 0.3*", markdown), "*p<0.1; **p<0.05; 0.3*");
    EXPECT_EQ(textOf("- 0.5", markdown), "- 0.5");
    EXPECT_EQ(textOf("[0.1, 0.3](0.02), [see](a.html)", markdown), "[0.1, 0.3](0.02), see");
    EXPECT_EQ(textOf("* p < 0.05, ** p < 0.01", markdown), "* p < 0.05, ** p < 0.01");
    EXPECT_EQ(textOf("120. is the count", markdown), "120. is the count");
}

TEST(Markdown, TakesNoValueForMarkup)
{
    for (const char* text : {"[N]: 1,204", "[beta]: 0.4 (0.1)", "[p]: 1e-5", ">0.5 (0.1)", "12. cases\n\n45. controls"})
        EXPECT_EQ(textOf(text, markdown), text);
    EXPECT_EQ(textOf("1. Ghana\n1. Togo", markdown), "1. Ghana\n\n1. Togo");
    EXPECT_THAT(rowsOf(must(parseDocument("+---+---+\n| + | - |\n+---+---+\n", markdown))), ElementsAre("+|-"));
    EXPECT_THAT(textOf("\\begin{tabular}{ll}\nN & 3 \\\\\n% men & 45 \\\\\n\\end{tabular}", markdown), Holds("45"));
}

TEST(Markdown, KeepsWhatLooksLikeABulletATagOrALink)
{
    for (const char* text : {"- 0.5 for age", "+ 0.5 for age", "+ p < 0.1", "> 0.5 for age", "a<b and c>d",
                             "[0.1, 0.3](p=0.4)", "[0.1, 0.3](n.s.)", "[N]: NA", "age*sex, age*year"})
        EXPECT_EQ(textOf(text, markdown), text);
    EXPECT_EQ(textOf("* Fit\n\n    -   0.5 for age\n    - none", markdown), "Fit\n\n- 0.5 for age\n\nnone");
    EXPECT_EQ(textOf("+ **0.5** for age", markdown), "+ 0.5 for age");
    EXPECT_EQ(textOf("1. a\n   b\n7. c\n   1. d\n   5. e", markdown), "1. a b\n\n7. c\n\n1. d\n\n5. e");
    EXPECT_EQ(textOf("[a](https://a.example/1) [b](#fit) `x[1](2)`", markdown), "a b x[1](2)");
    EXPECT_THAT(textOf("![N = 120](a.png)", markdown), Holds("]\n\nN = 120"));
}

TEST(Markdown, ReadsGridTablesAndLatexTables)
{
    const Document document =
        must(parseDocument("+---+------+\n|   | (1)  |\n+===+======+\n| x | -1** |\n+---+------+\n\n"
                           "\\begin{tabular}{ll}\ny & $-$2$^{*}$ \\\\\n\\end{tabular}\n",
                           markdown));
    EXPECT_THAT(rowsOf(document, 0), ElementsAre("|(1)", "x|-1**"));
    EXPECT_THAT(rowsOf(document, 1), ElementsAre("y|-2*"));
}

TEST(Markdown, LeavesFencedTextAsItIs)
{
    EXPECT_EQ(textOf("```\na | b\n--|--\n1*2*3  <NA>\n```", markdown), "```\na | b\n--|--\n1*2*3  <NA>\n```");
}

TEST(Documents, AreRecognisedByContent)
{
    EXPECT_EQ(sniffDocumentFormat("\n<table style=\"x\">"), html);
    EXPECT_EQ(sniffDocumentFormat("\n% made today\n\\begin{table}"), DocumentFormat::Latex);
    EXPECT_EQ(sniffDocumentFormat("> xtable(x)\n\\begin{table}"), std::nullopt);
    const TempFolder folder({{"paper.odt", QByteArray("PK\x03\x04\0\0\0", 7)}, {"cut.tex", "\\begin{table}"}});
    EXPECT_THAT(errorOf(readDocument(folder.path("paper.odt"))), Holds("damaged or cut off"));
    EXPECT_THAT(errorOf(readDocument(folder.path("cut.tex"))), Holds("cut.tex cannot be read"));
}

} // namespace
} // namespace reprise
