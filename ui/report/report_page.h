#pragma once

#include "job/job.h"

#include <QWidget>

class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace reprise
{

class ArticleView;
class CausesView;
class OutputsView;
class ReportTable;
class VerdictNotes;

/// The equality report. It changes nothing itself: each signal stands for the method of Job that is named beside it.
class ReportPage : public QWidget
{
    Q_OBJECT

public:
    explicit ReportPage(QWidget* parent = nullptr);

    /// Keeps the open tab and the selected output while the report is of the same run.
    void setState(const JobState& state);
    /// While the job works the report can be read, but not acted on.
    void setBusy(bool busy);

Q_SIGNALS:
    void runRequested();                                                     ///< run
    void runAgainRequested();                                                ///< runAgain
    void planEdited(const reprise::Plan& plan, const QString& why);          ///< savePlan
    void figuresDecided(const QStringList& outputs, bool accepted);          ///< decideFigures
    void suspectTried(int number);                                           ///< trySuspect
    void articleResultDismissed(int index, bool dismissed);                  ///< dismissArticleResult
    void flagAccepted(int index);                                            ///< acceptFlag
    void uncheckedAccepted(const QStringList& names, const QString& reason); ///< acceptUnchecked
    void acceptanceTakenBack(const QStringList& names);                      ///< takeBackAcceptance
    void articleChosen(const QString& file);                                 ///< setArticle
    void referenceFolderChosen(const QString& folder);                       ///< setReferenceFolder
    void useRunAsReferenceRequested();                                       ///< useRunAsReference
    void exportRequested(const QString& file);                               ///< writeReport
    /// The user wants to see this line of the project's code.
    void sourceRequested(const QString& file, int line);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeEmptyPage();
    QWidget* makeStaleNotice();
    QWidget* makeActions();
    void refresh();
    void showOutput(const QString& path);
    void showDifferences();
    void showRunDetails();
    void updateActions();
    void chooseExportFile();
    void changeAcceptance(const QStringList& names, bool accept);

    JobState m_state;
    bool m_busy = false;
    bool m_refreshQueued = false;
    std::vector<QString> m_differenceOutputs; ///< by row of m_differences
    QStackedWidget* m_pages;
    QWidget* m_staleNotice = nullptr;
    VerdictNotes* m_notes;
    QTabWidget* m_tabs;
    ReportTable* m_differences;
    OutputsView* m_outputs;
    CausesView* m_causes;
    ArticleView* m_article;
    ReportTable* m_runDetails;
    QList<QPushButton*> m_jobButtons;
    QPushButton* m_runAgain = nullptr;
};

} // namespace reprise
