#include "job/running/contrast.h"
#include "reviewing.h"
#include "support/model_server.h"

using namespace reprise;

namespace
{

TEST(Trials, SayWhatBreaksOrMovesAndLeaveTheVerdictAlone)
{
    const TempFolder project{
        {"a.R", "x <- c(1, 2, 6\n\nm <- median(x)\n\n# old\n\nprint(1)\n\nwriteLines(format(m), 'm.txt')\n"},
        {"m.txt", "3\n"}};
    const auto job = must(Job::create({project.path()}, {}));
    must(job->saveFile("a.R",
                       "x <- c(1, 2, 6)\n\nm <- mean(x)\n\n# new\n\nprint(2)\n\nwriteLines(format(m), 'm.txt')\n"));
    using enum RunWithoutHunk::Effect;
    const RunWithoutHunk bracket = must(job->tryWithoutHunk(1, {}));
    EXPECT_EQ(bracket.effect, Breaks);
    EXPECT_THAT(bracket.details.join(u' '), Holds("a.R:"));
    EXPECT_FALSE(must(job->state()).report);

    const Report report = must(job->run({}));
    const RunWithoutHunk estimator = must(job->tryWithoutHunk(2, {}));
    EXPECT_EQ(estimator.effect, Moves);
    EXPECT_EQ(estimator.verdictWithout, Verdict::Different);
    EXPECT_THAT(estimator.details.join(u' '), Holds("3 → 2"));
    EXPECT_EQ(must(job->tryWithoutHunk(3, {})).effect, Nothing);
    EXPECT_THAT(must(job->tryWithoutHunk(4, {})).details.join(u' '), Holds("what a.R prints"));
    EXPECT_EQ(toJson(*must(job->state()).report), toJson(report));
    EXPECT_FALSE(must(job->state()).reportIsStale);
    EXPECT_EQ(must(job->state()).commits.size(), 1);
    EXPECT_TRUE(must(job->review()).files[0].hunks[2].runWithout);

    must(job->decideHunks({3}, HunkDecision::Accepted));
    EXPECT_FALSE(must(job->state()).reportIsStale);
    must(job->decideHunks({2}, HunkDecision::Rejected));
    EXPECT_TRUE(must(job->state()).reportIsStale);
    EXPECT_FALSE(must(job->review()).files[0].hunks[2].runWithout);
    must(job->undoDecision());
    EXPECT_FALSE(must(job->state()).reportIsStale);
}

TEST(Trials, TwoRepairsStartFromTheSameFailure)
{
    const TempFolder project{{"a.R", "m <- average_of(c(2, 4))\nwriteLines(format(m), 'm.txt')\n"}, {"m.txt", "3\n"}};
    const ModelServer server({editReply("a.R", "average_of", "mean")});
    const auto job = must(Job::create({project.path()}, {}));
    must(job->saveFile("a.R", "writeLines('3', 'm.txt')\n"));
    RepairOptions prompts{Method::Prompt, {"openai/scripted", server.url()}};
    EXPECT_THAT(errorOf(job->compareRepairs({{Method::Rules}, {Method::Agent}}, {})), Holds("language model"));

    const RepairContrast contrast = must(job->compareRepairs({{Method::Rules}, prompts}, {}));
    ASSERT_EQ(contrast.repairs.size(), 2);
    EXPECT_FALSE(contrast.fromHead);
    EXPECT_EQ(contrast.repairs[0].verdict, Verdict::Failed);
    EXPECT_EQ(contrast.repairs[0].modelCalls, 0);
    EXPECT_EQ(contrast.repairs[1].verdict, Verdict::Identical);
    EXPECT_EQ(contrast.repairs[1].inputTokens, 100);
    EXPECT_EQ(contrast.repairs[1].changes.at(0).before, project.read("a.R"));
    EXPECT_EQ(must(job->state()).commits.size(), 1);

    must(must(Job::open(contrast.repairs[1].job))->apply());
    EXPECT_THAT(project.read("a.R"), Holds("mean(c(2, 4))"));
    must(removeJob(contrast.repairs[0].job));
    EXPECT_EQ(must(job->lastContrast()).repairs.size(), 1);
}

} // namespace
