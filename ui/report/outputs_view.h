#pragma once

#include "job/job.h"
#include "ui/session/worker.h"

#include <QStackedWidget>

class QLabel;
class QPushButton;
class QTabWidget;

namespace reprise
{

class ExcerptView;
class FigureView;
class ResultList;

/// The outputs of a report, and the selected one with what a person can decide about it.
class OutputsView : public QStackedWidget
{
    Q_OBJECT

public:
    OutputsView();

    /// `state` has a report.
    void setState(const JobState& state);
    void setActionsEnabled(bool enabled);
    void select(const QString& path);

Q_SIGNALS:
    void planEdited(const reprise::Plan& plan, const QString& why);
    void figuresDecided(const QStringList& outputs, bool accepted);
    void acceptanceRequested(const QStringList& outputs, bool accept);
    void sourceRequested(const QString& file, int line);

private:
    QWidget* makeDetails();
    const OutputComparison* current() const;
    void showCurrent();
    void showContent(const OutputComparison& output);
    void showMatchingTables(const QString& file);
    void showParts(const QList<QWidget*>& parts);
    QStringList selectedWhere(const std::function<bool(const OutputComparison&)>& fits) const;
    void editRule();
    void findPartners();
    void choosePartner(const OutputComparison& chosen, QStringList choices);
    OutputRule ruleFor(const QString& path) const;
    void saveRule(const OutputRule& rule, const QString& why);

    JobState m_state;
    ResultList* m_list;
    QWidget* m_details = nullptr;
    QLabel* m_title;
    QLabel* m_remarks;
    QWidget* m_actions;
    QPushButton* m_accept;
    QPushButton* m_reject;
    QPushButton* m_decideUnchecked;
    QPushButton* m_editRule;
    QPushButton* m_pair;
    QPushButton* m_showCode;
    QTabWidget* m_content;
    QLabel* m_plainContent;
    ExcerptView* m_excerpts;
    FigureView* m_figure;
    Worker m_worker{this};
    Worker m_tableReader{this};
};

} // namespace reprise
