#pragma once

#include "report/report.h"

#include <QScrollArea>

class QPushButton;

namespace reprise
{

/// The reason, flags and caveats of the verdict that stands above the pages. It scrolls when there are many.
class VerdictNotes : public QScrollArea
{
    Q_OBJECT

public:
    VerdictNotes();

    /// A stale verdict no longer stands above the pages, so it is named here.
    void setReport(const Report& report, bool stale);
    void setActionsEnabled(bool enabled);

Q_SIGNALS:
    void flagAccepted(int index);
    void sourceRequested(const QString& file, int line);

protected:
    bool event(QEvent* event) override;

private:
    QLayout* flagRow(const Flag& flag, int index);
    void fitHeight();

    QList<QPushButton*> m_acceptButtons;
};

} // namespace reprise
