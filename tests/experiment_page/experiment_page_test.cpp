#include "ui/experiment/experiment_page.h"

#include "support/experiment_cases.h"
#include "ui/common/banner.h"
#include "ui/experiment/chart_view.h"
#include "ui/window/main_window.h"

#include <QTest>
#include <QtWidgets>

namespace reprise
{
namespace
{

class ExperimentsInTheWindow : public testing::Test
{
protected:
    void SetUp() override
    {
        page.setProgram(programPath());
        page.resize(1280, 760);
        page.show();
    }

    template <typename T>
    T* part(const char* name = nullptr) const
    {
        return page.findChild<T*>(name);
    }

    static bool await(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 180'000); }

    bool press(const char* button) const
    {
        part<QPushButton>(button)->click();
        return await([this] { return !page.isBusy(); });
    }

    void fillIn(const QString& model) const
    {
        part<QComboBox>("source")->setCurrentIndex(1);
        part<QLineEdit>("cases")->setText(root.path("cases"));
        part<QLineEdit>("folder")->setText(root.path("out"));
        for (const char* method : {"rules", "prompt", "agent"})
            part<QCheckBox>(method)->toggle();
        part<QPlainTextEdit>("models")->setPlainText(model);
    }

    QString listedTrials() const
    {
        QStringList numbers;
        for (QTreeWidgetItemIterator item(part<QTreeWidget>("trials")); *item; ++item)
            numbers << (*item)->text(0);
        return numbers.join(u' ');
    }

    QString status() const { return part<QLabel>("experimentStatus")->text(); }

    TempFolder root;
    ExperimentPage page;
};

TEST_F(ExperimentsInTheWindow, StartStopResumeAndFromABarToItsJob)
{
    writeCase(root, "cases/a", FaultCategory::A, doublingScript(lostStep));
    writeCase(root, "cases/c", FaultCategory::C, doublingScript(lostStep));
    std::atomic<int> requests = 0;
    const ModelServer server([&](const ReceivedRequest& request) -> ScriptedReply {
        if (++requests == 3)
            return {.text = "Let me think about it.", .end = ScriptedReply::End::Hang};
        return requests == 4 ? ScriptedReply{.text = "No.", .end = ScriptedReply::End::Refusal}
                             : restoring(request, rightStep);
    });
    fillIn("compatible/scripted@" + server.url());
    part<QSpinBox>("parallel")->setValue(1);
    part<QPushButton>("startExperiment")->click();
    ASSERT_TRUE(await([&] { return requests == 3; }));
    ASSERT_TRUE(press("stopExperiment"));
    EXPECT_THAT(status(), Holds("2 of 4 trials done"));
    ASSERT_TRUE(press("startExperiment"));
    EXPECT_EQ(status(), "4 of 4 trials done, 480 tokens spent");
    EXPECT_TRUE(part<QPushButton>("startExperiment")->isHidden());
    EXPECT_EQ(listedTrials(), "1 2 3 4");

    // The prompt's bar in category C has no height.
    QTest::keyClick(part<QComboBox>("chartNames"), Qt::Key_Down);
    QApplication::processEvents();
    auto* chart = part<ExperimentChartView>();
    EXPECT_THAT(chart->accessibleDescription(), Holds("C: structural; prompt, minimal context; 0 of 1 succeeded"));
    const QImage drawn = chart->grab().toImage();
    const auto colourAt = [&](size_t category) {
        const QRectF column = chart->columnOf(0, category);
        return drawn.pixelColor(QPointF(column.left() + 5, column.bottom() - 10).toPoint());
    };
    EXPECT_NE(colourAt(0), colourAt(1)) << "one bar is full, and the other empty";
    QTest::mouseClick(chart, Qt::LeftButton, {}, chart->columnOf(0, 1).center().toPoint());
    EXPECT_EQ(listedTrials(), "3");
    QTest::keyClick(chart, Qt::Key_Right);
    EXPECT_EQ(listedTrials(), "4");

    std::unique_ptr<Job> job;
    QObject::connect(&page, &ExperimentPage::jobChosen, [&](const JobSession::Opener& open) { job = must(open({})); });
    QTest::keyClick(part<QTreeWidget>("trials"), Qt::Key_Home);
    part<QPushButton>("openTrial")->click();
    ASSERT_TRUE(job);
    EXPECT_EQ(must(job->state()).commits.at(0).attribution.by, Author::Agent);

    part<QPushButton>("exportResults")->click();
    part<QFileDialog>()->findChild<QLineEdit*>("fileNameEdit")->setText(root.path());
    static_cast<QDialog*>(part<QFileDialog>())->accept();
    ASSERT_TRUE(await([this] { return QFile::exists(root.path("out-results/paired.csv")); }));
    EXPECT_THAT(root.read("out-results/paired.csv"), Holds(R"("own","C","builtin")"));
}

TEST_F(ExperimentsInTheWindow, AsksBeforeARemoteModelAndExplainsBadInput)
{
    const ModelServer server;
    fillIn("");
    EXPECT_THAT(part<QLabel>("arms")->text(), Holds("needs a language model"));
    part<QPlainTextEdit>("models")->setPlainText("compatible/scripted:cloud@" + server.url());
    ASSERT_TRUE(press("startExperiment"));
    EXPECT_THAT(part<Banner>()->text(), Holds("There is no folder"));

    writeCase(root, "cases/a", FaultCategory::A, doublingScript(lostStep));
    part<QPushButton>("startExperiment")->click();
    ASSERT_TRUE(await([this] { return part<QPushButton>("decline") != nullptr; }));
    ASSERT_TRUE(press("decline"));
    EXPECT_THAT(part<Banner>()->text(), Holds("Nothing was sent"));
    EXPECT_TRUE(server.requests().empty());

    part<QPushButton>("newExperiment")->click();
    part<QPushButton>("paperDesign")->click();
    EXPECT_THAT(part<QLabel>("arms")->text(), Holds("11 arms"));
    page.openExperiment(root.path("out"));
    ASSERT_TRUE(await([this] { return !page.isBusy(); }));
    EXPECT_EQ(status(), "0 of 2 trials done");
}

TEST_F(ExperimentsInTheWindow, TheMainWindowOpensAnExperimentAndItsJobs)
{
    writeCase(root, "cases/a", FaultCategory::A, doublingScript(rightStep));
    must(bench::runExperiment(must(bench::setUpExperiment({root.path("out"), {{root.path("cases")}}}, {})), quickRun(),
                              {}));
    MainWindow window;
    window.show();
    window.openProject({root.path("out")});
    auto* trials = window.findChild<QTreeWidget*>("trials");
    ASSERT_TRUE(await([&] { return trials->isVisible() && trials->topLevelItemCount() == 1; }));
    QTest::keyClick(trials, Qt::Key_Home);
    QTest::keyClick(trials, Qt::Key_Return);
    ASSERT_TRUE(await([&] { return window.session().shownJob() && !window.session().isBusy(); }));
    EXPECT_EQ(window.session().shownJob()->state.report->verdict, Verdict::Identical);
    EXPECT_FALSE(trials->isVisible());
}

} // namespace
} // namespace reprise

int main(int argc, char** argv)
{
    const reprise::TempFolder home;
    qunsetenv("REPRISE_JOBS");
    qputenv("XDG_DATA_HOME", home.path("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.path("config").toUtf8());
    qputenv("REPRISE_CRAN", "none");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    qputenv("XDG_CACHE_HOME", QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../test-cache").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    reprise::applyAppearance({});
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
