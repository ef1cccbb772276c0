#pragma once

#include "report/report.h"

#include <QScrollArea>

class QPushButton;

namespace reprise
{

/// The reason, flags, doubts and caveats of the verdict that stands above the pages. It scrolls when there are many.
class VerdictNotes : public QScrollArea
{
    Q_OBJECT

public:
    VerdictNotes();

    /// A stale verdict no longer stands above the pages, so it is named here.
    void setReport(const Report& report, bool stale);
    void setActionsEnabled(bool enabled);

Q_SIGNALS:
    void causesRequested();
    void flagAccepted(int index);
    /// To accept it, or to take that back when it is accepted.
    void acceptanceRequested(const QString& name, bool accept);
    void sourceRequested(const QString& file, int line);

protected:
    bool event(QEvent* event) override;

private:
    QLayout* flagRow(const Flag& flag, int index);
    QLayout* doubtRow(const Doubt& doubt);
    QLayout* noteRow(const QIcon& sign, const QString& text, QPushButton* action, const SourcePosition& place);
    void fitHeight();

    QList<QPushButton*> m_acceptButtons;
};

} // namespace reprise
