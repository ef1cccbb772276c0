#include "studies.h"

#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <random>

using namespace reprise;

namespace
{

/// Ways in which one step can bear on a later one. The names are made at run time, so the plan knows of none.
struct Link {
    QByteArray earlier;
    QByteArray later;
};
const std::vector<Link> hiddenLinks{
    {"saveRDS(v, FILE)", "v <- v + readRDS(FILE)"},
    {"saveRDS(v, FILE)", "if (file.exists(FILE)) v <- v + 1"},
    {"saveRDS(v, FILE)", "v <- v + tryCatch(suppressWarnings(readRDS(FILE)), error = function(e) 0)"},
    {"saveRDS(v, FILE)", "v <- v + length(list.files(pattern = '^z'))"},
    {"saveRDS(v, FILE)", "v <- v + length(Sys.glob('z*'))"},
    {"saveRDS(v, FILE)", "v <- v + length(system('ls', intern = TRUE))"},
    {"saveRDS(v, FILE)", "v <- v + utils::file_test('-f', FILE)"},
    {"dir.create(FILE)", "v <- v + dir.exists(FILE)"},
    {"dir.create(FILE)", "v <- v + dir.create(FILE, showWarnings = FALSE)"},
    {"cat(v, '\\n', file = FILE, append = TRUE)", "cat(v, '\\n', file = FILE, append = TRUE); v <- sum(scan(FILE))"},
    {"unlink(intToUtf8(c(111, 108, 100)))", "v <- v + file.exists(intToUtf8(c(111, 108, 100)))"},
    {"", ""}};

struct LinkedStudy {
    StudyFiles right;
    StudyFiles broken;
};

LinkedStudy linkedStudy(unsigned seed)
{
    constexpr unsigned steps = 4;
    std::mt19937 random(seed);
    std::array<QByteArray, steps> before;
    std::array<QByteArray, steps> after;
    for (unsigned number = 0; number < 3; ++number) {
        Link link = hiddenLinks[(seed * 3 + number) % hiddenLinks.size()];
        const unsigned earlier = random() % (steps - 1);
        const QByteArray file = "intToUtf8(c(122, " + QByteArray::number(97 + number) + "))";
        after.at(earlier) += link.earlier.replace("FILE", file) + '\n';
        before.at(earlier + 1 + random() % (steps - 1 - earlier)) += link.later.replace("FILE", file) + '\n';
    }
    LinkedStudy study{{{"old", "1"}}, {{"old", "1"}}};
    for (unsigned step = 0; step < steps; ++step) {
        const QByteArray number = QByteArray::number(step + 1);
        QByteArray code = "v <- " + number + ".5\nd <- setNames(cars, paste0(c('veloc', 'dista'), c('ity', 'nce')))\n" +
                          before.at(step) + "v <- v + mean(d[, 'velocity'])\n" + after.at(step) +
                          "write.csv(data.frame(v), 'table" + number + ".csv')\n";
        study.right[number + "_step.R"] = code;
        const unsigned fault = random() % 8;
        study.broken[number + "_step.R"] = fault < 3                ? code.replace("'velocity'", "'velocty'")
                                           : fault == 3             ? code.replace("mean(", "median(")
                                           : fault == 4 && step > 1 ? code + "stop('wrong')\n"
                                                                    : code;
    }
    return study;
}

/// All that a person would go by.
QStringList outcomeOf(const StudyFiles& files, const QString& references, bool takesShortcuts)
{
    qputenv("REPRISE_STEPS_AT_ONCE", takesShortcuts ? "3" : "1");
    const auto restore = qScopeGuard([] { qunsetenv("REPRISE_STEPS_AT_ONCE"); });
    RepairOptions options = byRules();
    options.checkpointAfterSeconds = takesShortcuts ? std::optional(0.05) : std::nullopt;
    const TempFolder project(files);
    const auto job = jobOn(project.path(), references);
    const Report report = must(job->repair(options, {}));
    QStringList outcome{nameOf(report.verdict), statesOf(report)};
    for (const OutputComparison& output : report.outputs)
        outcome << output.path + u' ' + nameOf(output.verdict) + u' ' +
                       readFile(must(job->state()).outputFolder + u'/' + output.path).value_or("").toHex();
    for (const FileChange& change : must(job->state()).changes)
        outcome << change.after.value_or("");
    return outcome;
}

class Shortcuts : public testing::TestWithParam<int>
{
};

TEST_P(Shortcuts, NeverChangeAVerdictOrAnOutput)
{
    const LinkedStudy study = linkedStudy(GetParam());
    const TempFolder bare(study.right);
    const TempFolder references;
    for (int step = 1; step <= 4; ++step) {
        QProcess r;
        r.setWorkingDirectory(bare.path());
        r.start("Rscript", {QString("%1_step.R").arg(step)});
        ASSERT_TRUE(r.waitForFinished(-1) && r.exitCode() == 0) << r.readAllStandardError().toStdString();
        references.write(QString("table%1.csv").arg(step), bare.read(QString("table%1.csv").arg(step)));
    }
    EXPECT_EQ(outcomeOf(study.right, references.path(), true).first(), "identical");
    EXPECT_EQ(outcomeOf(study.broken, references.path(), true), outcomeOf(study.broken, references.path(), false));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Shortcuts,
                         testing::Range(0, std::max(4, qEnvironmentVariableIntValue("REPRISE_SHORTCUT_SEEDS"))));

TEST(TakingOver, AStepThatNoChangeReachesRunsOnlyFirstAndLast)
{
    const QByteArray columns =
        "d <- setNames(cars[c(1, 2, 2)], paste0(c('veloc', 'dista', 'dura'), c('ity', 'nce', 'tion')))\n";
    const TempFolder project{
        {"1_slow.R", "Sys.sleep(0.2)\ncat('[', format(Sys.time(), '%OS6'), Sys.time(), ']')\n"},
        {"2_broken.R", columns + "a <- d[, 'velocty']\nb <- d[, 'distanse']\nf <- d[, 'duraton']\n"}};
    QSet<QString> printed;
    int runs = 0;
    const Task task{.onEvent = [&](const Event& event) {
        runs += event.text.startsWith("Run ") ? 1 : 0;
        printed << QRegularExpression(R"(\d\d\.\d{6})").match(event.text).captured();
    }};
    RepairOptions options = byRules();
    options.checkpointAfterSeconds = 0.3;
    const Report report = must(jobOn(project.path())->repair(options, task));
    EXPECT_FALSE(report.run.failure()) << told(report);
    EXPECT_GT(runs, 2);
    EXPECT_EQ((printed - QSet<QString>{{}}).size(), 2);
}

} // namespace
