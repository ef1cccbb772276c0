#pragma once

#include "compare/article/article.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace reprise
{

class ReportTable;

/// The article's results, found and not found among the outputs, and the button to choose the article.
class ArticleView : public QWidget
{
    Q_OBJECT

public:
    ArticleView();

    /// The file dialog starts in `projectFolder`.
    void setArticle(const std::optional<ArticleComparison>& article, const QString& projectFolder);
    void setActionsEnabled(bool enabled);

Q_SIGNALS:
    void articleChosen(const QString& file);
    void resultDismissed(int index, bool dismissed);

private:
    void showResults();
    void showSelected();

    std::optional<ArticleComparison> m_article;
    QString m_projectFolder;
    QLabel* m_summary;
    QComboBox* m_filter;
    QPushButton* m_choose;
    QPushButton* m_dismiss;
    ReportTable* m_results;
    QLabel* m_selected;
};

} // namespace reprise
