#include "jobs.h"

#include <random>

using namespace reprise;

namespace
{

/// Statements that leave state which a checkpoint must carry, or must know that it cannot.
const QByteArrayList stateful{
    "total <- total + runif(1)\n",
    "cat(total, '\\n', file = 'rows.txt', append = TRUE)\n",
    "saveRDS(total, 'step.rds')\ntotal <- readRDS('step.rds') * 2\n",
    "bump <- function() total <<- total + 1\nbump()\n",
    "options(digits = 4)\n",
    "for (i in 1:2) total <- total + sample(9, 1)\n",
    "pdf(NULL)\nplot(1)\nlines(1:2)\ninvisible(dev.off())\n",
    // Held by a package, and so lost in an image.
    "setHook('mark', identity)\nSys.sleep(0.1)\nstopifnot(length(getHook('mark')) > 0)\n",
};

struct Study {
    QByteArray right;
    QByteArray broken;
};

/// The column names are made at run time, so only a run shows each typo.
Study studyFrom(std::mt19937& random)
{
    const QByteArray start =
        "set.seed(1)\ntotal <- 0\nd <- setNames(cars, paste0(c('veloc', 'dista'), c('ity', 'nce')))\n"
        "sink('log.txt')\nSys.sleep(0.2)\n";
    Study study{start, start};
    for (const char* typo : {"velocty", "distanse"}) {
        const QByteArray filler = stateful[random() % stateful.size()] + stateful[random() % stateful.size()];
        const QByteArray use = "print(total <- total + sum(d[, 'NAME']))\n";
        study.right += filler + QByteArray(use).replace("NAME", typo[0] == 'v' ? "velocity" : "distance");
        study.broken += filler + QByteArray(use).replace("NAME", typo);
    }
    const QByteArray end = "stopifnot(length(getHook('late')) > 0)\n";
    const bool hidesState = random() % 2 == 0;
    for (QByteArray* script : {&study.right, &study.broken})
        *script = (hidesState ? "setHook('late', identity)\n" + *script + end : *script) + "sink()\n";
    return study;
}

class Resuming : public testing::TestWithParam<int>
{
};

TEST_P(Resuming, NeverChangesAVerdict)
{
    std::mt19937 random(GetParam());
    const Study study = studyFrom(random);
    const TempFolder right{{"main.R", study.right}};
    const auto referenceJob = jobOn(right.path());
    must(referenceJob->run({}));
    const TempFolder broken{{"main.R", study.broken}};

    int resumes = 0;
    const Task counting{.onEvent = [&](const Event& event) { resumes += event.text.contains("checkpoint") ? 1 : 0; }};
    RepairOptions options = byRules();
    options.checkpointAfterSeconds = 0.1;
    const auto job = jobOn(broken.path(), must(referenceJob->state()).outputFolder);
    const Report report = must(job->repair(options, counting));
    EXPECT_GT(resumes, 0);
    EXPECT_EQ(report.verdict, Verdict::Identical) << report.reason.toStdString() << '\n' << study.broken.toStdString();
    EXPECT_EQ(must(job->state()).changes.at(0).after, study.right);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Resuming, testing::Range(1, 7));

} // namespace
