#pragma once

#include "report/report.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QListWidget;

namespace reprise
{

/// Each table, figure and document with its state, its script and line, and its cause. It can be filtered and searched.
class ResultList : public QWidget
{
    Q_OBJECT

public:
    ResultList();

    /// With `keepsChoice`, the filter and the selection stay.
    void setReport(const Report& report, bool keepsChoice);
    /// Lifts the filter if that hides it.
    void select(const QString& path);
    /// Empty when the filter leaves none.
    QString currentPath() const;
    QStringList selectedPaths() const;

Q_SIGNALS:
    void choiceChanged();

private:
    void applyFilter();

    QLineEdit* m_search;
    QComboBox* m_filter;
    QListWidget* m_list;
};

} // namespace reprise
