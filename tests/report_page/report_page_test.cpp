#include "report/sample_report.h"
#include "ui/report/figure_view.h"
#include "ui/report/outputs_view.h"
#include "ui/report/report_page.h"
#include "ui/theme/theme.h"

#include <QSignalSpy>
#include <QTest>
#include <QtWidgets>

namespace reprise
{
namespace
{

class ReportPageTest : public testing::Test
{
protected:
    ReportPageTest()
    {
        state.referenceFolder = sample.folder.path("references");
        state.outputFolder = sample.folder.path("outputs");
        state.original = sample.folder.path("trust");
        state.report = sample.report;
        page.resize(960, 560);
        page.setState(state);
        page.show();
        QObject::connect(&page, &ReportPage::planEdited, [this](const Plan& plan) { editedPlan = plan; });
    }

    template <typename Widget>
    Widget& find(const QString& name = {})
    {
        QCoreApplication::processEvents();
        for (auto* widget : page.findChildren<Widget*>(name))
            if (widget->isVisible())
                return *widget;
        throw std::runtime_error(name.toStdString() + " is not on the screen.");
    }

    void click(const QString& name) { QTest::mouseClick(&find<QPushButton>(name), Qt::LeftButton); }

    void open(const QString& output)
    {
        find<QTabWidget>().setCurrentIndex(0);
        find<OutputsView>().select(output);
    }

    /// Set REPRISE_SCREENSHOTS to a folder to look at what the tests see.
    void photograph(const QString& name)
    {
        QCoreApplication::processEvents();
        if (const QString folder = qEnvironmentVariable("REPRISE_SCREENSHOTS"); !folder.isEmpty())
            page.grab().save(folder + "/report-" + name + ".png");
    }

