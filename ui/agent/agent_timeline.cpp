#include "ui/agent/agent_timeline.h"

#include "base/text.h"
#include "ui/common/parts.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

constexpr int mostRows = 3000;
constexpr int wholeTextRole = Qt::UserRole;
constexpr int commitRole = Qt::UserRole + 1;

} // namespace

AgentTimeline::AgentTimeline(QWidget* parent)
    : QWidget(parent), m_rows(new QTreeWidget), m_detail(new QPlainTextEdit), m_pages(new QStackedLayout(this))
{
    m_rows->setAccessibleName(tr("The agent's steps"));
    m_rows->setHeaderLabels({tr("Time"), tr("Step"), tr("What")});
    m_rows->setRootIsDecorated(false);
    m_rows->setUniformRowHeights(true);
    m_rows->setAllColumnsShowFocus(true);
    m_rows->header()->setResizeContentsPrecision(0);
    for (const int column : {0, 1})
        m_rows->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    m_detail->setAccessibleName(tr("The whole text of the chosen step"));
    m_detail->setReadOnly(true);
    m_detail->setFont(codeFont());

    QSplitter* splitter = makeSpacedSplitter("timeline");
    splitter->addWidget(m_rows);
    splitter->addWidget(m_detail);

    splitter->setSizes({600, 400});
    m_pages->addWidget(
        makeEmptyState(tr("The agent's thoughts, commands and edits will appear here.\nIt works on a copy, in a "
                          "container without network, and cannot see the published results.")));
    m_pages->addWidget(splitter);

    connect(m_rows, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        m_detail->setPlainText(row ? row->data(0, wholeTextRole).toString() : QString());
    });
    connect(m_rows, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        if (const QString id = row->data(0, commitRole).toString(); !id.isEmpty())
            Q_EMIT commitActivated(id);
    });
    m_clock.start();
}

void AgentTimeline::beginSection(const QString& title)
{
    m_clock.restart();
    addRow(icon("agent", Tone::Accent), tr("Start"), title);
}

void AgentTimeline::addEvent(const Event& event)
{
    if (event.kind == Event::Kind::Thought)
        addRow(icon("model", Tone::Muted), tr("Thought"), event.text);
    else if (event.kind == Event::Kind::Command)
        addRow(icon("run", Tone::Accent), tr("Command"), event.text);
    else if (event.kind == Event::Kind::Output)
        addRow(icon("file", Tone::Muted), tr("Output"), event.text);
    else if (event.kind == Event::Kind::Commit)
        addRow(icon("diff", Tone::Good), tr("Edit"),
               tr("%1: %2\n\nPress Enter or double-click to see the change.").arg(event.file, event.text),
               event.details["id"].toString());
    else if (event.kind == Event::Kind::Progress && event.details.contains("refused"))
        addRow(icon("flag", Tone::Warning), tr("Refused"), event.text);
}

void AgentTimeline::clear()
{
    m_rows->clear();
    m_pages->setCurrentIndex(0);
    m_clock.restart();
}

void AgentTimeline::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        m_detail->setFont(codeFont());
    QWidget::changeEvent(event);
}

void AgentTimeline::addRow(const QIcon& picture, const QString& kind, const QString& text, const QString& commit)
{
    const QTreeWidgetItem* current = m_rows->currentItem();
    const bool follows = !current || current == m_rows->topLevelItem(m_rows->topLevelItemCount() - 1);
    const qint64 seconds = m_clock.elapsed() / 1000;
    const QString whole = printable(text).trimmed();
    auto* row = new QTreeWidgetItem(m_rows, {QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar(u'0')),
                                             kind, whole.section(u'\n', 0, 0).left(300).simplified()});
    row->setIcon(1, picture);
    row->setData(0, wholeTextRole, whole);
    row->setData(0, commitRole, commit);
    if (m_rows->topLevelItemCount() > mostRows)
        delete m_rows->takeTopLevelItem(0);
    m_pages->setCurrentIndex(1);
    if (follows)
        m_rows->setCurrentItem(row);
}

} // namespace reprise
