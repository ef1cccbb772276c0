#include "ui/code/log_view.h"
#include "ui/launch.h"
#include "ui/review/changes_page.h"
#include "ui/session/question_dialog.h"
#include "ui/window/main_window.h"

#include <QtWidgets>

#include <ctime>

// The window's speed targets, measured on the real window. Exits with 1 when one is missed.
// With a project's folder as the argument, measures instead the stalls while that project is opened and repaired.
// Each time is given twice: by the clock, and as the thread's own work, which a busy machine does not inflate.
using namespace reprise;

namespace
{

constexpr int rounds = 5;

struct Times {
    double wall = 0; ///< in milliseconds
    double cpu = 0;

    Times operator-(const Times& other) const { return {wall - other.wall, cpu - other.cpu}; }
};

Times timesNow()
{
    const auto milliseconds = [](clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
    };
    return {milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_THREAD_CPUTIME_ID)};
}

Times medianOf(const std::function<Times()>& measure)
{
    std::array<Times, rounds> all;
    std::ranges::generate(all, measure);
    std::ranges::sort(all, {}, &Times::wall);
    return all[rounds / 2];
}

bool show(const char* what, const Times& times, double target)
{
    std::printf("%-46s %7.1f ms, %7.1f ms of CPU   target %3.0f ms: %s\n", what, times.wall, times.cpu, target,
                times.wall <= target ? "met" : "MISSED");
    return times.wall <= target;
}

template <typename T>
T orExit(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().text()));
    return unwrap(std::move(result));
}

double residentMegabytes()
{
    QFile status("/proc/self/status");
    status.open(QFile::ReadOnly);
    return QString(status.readAll()).section("VmRSS:", 1).simplified().section(u' ', 0, 0).toDouble() / 1024;
}

/// In a child process: prints the times at which the main window has been painted, and ends.
class FirstPaint : public QObject
{
protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && qobject_cast<MainWindow*>(watched)) {
            QTimer::singleShot(0, [] {
                std::printf("%f %f\n", timesNow().wall, timesNow().cpu);
                std::fflush(stdout);
                std::_Exit(0);
            });
        }
        return false;
    }
};

Times firstPaint()
{
    QProcess child;
    const Times start = timesNow();
    child.start(QCoreApplication::applicationFilePath(), {"--first-paint"});
    child.waitForFinished();
    const QByteArrayList words = child.readAllStandardOutput().split(' ');
    if (words.size() != 2)
        qFatal("The window did not come up: %s", child.readAllStandardError().constData());
    return {words[0].toDouble() - start.wall, words[1].toDouble()};
}

void waitUntil(const std::function<bool()>& done)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (done())
            loop.quit();
    });
    poll.start(5);
    loop.exec();
}

/// Until the job and the pages' own threads are idle, and what they left has had time to be painted.
void waitUntilIdle(const MainWindow& window)
{
    constexpr int quietMilliseconds = 200;
    QDeadlineTimer quiet(quietMilliseconds);
    waitUntil([&] {
        if (window.session().isBusy() || std::ranges::any_of(window.findChildren<Worker*>(), &Worker::isBusy))
            quiet.setRemainingTime(quietMilliseconds);
        return quiet.hasExpired();
    });
}

/// The longest time between two ticks of a 1 ms timer on the window's thread, from `act` until the window is idle.
Times longestStall(const MainWindow& window, const std::function<void()>& act)
{
    Times longest;
    Times last = timesNow();
    const auto tick = [&] {
        const Times gap = timesNow() - last;
        longest = {std::max(longest.wall, gap.wall), std::max(longest.cpu, gap.cpu)};
        last = timesNow();
    };
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticks, &QTimer::timeout, tick);
    ticks.start(1);
    act();
    waitUntilIdle(window);
    tick();
    return longest;
}

/// Real R prints the lines.
bool logFlood(const QString& folder)
{
    orExit(writeFile(folder + "/main.R",
                     "for (block in 0:999) {\n"
                     "  writeLines(sprintf('Iteration %d: log likelihood -1204.73', block * 1000L + 1:1000))\n"
                     "  Sys.sleep(0.005)\n}\n"));
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    window.openProject({folder});
    waitUntilIdle(window);
    window.repaint();

    const double memoryBefore = residentMegabytes();
    double memory = memoryBefore;
    QTimer samples;
    QObject::connect(&samples, &QTimer::timeout, [&] { memory = std::max(memory, residentMegabytes()); });
    samples.start(10);
    const Times longest = longestStall(window, [&] { window.run(); });
    if (!window.findChild<LogView*>()->text().contains("Iteration 1000000:"))
        qFatal("The run did not print its million lines; `reprise doctor` may say why.");
    const bool met = show("Longest stall under 1,000,000 log lines", longest, 50);
    std::printf("%-46s %7.1f MB, for %.0f MB of output\n", "  growth of memory", memory - memoryBefore,
                QFileInfo(window.session().shownJob()->state.logFile).size() / 1e6);
    return met;
}