    SampleReport sample;
    JobState state;
    ReportPage page;
    std::optional<Plan> editedPlan;
};

TEST_F(ReportPageTest, LeadsFromTheWorstDifferenceToItsCell)
{
    for (const QLabel* label : page.findChildren<QLabel*>())
        EXPECT_THAT(label->text(), testing::Not(Holds(headline(sample.report))));
    find<QTabWidget>().setCurrentIndex(2);
    auto& differences = find<QTreeWidget>("Differences");
    photograph("differences");
    EXPECT_EQ(differences.topLevelItem(0)->text(1), "models.tex");
    differences.setCurrentItem(differences.topLevelItem(0));
    QTest::keyClick(&differences, Qt::Key_Return);
    const auto changed = find<QTableWidget>("cells").findItems("→", Qt::MatchContains);
    ASSERT_EQ(changed.size(), 1);
    EXPECT_EQ(changed[0]->text(), "-0.087 → 0.087");
    EXPECT_EQ(changed[0]->background().color(), toneTint(Tone::Bad));
    photograph("cells");

    const QSignalSpy source(&page, &ReportPage::sourceRequested);
    click("showCode");
    EXPECT_EQ(source.value(0), QVariantList({"fit.R", 40}));
}

TEST_F(ReportPageTest, ShowsAFigureThreeWaysAndPassesOnTheDecision)
{
    QSignalSpy shown(page.findChild<FigureView*>(), &FigureView::picturesShown);
    open("figure.pdf");
    ASSERT_TRUE(shown.wait(60'000));
    QList<QImage> views;
    const auto expectNewView = [&] {
        const QImage view = find<QWidget>("figureCanvas").grab().toImage();
        EXPECT_FALSE(views.contains(view)) << views.size();
        views << view;
        photograph(QString("figure-%1").arg(views.size()));
    };
    expectNewView();
    find<QComboBox>("figureMode").setCurrentIndex(1);
    expectNewView();
    find<QSlider>().setValue(0);
    expectNewView();
    find<QComboBox>("figureMode").setCurrentIndex(2);
    expectNewView();

    const QSignalSpy decided(&page, &ReportPage::figuresDecided);
    click("acceptFigure");
    decideLook(sample.output("figure.pdf"), true);
    state.report = sample.report;
    page.setState(state);
    EXPECT_FALSE(find<QPushButton>("acceptFigure").isEnabled());
    click("rejectFigure");
    EXPECT_EQ(decided, QList<QVariantList>({{QStringList{"figure.pdf"}, true}, {QStringList{"figure.pdf"}, false}}));
}

TEST_F(ReportPageTest, LeadsWithTheCauseAndOffersItsExperiment)
{
    state.report->causes = divergencesOf(state.report->outputs);
    state.report->causes.at(1).suspects = {{.kind = Suspect::Kind::Edit,
                                            .position = {"fit.R", 12},
                                            .evidence = "Change 1 turned `age > 18` into `age > 16`.",
                                            .experiment = Suspect::Experiment::WithoutEdit}};
    page.setState(state);
    photograph("results");
    click("showCauses");
    photograph("causes");
    const QSignalSpy tried(&page, &ReportPage::suspectTried);
    click("trySuspect");
    EXPECT_EQ(tried.value(0), QVariantList{1});
    click("showResult");
    EXPECT_THAT(find<QListWidget>("outputs").currentItem()->text(), Holds(state.report->causes[0].output));
}

TEST_F(ReportPageTest, FiltersAndSearchesTheResults)
{
    auto& list = find<QListWidget>("outputs");
    const auto listed = [&] {
        QStringList paths;
        for (int row = 0; row < list.count(); ++row)
            if (!list.item(row)->isHidden())
                paths << list.item(row)->text().section(u'\n', 0, 0);
        return paths;
    };
    find<QComboBox>("resultFilter").setCurrentText("Matching");
    EXPECT_EQ(listed(), QStringList({"noise.csv", "same.html"}));
    find<QLineEdit>("resultSearch").setText("fit.r");
    EXPECT_EQ(listed(), QStringList());
    photograph("none-found");
    find<QComboBox>("resultFilter").setCurrentText("All");
    EXPECT_EQ(listed(), QStringList{"models.tex"});
}

TEST_F(ReportPageTest, ShowsAnIdenticalTableAndChangedWords)
{
    open("same.html");
    ASSERT_TRUE(QTest::qWaitFor([this] { return page.findChild<QTableWidget*>("cells")->isVisible(); }, 60'000));
    EXPECT_GT(find<QTableWidget>("cells").rowCount(), 1);
    photograph("identical");
    open("log.txt");
    const QTextDocument* text = find<QTextBrowser>("changedText").document();
    EXPECT_EQ(text->find("0.04").charFormat().fontWeight(), QFont::Bold);
    EXPECT_NE(text->find("value").charFormat().fontWeight(), QFont::Bold);
    EXPECT_THAT(text->toHtml(), Holds("name=\"change\""));
}

TEST_F(ReportPageTest, AcceptsADifferenceWithAReasonAndManyFiguresAtOnce)
{
    state.report->outputs.emplace_back(sample.output("figure.pdf")).path = "figure2.pdf";
    page.setState(state);
    find<QLineEdit>("resultSearch").setText("figure");
    find<QListWidget>("outputs").selectAll();
    const QSignalSpy decided(&page, &ReportPage::figuresDecided);
    click("acceptFigure");
    EXPECT_EQ(decided.value(0), QVariantList({QStringList{"figure.pdf", "figure2.pdf"}, true}));

    open("models.tex");
    const QSignalSpy accepted(&page, &ReportPage::uncheckedAccepted);
    click("decideUnchecked");
    find<QLineEdit>("reason").setText("Erratum");
    click("acceptWithReason");
    EXPECT_EQ(accepted.value(0), QVariantList({QStringList{"models.tex"}, "Erratum"}));
}

TEST_F(ReportPageTest, PairsAMissingReferenceByHand)
{
    open("published.csv");
    click("pair");
    ASSERT_TRUE(QTest::qWaitFor([this] { return page.findChild<QInputDialog*>() != nullptr; }, 60'000));
    find<QInputDialog>().accept();
    ASSERT_TRUE(editedPlan);
    EXPECT_EQ(editedPlan->outputs.at(0).path, "renamed.csv");
    const auto outputs = must(compareFolders(state.referenceFolder, state.outputFolder, {editedPlan->outputs}));
    const auto paired = std::ranges::find(outputs, "published.csv", &OutputComparison::referencePath);
    EXPECT_EQ(paired->path, "renamed.csv");
    EXPECT_EQ(paired->verdict, OutputVerdict::Identical);
}

TEST_F(ReportPageTest, SavesOnlyValidRules)
{
    open("log.txt");
    photograph("text");
    click("editRule");
    QPushButton* save = find<QDialogButtonBox>().button(QDialogButtonBox::Save);
    find<QLineEdit>("relative").setText("-1");
    EXPECT_FALSE(save->isEnabled());
    find<QLineEdit>("relative").setText("0,5%");
    find<QPlainTextEdit>("lines").setPlainText("Time (");
    EXPECT_THAT(find<QLabel>("problem").text(), Holds("not a regular expression"));
    find<QPlainTextEdit>("lines").setPlainText("^Time\n");
    save->click();
    ASSERT_TRUE(editedPlan);
    EXPECT_THAT(editedPlan->outputs, testing::ElementsAre(OutputRule{
                                         .path = "log.txt", .relativeTolerance = 0.005, .ignoreLines = {"^Time"}}));
}

TEST_F(ReportPageTest, ActsOnlyOnACurrentReportAndAnIdleJob)
{
    const QSignalSpy again(&page, &ReportPage::runAgainRequested);
    const QSignalSpy accepted(&page, &ReportPage::flagAccepted);
    const QSignalSpy run(&page, &ReportPage::runRequested);
    const auto clickBoth = [&] {
        click("runAgain");
        click("acceptFlag");
        EXPECT_EQ(again.size(), 1);
        EXPECT_EQ(accepted, QList<QVariantList>({{0}}));
    };
    EXPECT_THROW(find<QWidget>("staleNotice"), std::runtime_error);
    clickBoth();
    page.setBusy(true);
    clickBoth();
    page.setBusy(false);
    state.reportIsStale = true;
    page.setState(state);
    clickBoth();
    EXPECT_THAT(find<QLabel>("staleVerdict").text(), Holds(headline(sample.report)));
    photograph("stale");
    click("runStale");
    page.setState({});
    photograph("empty");
    click("runFirst");
    EXPECT_EQ(run.size(), 2);
}

TEST_F(ReportPageTest, OffersTheFlagThatHoldsTheVerdictAmongThousands)
{
    Flag accepted = state.report->flags.at(0);
    accepted.accepted = true;
    state.report->flags.insert(state.report->flags.begin(), 2000, accepted);
    page.setState(state);
    const QSignalSpy chosen(&page, &ReportPage::flagAccepted);
    click("acceptFlag");
    EXPECT_EQ(chosen, QList<QVariantList>({{2000}}));
    EXPECT_LT(page.findChildren<QPushButton*>().size(), 100);
}

TEST_F(ReportPageTest, ListsTheArticleAndAsksForFiles)
{
    find<QTabWidget>().setCurrentIndex(3);
    auto& results = find<QTreeWidget>();
    EXPECT_EQ(results.topLevelItemCount(), 3);
    results.setCurrentItem(results.topLevelItem(0));
    photograph("article");
    const QSignalSpy dismissed(&page, &ReportPage::articleResultDismissed);
    click("dismissResult");
    EXPECT_EQ(dismissed.value(0), QVariantList({0, true}));
    find<QComboBox>("articleFilter").setCurrentIndex(1);
    ASSERT_EQ(results.topLevelItemCount(), 1);
    EXPECT_EQ(results.topLevelItem(0)->text(2), "t(88) = 7.77, p = .004");

    const QSignalSpy chosen(&page, &ReportPage::articleChosen);
    click("chooseArticle");
    find<QLineEdit>("fileNameEdit").setText(sample.folder.path("paper.md"));
    find<QDialog>().accept();
    EXPECT_EQ(chosen.value(0), QVariantList{sample.folder.path("paper.md")});

    const QSignalSpy exported(&page, &ReportPage::exportRequested);
    click("exportReport");
    find<QDialog>().accept();
    EXPECT_EQ(exported.value(0), QVariantList{sample.folder.path("trust-report.html")});
}

TEST_F(ReportPageTest, FollowsTheColourScheme)
{
    open("models.tex");
    const auto light = qScopeGuard([] { applyAppearance({Appearance::Scheme::Light}); });
    applyAppearance({Appearance::Scheme::Dark});
    const auto changed = find<QTableWidget>("cells").findItems("→", Qt::MatchContains);
    ASSERT_EQ(changed.size(), 1);
    EXPECT_LT(changed[0]->background().color().lightness(), 128);
    photograph("dark");
    find<QTabWidget>().setCurrentIndex(4);
    photograph("details");
}

} // namespace
} // namespace reprise
