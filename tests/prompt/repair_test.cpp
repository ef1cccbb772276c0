#include "model/traffic.h"
#include "study.h"

namespace reprise
{
namespace
{

using testing::AllOf;

const QByteArray mainScript =
    "source('R/stats.R')\nd <- read.csv('d.csv')\nwriteLines(format(centre(d$x)), 'out.txt')\n";
const Files files{
    {"main.R", mainScript}, {"R/stats.R", "centre <- function(v) {\r\n  meen(v)\r\n}\r\n"}, {"d.csv", "x\n1\n2\n6\n"}};
const Files references{{"out.txt", "3\n"}};
const ScriptedReply fix = editReply("R/stats.R", "meen(v)", "mean(v)");

TEST(PromptRepair, EditsTheSourcedFileAndGoesOnAfterAMismatch)
{
    Study study(files, references);
    const QStringList requests = study.repair(
        {{"Misspelt.\n```r\ncentre <- function(v) {\n  median(v)\n}\n```"}, editReply("stats.R", "median", "mean")});
    ASSERT_EQ(requests.size(), 2);
    EXPECT_THAT(requests[0], Holds("failed in R/stats.R at line 2"));
    EXPECT_THAT(requests[1], AllOf(Holds("out.txt, written at main.R:3, differs"), Holds("+   median(v)")));
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
    EXPECT_EQ(study.code("R/stats.R"), "centre <- function(v) {\r\n  mean(v)\r\n}\r\n");
    const auto commits = study.state().commits;
    ASSERT_EQ(commits.size(), 2U);
    EXPECT_EQ(commits[0].attribution.by, Author::Model);
    EXPECT_EQ(commits[0].attribution.name, "openai/scripted");
    EXPECT_EQ(commits[0].attribution.why, "Misspelt.");
    EXPECT_THAT(commits[0].attribution.answers, Holds("meen"));
    EXPECT_EQ(study.report.modelCalls, 2);
    EXPECT_EQ(study.report.inputTokens, 200);
    EXPECT_EQ(exchangeFiles(study.state().recordFolder).size(), 2);
}

TEST(PromptRepair, TellsTheModelWhyAnEditWasRefusedAndAppliesNoneOfIt)
{
    Study study(files, references);
    const QStringList requests = study.repair({{fix.text + editReply("d.csv", "6", "7").text},
                                               editReply("../main.R", "d$x", "1"),
                                               editReply("main.R", "csv", "tsv"),
                                               editReply("R/stats.R", "meen(v)", "mean(v) v"),
                                               {"I give up."},
                                               fix});
    ASSERT_EQ(requests.size(), 5);
    EXPECT_THAT(requests[4], AllOf(Holds("d.csv is not code"), Holds("outside the project"), Holds("ambiguous"),
                                   Holds("R cannot parse R/stats.R")));
    EXPECT_TRUE(study.state().commits.empty());
    EXPECT_TRUE(study.report.tried.empty());
    EXPECT_THAT(study.said(), Holds("in 5 attempts"));
}

TEST(PromptRepair, StepsBackFromWorseAndStopsOnARepeat)
{
    Study study(files, references);
    const ScriptedReply worse = editReply("main.R", "R/stats.R", "stats.R");
    const QStringList requests = study.repair({worse, {"Once more.\n" + worse.text}, fix});
    ASSERT_EQ(requests.size(), 2);
    EXPECT_THAT(requests[1], AllOf(Holds("made things worse"), Holds(mainScript)));
    EXPECT_TRUE(study.state().commits.empty());
    EXPECT_EQ(study.report.tried.size(), 1U);
    EXPECT_THAT(study.said(), Holds("repeated an earlier attempt"));
}

TEST(PromptRepair, ARefusedEditInOtherWordsIsARepeat)
{
    Study study(files, references);
    const QString echo = "\n```r\n  meen(v)\n```";
    EXPECT_EQ(study.repair({{"The faulty code reads:" + echo}, {"It should read:" + echo}, fix}).size(), 2);
    EXPECT_THAT(study.said(), Holds("repeated an earlier attempt"));
}

TEST(PromptRepair, AnEditThatOnlyRewordsTheFailingCallIsUndone)
{
    Study study(Files{{"main.R", "d <- cars\nprint(d[, 'pace'])\n"}});
    const QStringList requests = study.repair({editReply("main.R", "d[, 'pace']", "d[1, ][, 'pace']"), {"No idea."}});
    EXPECT_THAT(requests.value(1), Holds("undone, since the error stayed the same"));
}

TEST(PromptRepair, MendsSyntaxErrorsOneAtATime)
{
    Study study(
        Files{{"main.R", "f <- function() {\n  a <- c(1 2)\n  sum(a))\n}\nwriteLines(format(f()), 'out.txt')\n"}},
        references);
    const QStringList requests =
        study.repair({editReply("main.R", "1 2", "1, 2"), editReply("main.R", "sum(a))", "sum(a)")});
    EXPECT_THAT(requests.value(1), Holds("at line 3:\n```r\n  sum(a))\n```"));
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
}

TEST(PromptRepair, AnEditThatMissesTheSyntaxErrorIsNotKept)
{
    Study study(Files{{"main.R", "a <- c(1, 2\nwriteLines(format(sum(a)), 'out.txt')\n"}}, references);
    const QStringList requests =
        study.repair({editReply("main.R", "sum(a)", "max(a)"), editReply("main.R", "c(1, 2", "c(1, 2)")});
    EXPECT_THAT(requests.value(1), Holds("leaves the syntax error in main.R as it was"));
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
}

TEST(PromptRepair, ACorrectedLineGoesWhereTheCauseIsNotWhereRNoticedIt)
{
    const QByteArray rest =
        "second <- c('north', 'south', 'east')\nd <- cars\nfit <- lm(dist ~ speed, d)\nprint(fit)\n";
    Study study(Files{{"main.R", "first <- c('west'\n" + rest}});
    study.repair({{.text = "```r\nfirst <- c('west', 'north', 'south', 'east')\n```"}});
    EXPECT_EQ(study.code("main.R"), "first <- c('west', 'north', 'south', 'east')\n" + rest);
}

TEST(PromptRepair, AFailureAboveASyntaxErrorIsMendedFirst)
{
    Study study(Files{{"main.R", "a <- cc(1, 2)\nb <- sum(a\nwriteLines(format(b), 'out.txt')\n"}}, references);
    const QStringList requests =
        study.repair({editReply("main.R", "cc(", "c("), editReply("main.R", "sum(a", "sum(a)")});
    EXPECT_EQ(requests.size(), 2);
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
}

TEST(PromptRepair, FillsAPlaceholderThoughTheScriptRuns)
{
    Study study(Files{{"main.R", "d <- cars\n'missing code'\nprint(names(d))\n"}});
    const QStringList requests = study.repair({editReply("main.R", "'missing code'", "d$ratio <- d$dist / d$speed")});
    EXPECT_THAT(requests.value(0), Holds("Write that code, at main.R:2"));
    EXPECT_THAT(study.state().commits.at(0).attribution.answers, Holds("main.R:2"));
    EXPECT_TRUE(study.repair({fix}).isEmpty());
}

TEST(PromptRepair, EditsAChunk)
{
    Study study(Files{{"main.Rmd", "---\ntitle: T\noutput: md_document\n---\n\nIt's "
                                   "prose.\n\n```{r}\nwriteLines(format(meen(3)), 'out.txt')\n```\n"}},
                references);
    const QStringList requests = study.repair({editReply("main.Rmd", "meen", "mean")});
    EXPECT_THAT(requests.value(0), Holds("failed in main.Rmd at line 9"));
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
}

TEST(PromptRepair, AfterAFaultNothingIsAppliedAndAnotherModelGoesOn)
{
    Study study(files, references);
    study.repair({{.text = fix.text + QString(4000, u' '), .end = ScriptedReply::End::Cut}});
    EXPECT_THAT(study.state().problem, Holds("Nothing of it was used"));
    study.repair(Replies(2, {.text = fix.text, .end = ScriptedReply::End::Length}));
    EXPECT_THAT(study.said(), Holds("token limit"));
    study.options.model.tokenBudget = 50;
    EXPECT_TRUE(study.repair({fix}).isEmpty());
    EXPECT_THAT(study.said(), Holds("budget of 50 tokens"));
    EXPECT_TRUE(study.state().commits.empty());

    study.options.model = {"anthropic/scripted"};
    study.repair({fix});
    EXPECT_EQ(study.report.verdict, Verdict::Identical);
}

TEST(PromptRepair, MissingDataIsAnAnswer)
{
    Study study(Files{{"main.R", "read.csv('wave2.csv')\n"}});
    EXPECT_EQ(study.repair({{"MISSING DATA: wave2.csv was not shipped."}, fix}).size(), 1);
    EXPECT_EQ(study.report.cause, Cause::MissingData);
    EXPECT_THAT(study.said(), Holds("wave2.csv was not shipped"));
}

} // namespace
} // namespace reprise