/// From the job's history to the painted page, with every `step`th of 20,000 lines changed.
bool longDiff(const QString& folder, int step, const char* what)
{
    QByteArray before;
    QByteArray after;
    for (int line = 0; line < 20'000; ++line) {
        const QString code = QString("x%1 <- mean(%2$item%1, na.rm = TRUE) # item %1\n").arg(line);
        before += code.arg("survey").toUtf8();
        after += code.arg(line % step == 0 ? "panel" : "survey").toUtf8();
    }
    orExit(writeFile(folder + "/main.R", before));
    const auto job = orExit(Job::create({folder}, {}));
    orExit(job->saveFile("main.R", after));
    const Times opening = medianOf([&] {
        ChangesPage page;
        page.resize(1280, 600);
        page.show();
        QCoreApplication::processEvents();
        const Times start = timesNow();
        page.showJob(
            std::make_shared<ShownJob>(ShownJob{.state = orExit(job->state()), .review = orExit(job->review())}));
        QCoreApplication::processEvents();
        page.repaint();
        return timesNow() - start;
    });
    const bool met = show(what, opening, 300);
    const Times start = timesNow();
    orExit(job->flags());
    std::printf("%-46s %7.1f ms of CPU\n", "  its flags, found later on another thread", (timesNow() - start).cpu);
    return met;
}

constexpr double projectStallTarget = 100;

/// Each tab, and the tabs within it.
bool visitTabs(const MainWindow& window, QTabWidget& tabs, const QString& title)
{
    bool met = true;
    for (int index = 0; index < tabs.count(); ++index) {
        if (!tabs.isTabVisible(index))
            continue;
        const QString name = title + " > " + tabs.tabText(index);
        met &= show(qPrintable(name), longestStall(window, [&] { tabs.setCurrentIndex(index); }), projectStallTarget);
        for (QTabWidget* inner : tabs.currentWidget()->findChildren<QTabWidget*>())
            if (inner->isVisible())
                met &= visitTabs(window, *inner, name);
    }
    return met;
}

bool wholeProject(const QString& folder)
{
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    QObject::connect(&window.session(), &JobSession::failed,
                     [](const Error& error) { qWarning("%s", qPrintable(error.text())); });
    QObject::connect(&window.session(), &JobSession::asked, &window, [&window](const Question& question) {
        qWarning("Left unanswered: %s", qPrintable(question.text));
        window.findChildren<QuestionDialog*>().constLast()->reject();
    });
    waitUntilIdle(window);

    bool met = show("Opening", longestStall(window, [&] { window.openProject({folder}); }), projectStallTarget);
    if (!window.session().shownJob())
        return false;
    QTabWidget& pages = *window.findChild<QTabWidget*>("pages");
    met &= visitTabs(window, pages, "Opened");
    window.findChild<QComboBox*>("method")->setCurrentIndex(static_cast<int>(Method::Rules));
    met &= show("Repairing by rules", longestStall(window, [&] { window.findChild<QAction*>("repair")->trigger(); }),
                projectStallTarget);
    met &= visitTabs(window, pages, "Repaired");

    const ShownJobPtr shownJob = window.session().shownJob();
    const Report* report = shownJob->currentReport();
    std::printf("%zu files, %zu commits. %s\n", shownJob->state.files.size(), shownJob->state.commits.size(),
                report ? qPrintable(headline(*report)) : "No verdict.");
    return met && report != nullptr;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc > 1 && std::string_view(argv[1]) == "--first-paint") {
        qAddPreRoutine([] { qApp->installEventFilter(new FirstPaint); });
        return runWindow(argc, argv, {});
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    const QApplication application(argc, argv);
    applyAppearance({});
    if (argc > 1)
        return wholeProject(QCoreApplication::arguments().at(1)) ? 0 : 1;
    const std::array met{show("First paint, from the start of the process", medianOf(firstPaint), 500),
                         logFlood(home.filePath("log")),
                         longDiff(home.filePath("some"), 10, "A diff of 20,000 lines, every tenth changed"),
                         longDiff(home.filePath("all"), 1, "A diff of 20,000 lines, all changed")};
    return std::ranges::count(met, false) > 0 ? 1 : 0;
}
