#include "comparing.h"

// Changes that are small as numbers or as text, and that a reader would still take for another finding.

namespace reprise
{
namespace
{

TEST(Findings, CodesAndPeriodsAreNotRounded)
{
    expectVerdicts("csv", {{"a,x\n1,\"250.01\"\n", "a,x\n1,\"250.02\"\n", "different"},
                           {"a,x\n1,250.01\n", "a,x\n1,250.02\n", "close"},
                           {"a,icd9\n1,250.01\n", "a,icd9\n1,250.02\n", "different"},
                           {"a,x\n1,250.1\n2,V45.81\n", "a,x\n1,250.10\n2,V45.81\n", "different"},
                           {"a,x\n1,2008.11\n", "a,x\n1,2008.12\n", "different"},
                           {"a,month\n1,2008.1\n", "a,month\n1,2008.10\n", "different"},
                           {"a,cost per month\n1,250.01\n", "a,cost per month\n1,250.02\n", "close"},
                           {"a,x\n1,\"0.123456789012345\"\n", "a,x\n1,\"0.123456789012346\"\n", "close"},
                           {"a,x\n1,\"0.50\"\n", "a,x\n1,0.5\n", "identical"}});
    expectVerdicts("txt", {{"[1] \"250.01\"\n", "[1] \"250.02\"\n", "different"},
                           {"Most frequent code: 250.01\n", "Most frequent code: 250.02\n", "different"},
                           {"     icd  n\n1 250.01 40\n", "     icd  n\n1 250.02 40\n", "different"},
                           {"Break in 2008.3\n", "Break in 2008.4\n", "different"}});
}

TEST(Findings, ACountIsNotRoundedWhateverGroupsItsThousands)
{
    expectVerdicts("txt", {{"b 0.41\nObservations 1.204\n", "b 0.41\nObservations 1.205\n", "different"},
                           {"b = 0.41, N = 1.204\n", "b = 0.41, N = 1.205\n", "different"},
                           {"0.5 of 1.204 respondents\n", "0.5 of 1.205 respondents\n", "different"},
                           {"Hombres 1.204\n", "Hombres 1.205\n", "different"},
                           {"Mean 1.204\n", "Mean 1.205\n", "close"},
                           {"age 1.204 0.41\n", "age 1.205 0.41\n", "close"}});
    expectVerdicts("csv", {{"g,x\na,987\nb,1.204\n", "g,x\na,987\nb,1.205\n", "different"},
                           {"g,n\na,1.234e+06\n", "g,n\na,1.235e+06\n", "different"},
                           {"g,id\na,1.2345e+10\n", "g,id\na,1.2346e+10\n", "different"}});
}

TEST(Findings, RoundingNeverCarriesAValueAcrossAThreshold)
{
    expectVerdicts("txt", {{"OR [1.001, 1.30]\n", "OR [1.000, 1.30]\n", "different"},
                           {"OR [1.000, 1.30]\n", "OR [0.9996, 1.30]\n", "different"},
                           {"OR 1.0000004\n", "OR 0.9999996\n", "different"},
                           {"p = 0.04999\n", "p = 0.05000\n", "different"},
                           {"share 100.0\n", "share 99.9\n", "different"},
                           {"p = 0.04998\n", "p = 0.04999\n", "close"},
                           {"b [0.000, 0.30]\n", "b [-0.000, 0.30]\n", "different"},
                           {"mean 0.000\n", "mean -0.000\n", "identical"}});
}

TEST(Findings, ANumberIsZeroOnlyAmongItsOwnKind)
{
    const auto verdictOfColumn = [](const QByteArray& name, const QByteArrayList& reference,
                                    const QByteArrayList& actual, const QByteArray& rowName = {}) {
        const auto table = [&](const QByteArrayList& values) {
            QByteArray text = "row,other," + name + '\n';
            for (qsizetype i = 0; i < values.size(); ++i)
                text += rowName + QByteArray::number(i + 1) + ",3.5," + values[i] + '\n';
            return text;
        };
        return verdictFor("csv", table(reference), table(actual));
    };
    const QByteArrayList noise{"1.2345678901e-08", "-2.2345678901e-07"};
    const QByteArrayList otherNoise{"-5.2345678901e-09", "1.2345678901e-08"};
    EXPECT_EQ(verdictOfColumn("x", noise, otherNoise), "close");
    EXPECT_EQ(verdictOfColumn("PC4", noise, otherNoise, "land"), "close");
    EXPECT_EQ(verdictOfColumn("x", noise, otherNoise, "gdp"), "different");
    EXPECT_EQ(verdictOfColumn("estimate", noise, otherNoise), "different");
    EXPECT_EQ(verdictOfColumn("x", noise, {noise[0], otherNoise[1]}), "different");
    for (const char* name : {"p.value", "x"})
        EXPECT_EQ(
            verdictOfColumn(name, {"1.2345678901e-22", "1.2345678901e-30"}, {"3.2345678901e-22", "3.2345678901e-30"}),
            "different");
    EXPECT_EQ(verdictOfColumn(".resid", {"0.5", "1e-10"}, {"0.5", "-3e-10"}), "close");
    EXPECT_EQ(verdictOfColumn("residuals", {"2e-10", "1e-10"}, {"0", "-3e-10"}), "close");
    EXPECT_EQ(verdictOfColumn("x", {"0.5", "-0.2", "-0.4", "0.1", "1e-10"}, {"0.5", "-0.2", "-0.4", "0.1", "-3e-10"}),
              "close");
    EXPECT_EQ(verdictOfColumn("x", {"0.5", "-0.2", "0.4", "0.1", "1e-10"}, {"0.5", "-0.2", "0.4", "0.1", "-3e-10"}),
              "different");
    expectVerdicts("txt", {{"gdp 2.1234567890e-16 0.5\n", "gdp -2.1234567890e-16 0.5\n", "different"},
                           {"-1.1e-15 -2.1e-16 1.0e-17 3.1e-16 1.2e-15\n",
                            "-1.3e-15 -1.1e-16 -2.0e-17 3.5e-16 1.1e-15\n", "close"}});
}

TEST(Findings, ARowOfBlanksIsARowUnlessItOnlySpaces)
{
    expectVerdicts("csv", {{"a,b\n1,2\n,\n", "a,b\n1,2\n", "different"},
                           {"a,b\n,\n1,2\n", "a,b\n1,2\n,\n", "different"},
                           {"a;b\n1;2\n;\n;\n", "\"a\",\"b\"\n1,2\n", "identical"},
                           {"a,b\n1,2\n\n3,4\n\n", "a,b\n1,2\n3,4\n", "identical"}});
    expectVerdicts("md", {{"|a|b|\n|-|-|\n|1|2|\n| | |\n|3|4|\n", "|a|b|\n|-|-|\n|1|2|\n|3|4|\n", "different"}});
    expectVerdicts("tex", {{"x & b \\\\ age & 0.4 \\\\ & (0.1) \\\\ & \\\\ N & 9 \\\\",
                            "x & b \\\\ age & 0.4 \\\\ & (0.1) \\\\ N & 9 \\\\", "identical"}});
}

TEST(Findings, OnlyWordsThatOpenASentenceMakeADateAStamp)
{
    for (const QByteArray words :
         {"First bank run on", "Revenue generated on", "Job started on", "Marathon last run on"})
        EXPECT_EQ(verdictFor("txt", words + " 2008-03-14\n", words + " 2007-09-14\n"), "different")
            << words.constData();
    for (const QByteArray words : {"Run on", "# This report was generated on", "Wave 2. Analysis run on"})
        EXPECT_EQ(verdictFor("txt", words + " 2008-03-14\n", words + " 2007-09-14\n"), "identical")
            << words.constData();
    const QByteArray today = QDate::currentDate().toString(Qt::ISODate).toUtf8();
    EXPECT_EQ(verdictFor("txt", "Follow-up ends on 2008-03-14", "Follow-up ends on " + today), "different");
    EXPECT_EQ(verdictFor("txt", "A. Smith, 2008-03-14", "A. Smith, " + today), "identical");
    EXPECT_EQ(verdictFor("txt", "First post: Mon Mar  5 14:02:11 2018\n", "First post: Fri Jan 10 09:40:57 2020\n"),
              "different");
}

TEST(Findings, WhatIsShownWithoutDigitsCounts)
{
    const auto cells = [](const QByteArray& first, const QByteArray& second) -> QByteArray {
        return "<table><tr><td>age<td>" + first + "<tr><td>sex<td>" + second + "</table>";
    };
    expectVerdicts("html",
                   {{cells("<img src=up.png>", ""), cells("", "<img src=up.png>"), "different"},
                    {cells("<i class='fa fa-check'></i>", ""), cells("<i class='fa fa-times'></i>", ""), "different"},
                    {cells("<div style='width:40%;background:red'></div>", ""),
                     cells("<div style='width:80%;background:red'></div>", ""), "different"}});
    expectVerdicts("txt", {{"\x1b[1m0.41\x1b[0m 0.12\n", "0.41 \x1b[1m0.12\x1b[0m\n", "look"},
                           {"\x1b[1m0.41\x1b[0m 0.12\n", "0.41 0.12\n", "identical"}});
    expectVerdicts("csv", {{"a,b\n1,2\n", "Model did not converge\na,b\n1,2\n", "different"}});
}

TEST(Findings, NumbersInCommentsNeedALookAndFalseTagsAreText)
{
    expectVerdicts("tex",
                   {{"% N = 120\nText\n", "% N = 119\nText\n", "look"},
                    {"% latex table generated in R 4.2.2 by xtable 1.8-4 package\nText\n", "Text\n", "identical"}});
    expectVerdicts("html",
                   {{"<!-- R2: 0.41 --><p>a</p>", "<!-- R2: 0.52 --><p>a</p>", "look"},
                    {"<p>a<b>c</p>", "<p>a<i>c</p>", "different"},
                    {"<table><tr><td>a<b>c</td></tr></table>", "<table><tr><td>ac</td></tr></table>", "different"}});
    expectVerdicts("md", {{"a<b>c", "ac", "different"}});
}

} // namespace
} // namespace reprise
