#include "compare/values/run_noise.h"
#include "comparing.h"

#include <QBuffer>
#include <QImage>

namespace reprise
{
namespace
{

using testing::Contains;
using testing::ElementsAre;

/// The same in a table's cell and in a line of text, and in both directions.
void expectValues(std::initializer_list<Pair> pairs, const CompareOptions& options = {})
{
    for (const Pair& pair : pairs)
        for (const auto& [suffix, form] :
             {std::pair("csv", "term\tvalue\tother\nage\t%1\t0.5\n"), {"txt", "age %1 and 0.5\n"}}) {
            const QByteArray first = QString(form).arg(pair.reference).toUtf8();
            const QByteArray second = QString(form).arg(pair.actual).toUtf8();
            expectVerdicts(suffix, {{first, second, pair.verdict}, {second, first, pair.verdict}}, options);
        }
}

TEST(Tolerance, SpellingIsNoise)
{
    expectValues({{"1e-04", "0.0001", "identical"},
                  {"1e+05", "100000", "identical"},
                  {"1,204", "1204", "identical"},
                  {".50", "0.5", "identical"},
                  {"−0.41", "-0.41", "identical"},
                  {"-0.000", "0", "identical"},
                  {"0.1", "0.10000000000000001", "identical"},
                  {"F(1,204)", "F(1, 204)", "identical"},
                  {"‘***’", "'***'", "identical"}});
}

TEST(Tolerance, WholeNumbersCodesStarsAndNaMustBeEqual)
{
    expectValues({{"120000000", "120000001", "different"},
                  {"1e+07", "10000001", "different"},
                  {"1.204e+03", "1.205e+03", "different"},
                  {"12000000.0", "12000001.0", "different"},
                  {"9007199254740993", "9007199254740992", "different"},
                  {"1235", "1234.6", "different"},
                  {"01234", "1234", "different"},
                  {"4.2.10", "4.2.1", "different"},
                  {"0.41**", "0.41*", "different"},
                  {"0.41†", "0.41", "different"},
                  {"NA", "NaN", "different"},
                  {"NA", "", "different"},
                  {"Inf", "-Inf", "different"},
                  {"<2e-16", "2e-16", "different"},
                  {"(0.17)", "0.17", "different"},
                  {"1e-400", "1e-500", "different"},
                  {"Male", "male", "different"}});
}

TEST(Tolerance, IdentifiersAreLabels)
{
    expectValues({{"12345e10ab", "12346e10ab", "different"},
                  {"12345e10", "12346e10", "different"},
                  {"0e1234", "0e4321", "different"},
                  {"1e5", "100000", "identical"}});
    for (const auto& [reference, actual, kind] :
         {std::tuple("3f2a9c", "7b1d04", "label"),
          {"1234ab", "1235ab", "label"},
          {"550e8400-e29b-41d4-a716-446655440000", "550e8400-e29b-41d4-a716-446655440001", "label"},
          {"12kg", "13kg", "count"}})
        EXPECT_EQ(nameOf(compared("txt", reference, actual).differences.at(0).kind), kind) << reference;
}

TEST(Tolerance, ASignBeforeADecimalCommaCounts)
{
    expectValues({{"-0,41**", "0,41**", "different"}, {"-0:30", "0:30", "different"}, {"-0", "0", "identical"}});
    EXPECT_THAT(listed(compared("txt", "age -0,41\n", "age 0,41\n")),
                ElementsAre(R"(sign: line 1, row "age": -0,41 -> 0,41)"));
}

TEST(Tolerance, BesideDecimalCommasAPointGroupsThousands)
{
    expectVerdicts("txt", {{"b = 0,41, N = 1.204\n", "b = 0,41, N = 1.205\n", "different"},
                           {"income 12.345,67\n", "income 12.346,67\n", "different"},
                           {"age (0,18] 0.41 1.204\n", "age (0,18] 0.41 1.205\n", "close"}});
}

TEST(Tolerance, ACommaThatMayGroupThousandsIsJudgedAsIfItDid)
{
    expectVerdicts("csv", {{"N\n1,204\n", "N\n1,205\n", "different"},
                           {"group;N\nmen;1,204\n", "group;N\nmen;1,205\n", "different"},
                           {"term;b\nage;1,204\n", "term,b\nage,1.204\n", "identical"},
                           {"se;b\n0,41;1,204\n", "se;b\n0,41;1,205\n", "close"},
                           {"b\n1.204\n", "b\n1.205\n", "close"}});
}

TEST(Tolerance, OtherNumbersAreCloseByThreeRules)
{
    expectValues({{"0.123456789", "0.123456889", "close"},
                  {"0.123456789", "0.123456989", "different"},
                  {"1", "0.9999999999999998", "close"},
                  {"12.34", "12.35", "close"},
                  {"12.34", "12.3449", "close"},
                  {"12.34", "12.349", "different"},
                  {"123.45", "123.47", "different"},
                  {"0.04", "0.05", "different"},
                  {"0.123", "0.124", "different"},
                  {"1.234e+10", "1.235e+10", "close"},
                  {"1.2345678901e-12", "-3.2345678901e-09", "different"},
                  {"1.23e-12", "3.23e-09", "different"},
                  {"0", "1.2345678901e-12", "different"}});
    // Small values are not zeros where all are small, whatever the rows are numbered.
    expectVerdicts(
        "csv", {{"id,dose\n1,1.2345678901e-09\n2,3.1e-08\n", "id,dose\n1,5.2345678901e-09\n2,3.1e-08\n", "different"}});
}

TEST(Rules, TolerancesReplaceTheDefaultsAndSpareCounts)
{
    expectValues({{"0.50", "0.52", "close"}, {"0.50", "0.56", "different"}, {"100", "101", "different"}},
                 withRule({.path = "*", .relativeTolerance = 0.05}));
    expectValues({{"12.34", "12.35", "different"}}, withRule({.path = "*", .relativeTolerance = 0}));
    expectValues({{"0", "1e-9", "close"}, {"0", "1e-7", "different"}},
                 withRule({.path = "*", .absoluteTolerance = 1e-8}));
    expectValues({{"0.50", "0.52", "different"}}, withRule({.path = "other.csv", .relativeTolerance = 0.05}));
}

TEST(Rules, IgnoreLinesAndColumnsAndAreShown)
{
    const CompareOptions options = withRule({.path = "*", .ignoreLines = {"^Took"}, .ignoreColumns = {"sec*"}});
    expectVerdicts(
        "txt", {{"Took 3 s\nb = 1\n", "b = 1\n", "identical"}, {"Took 3 s\nb = 1\n", "b = 2\n", "different"}}, options);
    const OutputComparison output = compared("csv", "b,seconds\n1,3.5\n", "b,seconds\n1,9.1\n", options);
    EXPECT_EQ(output.verdict, OutputVerdict::Identical);
    EXPECT_EQ(describe(*output.rule), R"(ignores lines that match "^Took"; ignores the columns "sec*")");
    EXPECT_EQ(verdictOf({compared("txt", "Took 3 s\n", "Took 4 s\n", options)}), Verdict::Unverified);
    EXPECT_THAT(compared("txt", "a", "a", withRule({.path = "*", .ignoreLines = {"("}})).notes.value(0),
                Holds("not a regular expression"));
}

TEST(Rules, AnIgnoredHeaderRowHidesNoValues)
{
    const QByteArray header = "<table><thead><tr><th>a<th>b<tr><th>skip<th>c</thead>";
    EXPECT_EQ(verdictFor("html", header + "<tr><td>x<td>1<tr><td>y<td>2</table>",
                         header + "<tr><td>x<td>7<tr><td>y<td>2</table>",
                         withRule({.path = "*", .ignoreLines = {"^skip"}})),
              "different");
}

TEST(Noise, TimestampsOfTheRunButNotDatesInData)
{
    const QByteArray now = QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm:ss").toUtf8();
    const QByteArray printedNow = "[1] \"" + now + " UTC\"\n";
    const QByteArray runAtNow = "b,run_at\n1," + now + "\n";
    const QByteArray bornNow = "b,born\n1," + now + "\n";
    expectVerdicts("txt", {{"Generated on 2018-03-05 14:02\n", "Generated on 2020-01-01 09:00\n", "identical"},
                           {"Mon Mar  5 14:02:11 2018\n", "Fri Jan 10 09:40:57 2020\n", "identical"},
                           {"[1] \"2018-03-05 14:02:11 CET\"\n", printedNow, "identical"},
                           {"Generated 2018-03-05, N = 120\n", "Generated 2020-01-01, N = 121\n", "different"},
                           {"First interview: 2018-03-05\n", "First interview: 2018-03-06\n", "different"},
                           {"[1] \"2018-03-05 14:02:11 UTC\"\n", "[1] \"2018-03-05 15:02:11 UTC\"\n", "different"}});
    expectVerdicts("csv", {{"b,run_at\n1,2018-03-05 14:02:11\n", runAtNow, "identical"},
                           {"b,born\n1,2018-03-05 14:02:11\n", bornNow, "different"},
                           {"b,created\n1,2018-03-05\n", "b,created\n1,2018-03-06\n", "different"}});
}

TEST(Noise, TheWordingMustLeadUpToTheDate)
{
    const auto verdictAfter = [](const QByteArray& words) {
        return verdictFor("txt", words + " 2018-03-05 14:02\n", words + " 2018-04-05 14:02\n");
    };
    for (const char* words : {"Generated by analysis.R on", "Log opened at:", "Run date:", "Started at", "Executed on"})
        EXPECT_EQ(verdictAfter(words), "identical") << words;
    for (const char* words : {"Data compiled from interviews up to",
                              "Date and time of first event:", "Last prisoner executed on", "Completed survey:"})
        EXPECT_EQ(verdictAfter(words), "different") << words;
    EXPECT_EQ(verdictFor("txt", "Wed Oct 10 20:19:24 +0000 2018\n", "Thu Oct 11 20:19:24 +0000 2018\n"), "different");
}

TEST(Noise, OnlyTheDaysAroundTheRunAreItsDate)
{
    const auto isNoise = [](QString actual) {
        QString reference = "1 May 2018";
        const RunNoise noise{{}, QDate(2024, 3, 5).startOfDay()};
        return !noise.mask(reference, actual, std::nullopt).isEmpty();
    };
    EXPECT_TRUE(isNoise("5 March 2024"));
    EXPECT_TRUE(isNoise("05 March 2024"));
    EXPECT_FALSE(isNoise("25 March 2024"));
}

TEST(Noise, TheAuthorsDateMayBeInTheirLanguage)
{
    const RunNoise noise{{}, QDate(2024, 3, 5).startOfDay()};
    for (QString reference : {"21 Dezember, 2022", "3 août 2019", "21 de diciembre de 2022", "März 02, 2020"}) {
        QString actual = "05 March, 2024";
        noise.mask(reference, actual, std::nullopt);
        EXPECT_EQ(reference, actual);
    }
}

TEST(Noise, TheMenusStripesAndScriptsOfAPage)
{
    expectVerdicts(
        "html", {{"<body><p>b = 1.5</p><script id='quarto-html-after-body'>tip([0, -8])</script>",
                  "<body><nav class='quarto-page-breadcrumbs'><ol><li>Data</li></ol></nav><p>b = 1.5</p>", "identical"},
                 {"<body><nav>N = 120</nav>", "<body><nav>N = 121</nav>", "different"},
                 {"<style>tr.odd{background:#ddd}</style><table><tr class='odd'><td>1.5</td></tr></table>",
                  "<table><tr><td>1.5</td></tr></table>", "identical"},
                 {"<body><p>b = 1.5</p><script>draw([0, -8])</script>",
                  "<body><p>b = 1.5</p><script>draw([0, -9])</script>", "different"}});
}

TEST(Noise, CommandsThatAPreambleOnlyNames)
{
    EXPECT_EQ(verdictFor("tex", "\\let\\b\\low\\begin{document}\\b\\end{document}",
                         "\\let\\b\\high\\begin{document}\\b\\end{document}"),
              "different");
    expectVerdicts("tex", {{"\\documentclass{article}\\let\\old\\footnote%\n\\def\\footnote{\\protect\\old}\n"
                            "\\begin{document}b = 1.5\\end{document}",
                            "\\documentclass{article}\\let\\old=\\footnote\n\\def\\footnote{\\protect\\old}\n"
                            "\\begin{document}b = 1.5\\end{document}",
                            "identical"}});
}

TEST(Noise, OfPandocsPreambleOnlyWhatMayPrintCounts)
{
    const auto paper = [](const QByteArray& preamble, const QByteArray& entry) -> QByteArray {
        return "\\IfFileExists{upquote.sty}{}{}\n\\providecommand{\\tightlist}{}\n" + preamble +
               "\n\\begin{document}\nb = 1.5\n\n" + entry + "\nAllen (2019).\n\\end{document}\n";
    };
    const QByteArray old = paper("\\def\\maxwidth{\\linewidth}\n\\abstract{N = {120}}\n\\newcommand{\\share}{12\\%}",
                                 "\\leavevmode\\vadjust pre{\\hypertarget{ref-a}{}}%");
    const auto against = [&](const QByteArray& preamble) {
        return verdictFor("tex", old, paper(preamble, "\\bibitem[\\citeproctext]{ref-a}"));
    };
    const QByteArray same = "\n\\abstract{N = {120}}\n\\newcommand{\\share}{12\\%}";
    EXPECT_EQ(against("\\def\\maxwidth{\\linewidth}" + same), "identical");
    EXPECT_EQ(against("\\usepackage{bookmark}\n\\setlength{\\parsep}{0pt} % since 3.1" + same), "identical");
    EXPECT_EQ(against("\\pretitle{\\vspace{\\droptitle}\\centering\\huge}" + same), "identical");
    for (const QByteArray printing : {"\\posttitle{\\par N = 121}", "\\lfoot{N = 121}", "\\rhead{significant}",
                                      "\\SetWatermarkText{p = .04}", "\\SetWatermarkText{significant}"})
        EXPECT_EQ(against(printing + same), "look") << printing.constData();
    const auto patching = [&](const QByteArray& macro, const QByteArray& text) {
        return paper("\\patchcmd{\\" + macro + "}{\\vfill}{" + text + "}{}{}", "");
    };
    EXPECT_EQ(verdictFor("tex", patching("old@title", "N = 12"), patching("maketitle", "N = 12")), "identical");
    EXPECT_EQ(verdictFor("tex", patching("maketitle", "N = 12"), patching("maketitle", "N = 13")), "look");
    const auto ending = [&](const QByteArray& word) {
        return paper("\\newcommand{\\word}{\n  " + word + "}\\newcommand{\\finding}{\\word}", "It is \\finding.");
    };
    EXPECT_EQ(verdictFor("tex", ending("larger"), ending("smaller")), "look");
    EXPECT_EQ(against("\\abstract{N = {121}}\n\\newcommand{\\share}{12\\%}"), "different");
    EXPECT_EQ(against("\\abstract{N = {120}}\n\\newcommand{\\share}{13\\%}"), "different");
}

TEST(Noise, TheProjectsPathAndAddresses)
{
    expectVerdicts(
        "txt",
        {{"Saved /Users/ann/My Study/out/a.csv (12 rows)\n", "Saved /project/out/a.csv (12 rows)\n", "identical"},
         {"Saved C:\\work\\study\\out\\a.csv\n", "Saved /project/out/a.csv\n", "identical"},
         {"[1] \"/home/ann/study\"\n", "[1] \"/project\"\n", "identical"},
         {"Saved /home/ann/out/a.csv (12 rows)\n", "Saved /project/out/a.csv (13 rows)\n", "different"},
         {"Read /home/ann/full.csv\n", "Read /project/pilot.csv\n", "different"},
         {"In /home/ann 0.53\n", "In /project\n", "different"},
         {"kept=12/24;in=/tmp/RtmpAbc123\n", "kept=12/24;in=/var/tmp/RtmpXyz789\n", "identical"},
         {"kept=12/24;in=/tmp/RtmpAbc123\n", "kept=12/25;in=/tmp/RtmpXyz789\n", "different"},
         {"<environment: 0x55d0c8a3e2f8>\n", "<environment: 0x000001f2b4c1>\n", "identical"}},
        {.projectPaths = {"/project"}});
}

TEST(Delimited, AsPeopleSaveIt)
{
    const char* plain = "term,est,n\nage,0.5,1204\nsex,-1.25,7\n";
    expectVerdicts("csv",
                   {{plain, "term\test\tn\rage\t0,5\t1204\rsex\t-1,25\t7\r", "identical"},
                    {plain, "sep=;\nterm;est;n\nage;0,5;1.204\nsex;-1,25;7", "identical"},
                    {plain, "Table 1,,\n,,\nterm,est,n\n\nage,0.5,1204\nsex,-1.25,7\n,,\n", "identical"},
                    {plain, "\"term\" \"est\" \"n\"\n\"1\" \"age\" 0.5 1204\n\"2\" \"sex\" -1.25 7\n", "identical"},
                    {plain, ",term,est,n,\n1,age,0.5,1204,\n2,sex,-1.25,7,\n", "identical"},
                    {plain, "term,est,n\nage,\"0,5\",1204\nsex,\"-1,25\",7\n", "identical"},
                    {"x\n3.5\n2.25\n", "\"x\"\n3,5\n2,25\n", "identical"},
                    {"a,b\n\"say \"\"hi\"\"\",1\n", "\"a\" \"b\"\n\"say \\\"hi\\\"\" 1\n", "identical"},
                    {"a,b\nK\xc3\xb6ln,1\n", "a,b\nK\xf6ln,1\n", "identical"}});
    expectVerdicts("csv", {{plain, ",term,est,n\n1990,age,0.5,1204\n1991,sex,-1.25,7\n", "different"},
                           {plain, "R2 = 0.45\nterm,est,n\nage,0.5,1204\nsex,-1.25,7\n", "different"},
                           {plain, "1204 respondents\nterm,est,n\nage,0.5,1204\nsex,-1.25,7\n", "different"},
                           {"Men\na,b\n1,2\n", "Women\na,b\n1,2\n", "different"},
                           {"a,b\n1,\n", "a,b\n,1\n", "different"},
                           {"a,b\n1,2\n", "a,b\n1,2,3\n", "different"},
                           {"x\n1\n\n2\n", "x\n1\n2\n", "different"},
                           {"a;b\n1.234;0,5\n", "a;b\n1,234;0,5\n", "different"},
                           {"a,b\n\"1,1\",x\n", "a,b\n\"1,10\",x\n", "different"},
                           {"\"N\"\n\"1,204\"\n", "\"N\"\n\"1,205\"\n", "different"},
                           {"sep=12\nx\n", "sep=13\nx\n", "different"},
                           {plain, "", "different"}});
}

TEST(Alignment, OneEditIsOneDifference)
{
    const QByteArray table = "term,est,n\nage,0.5,10\nsex,1.5,20\npay,2.5,30\n";
    const auto against = [&](const QByteArray& actual) { return listed(compared("csv", table, actual)); };
    EXPECT_THAT(against("term,est,n\nnew,9.5,1\nage,0.5,10\nsex,1.5,20\npay,2.5,30\n"),
                ElementsAre(R"(extra: line 2, row "new":  -> new, 9.5, 1)"));
    EXPECT_THAT(against("term,n\nage,10\nsex,20\npay,30\n"), ElementsAre(R"(missing: column "est": est -> )"));
    EXPECT_THAT(against("term,n,est\nage,10,0.5\nsex,20,1.5\npay,30,2.5\n"),
                ElementsAre(Holds("order of the columns")));
    EXPECT_THAT(against("term,est,n\nsex,1.5,20\npay,2.5,30\nage,0.5,10\n"),
                ElementsAre(R"(order: line 2, row "age": line 2 -> line 4)"));
    EXPECT_THAT(against("term,b,n\nage,0.5,10\nsex,1.5,20\npay,2.5,30\n"), ElementsAre(Holds("label: line 1")));
    EXPECT_THAT(against("term,est,n\nsex,1.7,20\npay,2.5,30\n"),
                ElementsAre(Holds("missing: line 2"), Holds("1.5 -> 1.7")));
}

TEST(Ranking, SignsStarsCountsAndNaComeBeforeSize)
{
    const OutputComparison output = compared("csv", "a,b,c,d,e,f,g\n1.1234567,2.5,2.5,3.5,120,0.4*,0.1\n",
                                             "a,b,c,d,e,f,g\n1.1234568,2.6,9.5,NA,119,0.4,-0.1\n");
    QStringList columns;
    for (const Difference& difference : output.differences)
        columns.append(difference.column);
    EXPECT_EQ(columns.join(""), "gfedcba");
    EXPECT_EQ(std::tuple(output.valuesCompared, output.differentCount, output.closeCount), std::tuple(7, 6, 1));
    ASSERT_EQ(output.excerpts.size(), 1U);
    EXPECT_EQ(output.excerpts[0].rows.at(0).cells.at(0).state, CellState::Close);
    EXPECT_EQ(output.excerpts[0].rows.at(0).cells.at(3).actual, "NA");
}

TEST(Ranking, ALateSignChangeOutranksThousandsOfOthers)
{
    QByteArray reference = "id,x\n";
    QByteArray actual = reference;
    for (int i = 1; i <= 5000; ++i) {
        reference += QByteArray::number(i) + ",1.5\n";
        actual += QByteArray::number(i) + (i == 4990 ? ",-1.5\n" : ",1.6\n");
    }
    const OutputComparison output = compared("csv", reference, actual);
    EXPECT_EQ(output.differences.at(0).row, "4990");
    EXPECT_EQ(std::ssize(output.differences) + output.moreDifferences, 5000);
    EXPECT_EQ(std::ssize(output.excerpts.at(0).rows) + output.excerpts.at(0).moreChangedRows, 5000);
}

TEST(Printed, ValuesAreNamedByRowAndColumn)
{
    const QByteArray table = "      Estimate Std. Error\nage     0.0208     0.0055 ***\nincome  0.0002     0.0111\n";
    EXPECT_THAT(listed(compared("txt", table, QByteArray(table).replace("0.0111", "0.0151").replace("***", ".  "))),
                ElementsAre(R"(star: line 2, row "age": *** -> .)",
                            R"(value: line 3, row "income", "Std. Error": 0.0111 -> 0.0151)"));
}

TEST(Printed, AValueUnderAnotherColumnIsADifference)
{
    expectVerdicts("txt", {{"age     0.41         \nN        120      120\n",
                            "age              0.41\nN        120      120\n", "different"},
                           {"age     0.41         \nN        120      120\n",
                            "age           0.41\nN              120        120\n", "identical"},
                           {"Controls   Yes         \nN          120      120\n",
                            "Controls            Yes\nN          120      120\n", "different"},
                           {"Controls   Yes         \nN          120      120\n",
                            "Controls       Yes\nN              120      120\n", "identical"},
                           {"Models\nage\t0.41\t\nN\t1\t2\n", "Models\nage\t\t0.41\nN\t1\t2\n", "different"},
                           {"1 2 3\n4 5 6\n", "1 2\n3 4\n5 6\n", "different"}});
}

TEST(Printed, APercentSignAfterALatexTableStartsNoComment)
{
    const QByteArray table = "\\begin{tabular}{l}\na\n\\end{tabular}\n";
    for (const QByteArray label : {"Women (%): ", "% women  "})
        EXPECT_EQ(verdictFor("log", table + label + "53\n", table + label + "54\n"), "different") << label.constData();
    EXPECT_EQ(verdictFor("log", "% Mon Mar  5 14:02:11 2018\n" + table, "% xtable 1.8-4\n" + table), "identical");
}

TEST(Json, ValuesByPathAndRecordsAsTables)
{
    expectVerdicts("json", {{R"({"a":1e-4,"b":[1,2]})", "{ \"b\": [1, 2],\n \"a\": 0.0001 }", "identical"},
                            {R"({"a":500.10})", R"({"a":500.15})", "different"},
                            {R"({"a":9007199254740993})", R"({"a":9007199254740992})", "different"},
                            {R"({"a":1,"b":{"a":3},"a":2})", R"({"a":5,"b":{"a":3},"a":2})", "different"},
                            {R"({"a":[NaN,-Infinity]})", R"({"a":[NaN,Infinity]})", "different"},
                            {R"({"a":NaN})", R"({"a": NaN})", "identical"},
                            {R"({"a":"250.01"})", R"({"a":"250.02"})", "different"},
                            {R"({"a":250.01})", R"({"a":250.02})", "close"},
                            {"[1]", QByteArray(100'000, '[') + QByteArray(100'000, ']'), "unreadable"},
                            {R"({"a":[]})", R"({"a":{}})", "different"},
                            {R"({"a":[{"x":1}]})", R"({"b":[{"x":1}]})", "different"},
                            {R"([{"x":1,"y":null},{"y":2}])", R"([{"x":1},{"y":2}])", "different"},
                            {"{\"x\":1}\n{\"x\":2}\n", R"([{"x":1},{"x":2}])", "identical"},
                            {R"({"a":1})", R"({"a":)", "unreadable"}});
    EXPECT_THAT(listed(compared("json", R"({"fit":{"n":120}})", R"({"fit":{"n":119}})")), ElementsAre(Holds("$fit$n")));
}

TEST(Markup, TextCaptionsAndWidgetsCountToo)
{
    expectVerdicts("html", {{"<p>t = 9.03</p>", "<p>t = 8.96</p>", "different"},
                            {"<table><caption>Men</caption><tr><td>1</td></tr></table>",
                             "<table><tr><td>1</td></tr></table>", "different"},
                            {"<pre class=r><code>f('a')</code></pre><pre><code>## [1] 2</code></pre>",
                             "<pre class=r><code>f('b')</code></pre><pre><code>## [1] 2</code></pre>", "identical"},
                            {"<p>x</p><script type=application/json>[1]</script>",
                             "<p>x</p><script type=application/json>[2]</script>", "different"}});
    expectVerdicts("md", {{"|a|b|\n|-|-|\n|x|0.4**|\n", "| a | b |\n|:--|--:|\n| x | 0.4** |\n", "identical"},
                          {"|a|b|\n|-|-|\n|x|0.4**|\n", "|a|b|\n|-|-|\n|x|0.4*|\n", "different"},
                          {"```text\nb = 1\n```\n", "```text\nb = 2\n```\n", "different"}});
    expectVerdicts("tex", {{"\\newcommand{\\total}{1204}\n", "\\newcommand{\\total}{1203}\n", "different"},
                           {"0.53", "0.54", "different"}});
}

TEST(Markup, AHeaderMayTakeOneRowOrTwo)
{
    const char* twoRows = "<table><tr><th><th>Men<tr><td><td>(N=120)<tr><td>Age<td>41.5</table>";
    expectVerdicts("html", {{twoRows, "<table><tr><th><th>Men<br>(N=120)<tr><td>Age<td>41.5</table>", "identical"},
                            {twoRows, "<table><tr><th><th>Men<br>(N=119)<tr><td>Age<td>41.5</table>", "different"}});
}

TEST(Ranking, ChangedNumbersComeBeforeAddedText)
{
    EXPECT_THAT(listed(compared("txt", "Test\nt = 9.03\n", "A new remark\nTest\nt = 8.96\n")),
                ElementsAre(Holds("9.03 -> 8.96"), Holds("extra")));
}

TEST(Figures, WhatIsNotDrawnStillNeedsALook)
{
    const auto linking = [](const QByteArray& name) -> QByteArray {
        return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='9' "
               "height='9'>"
               "<image width='9' height='9' xlink:href='" +
               name + "'/></svg>";
    };
    EXPECT_EQ(verdictFor("svg", linking("men.png"), linking("men.png") + "\n"), "identical");
    EXPECT_EQ(verdictFor("svg", linking("men.png"), linking("women.png")), "look");

    const auto grid = [](quint16 value) {
        QImage image(1, 1, QImage::Format_Grayscale16);
        std::memcpy(image.bits(), &value, sizeof value);
        QBuffer buffer;
        image.save(&buffer, "png");
        return QByteArray(buffer.data());
    };
    EXPECT_EQ(verdictFor("png", grid(1204), grid(1204)), "identical");
    EXPECT_EQ(verdictFor("png", grid(1204), grid(1205)), "look");
}

TEST(BadInput, IsUnreadableWithNameAndCause)
{
    const OutputComparison cut = compared("csv", "a,b\n\"x\",1\n", "a,b\n\"x");
    EXPECT_EQ(cut.verdict, OutputVerdict::Unreadable);
    EXPECT_THAT(cut.notes.value(0), Holds("The output actual.csv cannot be read. The quotation that opens on line 2"));
    for (const char* suffix :
         {"csv", "txt", "json", "xlsx", "docx", "dta", "sav", "pdf", "png", "jpg", "svg", "eps", "rds"}) {
        const QByteArray junk("\x01\x00\x00\x07junk\xfe", 9);
        EXPECT_EQ(verdictFor(suffix, junk, junk), "unreadable") << suffix;
    }
    const QByteArray pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 9\n";
    EXPECT_THAT(compared("csv", pointer, pointer).notes.value(0), Holds("Git LFS"));

    const TempFolder folder{{"huge.json", "[]"}};
    ASSERT_TRUE(QFile::resize(folder.path("huge.json"), 257 * MiB));
    EXPECT_THAT(compareFiles(folder.path("huge.json"), folder.path("huge.json"), {}).notes.value(0),
                Holds("limit of 256 MiB"));
}

TEST(Bytes, OtherFormatsSaySo)
{
    const OutputComparison output = compared("bin", "abc", "abd");
    EXPECT_EQ(output.verdict, OutputVerdict::Look);
    EXPECT_THAT(listed(output), ElementsAre(Holds("from byte 3")));
    EXPECT_THAT(output.notes, Contains(Holds("compared by bytes")));
    EXPECT_EQ(verdictFor("bin", "abc", "abc"), "identical");
}

} // namespace
} // namespace reprise
