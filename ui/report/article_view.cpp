#include "ui/report/article_view.h"

#include "base/text.h"
#include "ui/report/report_table.h"

#include <QtWidgets>

namespace reprise
{

ArticleView::ArticleView()
    : m_summary(makeLabel()),
      m_filter(new QComboBox),
      m_choose(new QPushButton(icon("book"), tr("Choose article…"))),
      m_dismiss(new QPushButton),
      m_results(new ReportTable(tr("Results of the article"),
                                {tr("Finding"), tr("Place"), tr("In the article"), tr("In the outputs")})),
      m_selected(makeLabel({}, TextStyle::Code))
{
    m_choose->setObjectName("chooseArticle");
    m_filter->setObjectName("articleFilter");
    m_filter->setAccessibleName(tr("Which results are listed"));
    m_filter->addItems({tr("All"), tr("Not found"), tr("Found")});
    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    m_dismiss->setObjectName("dismissResult");
    m_dismiss->setToolTip(tr("Whether this row is a result of the code, and not a number from elsewhere"));
    top->addWidget(m_dismiss, 0, Qt::AlignTop);
    top->addWidget(m_filter, 0, Qt::AlignTop);
    top->addWidget(m_choose, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addLayout(top);
    layout->addWidget(m_results, 1);
    layout->addWidget(m_selected);
    layout->addStretch();

    connect(m_filter, &QComboBox::currentIndexChanged, this, &ArticleView::showResults);
    connect(m_results, &QTreeWidget::currentItemChanged, this, &ArticleView::showSelected);
    connect(m_dismiss, &QPushButton::clicked, this, [this] {
        const int index = m_results->currentItem()->data(0, Qt::UserRole).toInt();
        Q_EMIT resultDismissed(index, !m_article->results[index].dismissed);
    });
    connect(m_choose, &QPushButton::clicked, this, [this] {
        pickPath(
            this, Pick::File, tr("Choose the article"), [this](const QString& file) { Q_EMIT articleChosen(file); },
            tr("Articles (*.pdf *.docx *.tex *.md *.html *.txt);;All files (*)"), m_projectFolder);
    });
}

void ArticleView::setArticle(const std::optional<ArticleComparison>& article, const QString& projectFolder)
{
    m_article = article;
    m_projectFolder = projectFolder;
    m_summary->setText(article ? printable(summaryOf(*article))
                               : tr("Choose the article, and Reprise looks for the numbers of its tables and text "
                                    "among the outputs. That is evidence for you; it never changes the verdict."));
    m_filter->setVisible(article.has_value());
    m_results->setVisible(article.has_value());
    showResults();
}

void ArticleView::setActionsEnabled(bool enabled)
{
    m_choose->setEnabled(enabled);
    m_dismiss->setEnabled(enabled);
}

void ArticleView::showResults()
{
    m_results->clear();
    m_selected->hide();
    m_dismiss->hide();
    if (!m_article)
        return;
    constexpr std::array icons{"cross", "warning", "check", "question"};
    for (int index = 0; index < std::ssize(m_article->results); ++index) {
        const ArticleResult& result = m_article->results[index];
        if (m_filter->currentIndex() == (result.finding == Finding::Found ? 1 : 2) ||
            (result.dismissed && m_filter->currentIndex() > 0))
            continue;
        m_results
            ->addRow({result.dismissed ? tr("dismissed") : describe(result.finding), placeOf(result), result.quote,
                      result.source},
                     result.dismissed
                         ? icon("pending", Tone::Muted)
                         : icon(icons.at(static_cast<size_t>(result.finding)), toneOf(standingOf(result.finding))))
            ->setData(0, Qt::UserRole, index);
    }
    for (const QString& note : std::as_const(m_article->notes))
        m_results->addNote(note);
    m_results->fitColumns();
}

void ArticleView::showSelected()
{
    const QTreeWidgetItem* item = m_results->currentItem();
    const QVariant index = item != nullptr ? item->data(0, Qt::UserRole) : QVariant();
    const bool isResult = m_article && index.isValid() && index.toInt() < std::ssize(m_article->results);
    m_selected->setVisible(isResult);
    m_dismiss->setVisible(isResult);
    if (!isResult)
        return;
    const ArticleResult& result = m_article->results[index.toInt()];
    m_dismiss->setText(result.dismissed ? tr("Restore") : tr("Dismiss"));
    QStringList lines{tr("Article:   %1").arg(result.quote.left(200))};
    if (!result.sourceText.isEmpty())
        lines << tr("Output:    %1").arg(result.sourceText.simplified().left(200));
    if (const QStringList lacking = numbersNotFound(result); !lacking.isEmpty())
        lines << tr("Not found: %1").arg(lacking.join(", "));
    m_selected->setText(printable(lines.join(u'\n')));
}

} // namespace reprise
