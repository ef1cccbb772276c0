#include "repair/prompt/placement.h"
#include "repair/prompt/reply_parser.h"
#include "support/testing.h"

#include <QRandomGenerator>

namespace reprise
{
namespace
{

const QByteArray script =
    "# Load\nd <- read.csv(\"C:/x/d.csv\")  # raw\n\nm <- lm(y ~ x,\n        data = d)\nprint(m)\n"
    "# Save\nwrite.csv(coef(m), \"out.csv\")\n";
const QByteArray repaired = QByteArray(script).replace("C:/x/", "");
const FaultSite atRead{1, 1, "cannot open the connection"};

Result<QByteArray> applied(const QByteArray& bytes, const QString& reply, const FaultSite& fault = atRead)
{
    QByteArray file = bytes;
    for (const ProposedEdit& edit : TRY(parseReply(reply)).edits)
        file = TRY(withLines(file, TRY(edit.search ? placeReplacement(linesOfFile(file), *edit.search, edit.lines)
                                                   : placeCode(linesOfFile(file), edit.lines, fault))));
    return file;
}

QString replacing(const QString& search, const QString& replacement)
{
    return "<<<<<<< SEARCH\n" + search + "\n=======\n" + replacement + "\n>>>>>>> REPLACE\n";
}

TEST(Edit, EveryFormOfTheSameFixGivesTheSameBytes)
{
    const QString before = "d <- read.csv(\"C:/x/d.csv\")  # raw";
    const QString after = "d <- read.csv(\"d.csv\")  # raw";
    const QString edit = replacing(before, after);
    const QStringList replies{
        edit,
        "The path is wrong.\n\n```r\nFILE: a.R\n" + edit + "```\nHope this helps!",
        "<think>Maybe\n" + replacing("print(m)", "") + "</think>\n" + edit,
        QString(edit).replace("\n", "\r\n"),
        "It now reads:\n```r\nprint(d)\n```\n" + edit,
        replacing("C:/x/d.csv", "d.csv"),
        replacing("  d<-read.csv( \"C:/x/d.csv\" )\nm <- lm(y~x,\n data=d)", after + "\nm <- lm(y~x,\n data=d)"),
        "```diff\n--- a/a.R\n+++ b/a.R\n@@ -9,2 +9,2 @@\n # Load\n-" + before + "\n+" + after + "\n```",
        "```diff\n-" + before + "\n+" + after + "\n```",
        "a.R, line 2:\n- " + before + "\n+ " + after,
        "Here you go:\n```R\n" + repaired + "```",
        repaired,
        "```r\n" + after + "\nm <- lm(y~x,\n  data=d)\nprint( m )\nwrite.csv(coef(m), \"out.csv\")\n```",
        "```r\n" + after + "\n```",
        "The faulty code reads:\n```r\n# [... lines not shown ...]\n\"C:/x/d.csv\"\n```\nUse:\n```r\n" + after +
            "\n```",
        "It reads:\n```\n" + before + "\n```\nChange it to:\n```\n" + after + "\n```\nSo:\n```\n" + after + "\n```",
        "```r\n# Load\n" + after + "\n\n# ... rest of the script unchanged\n```",
        "The error\n```\nError in file(file): cannot open\n```\ncomes from\n```r\n" + before + "\n```\nUse:\n```r\n" +
            after + "\n```",
    };
    for (const QString& reply : replies)
        EXPECT_EQ(applied(script, reply).value_or("refused"), repaired) << reply.toStdString();
}

TEST(Edit, KeepsEncodingLineEndsAndAnOpenLastLine)
{
    const QString text = "# Größe der Stichprobe für Männer\r\nx <- 1\ny <- bad(x)\r\nprint(y)";
    for (const DecodedText& format :
         {DecodedText{{}, "UTF-8", true}, {{}, "ISO-8859-1", false}, {{}, "UTF-16LE", true}}) {
        const auto saved = [&](const QString& content) {
            return must(encodeText({content, format.encoding, format.byteOrderMark}));
        };
        for (const QString& reply : {replacing("x <- 1\ny <- bad(x)", "x <- 1\nz <- 2\ny <- sqrt(x)"),
                                     QString("```r\nx <- 1\nz <- 2\ny <- sqrt(x)\nprint(y)\n```")})
            EXPECT_EQ(must(applied(saved(text), reply)),
                      saved(QString(text).replace("y <- bad", "z <- 2\r\ny <- sqrt")));
    }
}

TEST(Edit, IsRefusedWithTheReason)
{
    EXPECT_THAT(errorOf(applied("f(1)\ng()\nf(1)\n", replacing("f(1)", "f(2)"))), Holds("lines 1 and 3"));
    EXPECT_THAT(errorOf(applied(script, replacing("d <- read.csv(\"D:/d.csv\")", "d <- 1"))),
                Holds("nearest line is: d <- read.csv(\"C:"));
    EXPECT_THAT(errorOf(applied(script, replacing("rint(m)", "x"))), Holds("not in the file"));
    EXPECT_THAT(errorOf(applied(script, replacing("", "x"))), Holds("empty"));
    EXPECT_THAT(errorOf(applied(script, replacing("print(m)", "m") + "<<<<<<< SEARCH\nd\n=======\ne")),
                Holds("unfinished"));
    EXPECT_THAT(errorOf(applied(script, "```r\nd <- read.csv(\"d.csv\")\n")), Holds("unfinished"));
    EXPECT_THAT(errorOf(applied(script, "You should call setwd() first.")), Holds("no edit"));
    EXPECT_THAT(errorOf(applied(script, "<think>" + replacing("print(m)", "m"))), Holds("no edit"));
    EXPECT_THAT(errorOf(applied(script, "```r\nSys.sleep(3)\n```")), Holds("unclear where"));
    EXPECT_THAT(errorOf(applied("a()\nplot(x, y)\nb()\nplot(x, y)\nc()\n", "```r\nplot(x, z)\n```", {})),
                Holds("ambiguous"));
}

TEST(Edit, WhatAModelLeavesOutIsNotDeleted)
{
    QStringList lines;
    for (int i = 0; i < 40; ++i)
        lines << QString("%1 <- step(%2)").arg(QString(6, QChar(u'a' + i % 26)) + QString::number(i)).arg(i * 7919);
    const QByteArray original = lines.join(u'\n').toUtf8();
    lines[1].replace("step", "stop");
    const auto block = [](const QStringList& code) { return "```r\n" + code.join(u'\n') + "\n```"; };
    EXPECT_EQ(must(applied(original, block(lines.first(25)))), lines.join(u'\n').toUtf8());
    EXPECT_EQ(must(applied(original, block(lines.first(5) << "# ..." << lines.last(5)))), lines.join(u'\n').toUtf8());
    EXPECT_THAT(errorOf(applied(original, block(lines.first(12) + lines.last(12)))), Holds("leaves out"));
}

TEST(Edit, AWholeScriptMayDropOrReplaceItsEnds)
{
    const QString body = "x <- read.csv(\"d.csv\")\nm <- mean(x$a)\n";
    EXPECT_EQ(must(applied("setwd(\"C:/me\")\n" + body.toUtf8(), body, {0, 0})), body.toUtf8());
    EXPECT_EQ(must(applied("Read the data\n" + body.toUtf8(), "# Read the data\n" + body, {0, 0})),
              "# Read the data\n" + body.toUtf8());
    EXPECT_EQ(must(applied(body.toUtf8() + "}\n", body, {2, 2})), body.toUtf8());
    EXPECT_EQ(must(applied(body.toUtf8() + "stop(\"to do\")\n", body + "print(m)\n", {2, 2})),
              body.toUtf8() + "print(m)\n");
}

TEST(Edit, AMissingDefinitionGoesBeforeTheFailingStatement)
{
    const QByteArray code = "x <- 1:3\ny <- 2\nprint(se(x))\n";
    const FaultSite fault{2, 2, "could not find function \"se\""};
    EXPECT_EQ(must(applied(code, "```r\nse <- function(v) {\n  sd(v)\n}\n```", fault)),
              "x <- 1:3\ny <- 2\nse <- function(v) {\n  sd(v)\n}\nprint(se(x))\n");
}

TEST(Edit, ANewValueGoesToTheLineThatAssignsItsName)
{
    const QByteArray reads =
        "d <- read.csv(\"wave_main.csv\")\nprint(1)\nd2 <- read.csv(\"wave_more.csv\")\nprint(2)\n";
    EXPECT_EQ(must(applied(reads, "```r\nd2 <- read.csv(\"wave_main.csv\")\n```", {3, 3, "empty"})),
              QByteArray(reads).replace("more", "main"));
}

TEST(Edit, ANewAssignmentFillsTheGapAndLeavesItsSiblings)
{
    const QByteArray scores =
        "d$a <- rowMeans(d[, items_a])\n'missing code'\nd$c <- rowMeans(d[, items_c])\nprint(d[, all])\n";
    const QByteArray added = "d$b <- rowMeans(d[, items_b])\n";
    const FaultSite fault{3, 3, "undefined columns selected", 1};
    EXPECT_EQ(must(applied(scores, "```r\n" + added + "```", fault)),
              QByteArray(scores).replace("'missing code'\n", added));
    EXPECT_EQ(must(applied(scores, "```r\n" + added + "d$c <- rowMeans(d[, items_c])\n```", fault)),
              QByteArray(scores).replace("d$c", added + "d$c"));
}

TEST(Edit, AnAssignedPlaceholderTakesOnlyAnAssignmentOfItsName)
{
    const QByteArray gapped = script + "kept <- stop(.NotYetImplemented())\n";
    const QByteArray value = " <- c('age', 'gender', 'years_of_school', 'household_size')\n";
    const FaultSite fault{8, 8, "not implemented yet", 8};
    EXPECT_EQ(must(applied(gapped, "```r\nkept" + value + "```", fault)), script + "kept" + value);
    EXPECT_FALSE(applied(gapped, "```r\nother" + value + "```", fault));
}

TEST(Edit, APartOfALineNeverTakesThePlaceOfAllOfIt)
{
    const QByteArray tables = script + "describe(d[, c('age', 'sex')\ntab <- table(d$age, d$sx)\nView(head(d))\n";
    for (const auto& [line, part] : {std::pair(8, "d[, c('age', 'sex')]"), std::pair(9, "table(d$age, d$sex)")}) {
        const auto result = applied(tables, QString("```r\n%1\n```").arg(part), {line, line, "failed"});
        ASSERT_FALSE(result) << part;
        EXPECT_TRUE(result.error().text().contains(QString("only a part of line %1").arg(line + 1))) << part;
    }
    const QByteArray unwrapped = QByteArray(tables).replace("View(head(d))", "head(d)");
    EXPECT_EQ(must(applied(tables, replacing("View(head(d))", "head(d)"), {10, 10, "failed"})), unwrapped);
    EXPECT_EQ(must(applied(tables, "```r\n" + unwrapped + "```", {10, 10, "failed"})), unwrapped);
}

TEST(Edit, SpacesThatChangeTheMeaningCount)
{
    EXPECT_NE(codeOf("x < -1"), codeOf("x <- 1"));
    EXPECT_NE(codeOf("f(\"a  b\")"), codeOf("f(\"a b\")"));
    EXPECT_EQ(codeOf("  f( '#', b ) # c"), "f('#',b)");
}

TEST(Edit, AWholeRMarkdownFileKeepsItsOwnFences)
{
    const QByteArray document =
        "# Title\n\nSome text.\n\n```{r a}\nx <- meen(1:3)\n```\n\nMore text.\n\n```{r b}\nx\n```\n";
    const QByteArray fixed = QByteArray(document).replace("meen", "mean");
    EXPECT_EQ(must(applied(document, "```rmd\n" + fixed + "```\n", {5, 5})), fixed);
    EXPECT_EQ(must(applied(document, "```{r a}\nx <- mean(1:3)\n```\n", {5, 5})), fixed);
}

TEST(Edit, AChunkIsNeverTakenForItsDocument)
{
    const QByteArray code = "a <- first(1)\nb <- second(a)\n";
    EXPECT_EQ(must(applied("```{r}\n" + code + "```\n", "```r\n" + code + "print(b)\n```", {2, 2})),
              "```{r}\n" + code + "print(b)\n```\n");
}

TEST(Edit, ARewrittenScriptAlwaysEndsAsItsCode)
{
    QRandomGenerator random(4);
    const QStringList calls{"lm(y ~ x)", "summary(fit)", "read.csv('a')", "plot(d)", "t.test(a, b)"};
    for (int round = 0; round < 300; ++round) {
        QStringList file;
        QStringList wanted;
        for (int i = 0; i < 14; ++i) {
            const QString line = QString("v%1 <- %2").arg(i).arg(calls[random() % calls.size()]);
            file << line << (random() % 3 == 0 ? QStringList{"# note"} : QStringList());
            const auto fate = i == 0 || i == 13 ? 9 : random() % 12;
            wanted << (fate == 0   ? QStringList()
                       : fate == 1 ? QStringList{line + "[1]"}
                       : fate == 2 ? QStringList{"library(z)", line}
                                   : QStringList{line});
        }
        QStringList result = linesOfFile(must(applied(file.join(u'\n').toUtf8(), wanted.join(u'\n'), {})));
        EXPECT_EQ(result.removeAll("# note"), file.count("# note"));
        EXPECT_EQ(result, wanted);
    }
}

TEST(Reply, NamesItsFileReasonAndObstacle)
{
    for (const char* heading : {"FILE: R/a b.R", "**File:** `R/a b.R`", "Change this in `R/a b.R`:"}) {
        const Proposal proposal =
            must(parseReply(QString("**Cause:** A typo.\n") + heading + u'\n' + replacing("a", "b")));
        EXPECT_EQ(proposal.edits.at(0).file, "R/a b.R");
        EXPECT_EQ(proposal.why, "A typo.");
    }
    const Proposal givenUp =
        must(parseReply("**MISSING DATA:** wave2.dta is not there.\n```r\nread_dta('wave2.dta')\n```"));
    EXPECT_EQ(givenUp.obstacle, RepairNotes::Obstacle::MissingData);
    EXPECT_EQ(givenUp.why, "wave2.dta is not there.");
}

} // namespace
} // namespace reprise
