#pragma once

#include "report/report.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace reprise
{

/// Lists all that differs or waits unchecked, and asks which of it may stay so, and why. It deletes itself when closed.
class AcceptDialog : public QDialog
{
    Q_OBJECT

public:
    /// `chosen` is ticked at first.
    AcceptDialog(const Report& report, const QStringList& chosen, QWidget* parent);

    QStringList names() const;
    QString reason() const;

private:
    QListWidget* m_items;
    QLineEdit* m_reason;
};

} // namespace reprise
