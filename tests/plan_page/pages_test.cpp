#include "support/testing.h"
#include "ui/doctor/doctor_page.h"
#include "ui/plan/plan_page.h"
#include "ui/window/main_window.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTest>
#include <QtWidgets>

namespace reprise
{
namespace
{

QString labelsIn(const QWidget& widget)
{
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        texts << label->text();
    return texts.join(u'\n');
}

class PlanEditing : public testing::Test
{
protected:
    void SetUp() override
    {
        QObject::connect(&m_page, &PlanPage::planEdited, [this](const Plan& plan, const QString& why) {
            must(m_job->savePlan(plan, why, {}));
            m_page.setState(must(m_job->state()));
        });
        m_page.setState(must(m_job->state()));
        m_page.show();
        ASSERT_TRUE(QTest::qWaitFor([&] { return part<QTreeWidget>("outlook")->topLevelItemCount() > 0; }, 60'000));
    }

    template <typename Widget>
    Widget* part(const char* name) const
    {
        return m_page.findChild<Widget*>(name);
    }

    TempFolder m_project{{"main.R", "source('clean.R')\nsource('model.R')\n"},
                         {"clean.R", "write.csv(read.csv('restricted.csv'), 'clean.csv')\n"},
                         {"model.R", "writeLines(format(sum(read.csv('clean.csv')$x)), 'sum.txt')\n"},
                         {"clean.csv", "x\n1\n2\n"},
                         {"sum.txt", "3\n"}};
    std::unique_ptr<Job> m_job = must(Job::create({m_project.path()}, {}));
    PlanPage m_page;
};

TEST_F(PlanEditing, SkippingAScriptWithoutDataChecksTheRestAndAsksForAReview)
{
    EXPECT_THAT(part<QTreeWidget>("outlook")->topLevelItem(0)->text(1), Holds("restricted.csv"));
    part<QPushButton>("split")->click();
    QTest::keyClicks(part<QLineEdit>("skipped"), "The data are restricted.");
    part<QPushButton>("savePlan")->click();
    EXPECT_FALSE(m_page.hasUnsavedEdits());

    const Report report = must(m_job->run({}));
    EXPECT_EQ(report.verdict, Verdict::Review);
    ASSERT_EQ(report.outputs.size(), 2);
    EXPECT_EQ(report.outputs[1].unchecked, Unchecked::ScriptNotRun);
    EXPECT_EQ(report.outputs[0].path, "sum.txt");
    EXPECT_EQ(report.outputs[0].verdict, OutputVerdict::Identical);
}

TEST_F(PlanEditing, AWrongDateCannotBeSaved)
{
    QTest::keyClicks(part<QLineEdit>("date"), "2021-02-3");
    EXPECT_FALSE(part<QPushButton>("savePlan")->isEnabled());
    EXPECT_THAT(labelsIn(m_page), Holds("2021-02-3"));
    part<QLineEdit>("date")->clear();
    QTest::keyClicks(part<QLineEdit>("date"), "2021-02-03");
    part<QPushButton>("savePlan")->click();
    EXPECT_EQ(must(m_job->state()).plan.environment.date, "2021-02-03");
}

TEST_F(PlanEditing, ARoleGoesToTheFilteredFilesButNeverToAStep)
{
    auto* files = part<QTreeView>("files");
    const QAbstractItemModelTester tester(files->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    const auto makeInputs = [&](const QString& filter) {
        part<QLineEdit>("fileFilter")->setText(filter);
        EXPECT_EQ(files->model()->rowCount(), 1);
        files->selectAll();
        part<QPushButton>("setRole")->menu()->actions().first()->trigger();
        return files->model()->index(0, 1).data().toString();
    };
    EXPECT_EQ(makeInputs("main.R"), "Code");
    EXPECT_EQ(makeInputs("sum.txt"), "Input");
    part<QPushButton>("savePlan")->click();
    EXPECT_EQ(must(m_job->state()).plan.roles, (std::map<QString, Role>{{"sum.txt", Role::Input}}));
}

/// What the check of a first start says; empty when there is none.
QString firstStart()
{
    MainWindow window;
    window.checkOnFirstStart();
    const auto* page = window.findChild<DoctorPage*>();
    return page && QSignalSpy(page, &DoctorPage::finished).wait(300'000) ? labelsIn(*page) : QString();
}

TEST(FirstStart, ChecksTheComputerUntilItIsReady)
{
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", TempFolder().path().toUtf8());
    EXPECT_THAT(firstStart(), testing::AllOf(Holds("must be mended"), Holds("apt install bubblewrap")));
    qputenv("PATH", path);
    EXPECT_THAT(firstStart(), testing::AllOf(Holds("This computer is ready"), Holds("has no network")));
    EXPECT_EQ(firstStart(), "");
}

} // namespace
} // namespace reprise
