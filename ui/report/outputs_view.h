#pragma once

#include "job/job.h"
#include "ui/session/worker.h"

#include <QStackedWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace reprise
{

class ExcerptView;
class FigureView;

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
    void figureDecided(const QString& output, bool accepted);
    void acceptanceRequested(const QString& output, bool accept);
    void sourceRequested(const QString& file, int line);

private:
    QWidget* makeDetails();
    const OutputComparison* current() const;
    void showCurrent();
    void showContent(const OutputComparison& output);
    void editRule();
    void findPartners();
    void choosePartner(const OutputComparison& chosen, QStringList choices);
    OutputRule ruleFor(const QString& path) const;
    void saveRule(const OutputRule& rule, const QString& why);

    JobState m_state;
    std::vector<size_t> m_order; ///< the output of each row of m_list
    QListWidget* m_list;
    QLabel* m_title;
    QLabel* m_remarks;
    QWidget* m_actions;
    QPushButton* m_accept;
    QPushButton* m_reject;
    QPushButton* m_decideUnchecked;
    QPushButton* m_editRule;
    QPushButton* m_pair;
    QPushButton* m_showCode;
    QStackedWidget* m_content;
    QLabel* m_plainContent;
    ExcerptView* m_excerpts;
    FigureView* m_figure;
    Worker m_worker{this};
};

} // namespace reprise
