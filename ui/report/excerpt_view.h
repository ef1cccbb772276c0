#pragma once

#include "compare/difference.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableWidget;
class QTextBrowser;

namespace reprise
{

/// The rows of an output's tables, in which a changed cell is tinted and reads "reference → output". Changed text
/// stands side by side.
class ExcerptView : public QWidget
{
    Q_OBJECT

public:
    ExcerptView();
    void setExcerpts(const std::vector<TableExcerpt>& excerpts);

private:
    void showExcerpt();
    void showTable(const TableExcerpt& excerpt);

    std::vector<TableExcerpt> m_excerpts;
    QComboBox* m_choice;
    QTableWidget* m_table;
    QTextBrowser* m_text;
    QLabel* m_legend;
};

} // namespace reprise
