#include "ui/model/model_activity.h"

#include "base/text.h"
#include "model/traffic.h"
#include "ui/common/parts.h"

namespace reprise
{
namespace
{

/// Laying out more than this would hold up the window.
constexpr qsizetype mostShown = 400'000;

QWidget* titledText(const QString& title, QPlainTextEdit* text)
{
    text->setReadOnly(true);
    text->setFont(codeFont());
    text->setAccessibleName(title);
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins(6, 0, 6, 0);
    layout->addWidget(makeLabel(title, TextStyle::Strong));
    layout->addWidget(text, 1);
    return pane;
}

QString clockText(double seconds)
{
    const int whole = qRound(seconds);
    return whole < 60 ? ModelActivity::tr("%1 s").arg(whole)
                      : ModelActivity::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
}

} // namespace

ModelActivity::ModelActivity(QWidget* parent)
    : QWidget(parent),
      m_totals(makeLabel({}, TextStyle::Strong)),
      m_budget(new QProgressBar),
      m_raw(new QCheckBox(tr("As sent and received"))),
      m_empty(makeEmptyState(tr("No model has been asked yet. Every request and reply will show here."))),
      m_splitter(makeSpacedSplitter("exchanges")),
      m_list(new QListWidget),
      m_request(new QPlainTextEdit),
      m_reply(new QPlainTextEdit),
      m_fault(makeLabel())
{
    m_totals->setObjectName("modelTotals");
    m_request->setObjectName("modelRequest");
    m_reply->setObjectName("modelReply");
    m_list->setAccessibleName(tr("Requests"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_budget->setFormat(tr("%p% of the budget"));
    setTone(m_fault, Tone::Bad);

    auto* header = new QHBoxLayout;
    header->addWidget(m_totals, 3);
    header->addWidget(m_budget, 1);
    header->addWidget(m_raw);
    QWidget* replyPane = titledText(tr("Reply"), m_reply);
    replyPane->layout()->addWidget(m_fault);
    m_splitter->addWidget(m_list);
    m_splitter->addWidget(titledText(tr("Request"), m_request));
    m_splitter->addWidget(replyPane);
    m_splitter->setSizes({2400, 4200, 3400});

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(header);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_splitter, 1);

    m_ticker.setInterval(250);
    connect(&m_ticker, &QTimer::timeout, this, &ModelActivity::showTotals);
    connect(&m_reader, &QTimer::timeout, this, [this] {
        if (m_unread.isEmpty())
            return m_reader.stop();
        load(m_unread.takeLast());
        showTotals();
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &ModelActivity::showSelected);
    connect(m_raw, &QCheckBox::toggled, this, &ModelActivity::showSelected);
    showRecord({});
}

void ModelActivity::addEvent(const Event& event)
{
    if (event.kind == Event::Kind::ModelText && m_waiting.isValid()) {
        m_streamed += event.text;
        if (m_list->currentRow() == m_list->count() - 1 && m_streamed.size() < mostShown) {
            m_reply->moveCursor(QTextCursor::End);
            m_reply->insertPlainText(printable(event.text));
        }
        return;
    }
    const QString file = event.details["exchange"].toString();
    if (file.isEmpty())
        return;
    m_streamed.clear();
    if (event.kind == Event::Kind::Usage) {
        m_waiting.invalidate();
        m_ticker.stop();
        const qint64 budget = event.details["budget"].toInteger();
        const qint64 used = event.details["input_tokens"].toInteger() + event.details["output_tokens"].toInteger();
        m_budget->setVisible(budget > 0);
        m_budget->setValue(budget > 0 ? static_cast<int>(std::min<qint64>(used * 100 / budget, 100)) : 0);
    } else {
        m_waiting.start();
        m_ticker.start();
    }
    // The view follows the newest request, unless the user is reading an older one.
    const bool follows = m_list->currentRow() == m_list->count() - 1;
    load(file);
    if (follows) {
        m_list->setCurrentRow(m_list->count() - 1);
        showSelected();
    }
    showTotals();
}

void ModelActivity::showRecord(const QString& recordFolder)
{
    const QStringList files = recordFolder.isEmpty() ? QStringList() : exchangeFiles(recordFolder);
    if (!files.isEmpty() && std::ranges::equal(files, m_entries, {}, {}, &Entry::file))
        return;
    m_entries.clear();
    m_list->clear();
    m_streamed.clear();
    m_waiting.invalidate();
    m_ticker.stop();
    m_budget->hide();
    for (const QString& file : files)
        rowOf(file);
    m_unread = files;
    m_reader.start();
    m_list->setCurrentRow(m_list->count() - 1);
    showTotals();
}

int ModelActivity::rowOf(const QString& file)
{
    const auto row = static_cast<int>(std::ranges::find(m_entries, file, &Entry::file) - m_entries.begin());
    if (row == m_list->count()) {
        m_entries.push_back({file});
        m_list->addItem(QString());
    }
    return row;
}

void ModelActivity::load(const QString& file)
{
    const Exchange whole = readExchange(file).value_or(Exchange{.fault = "damaged", .finished = true});
    const int row = rowOf(file);
    m_entries[row] = {file, whole.seconds, {whole.inputTokens, whole.outputTokens}};
    const QLocale locale;
    const QString state = !whole.finished ? tr("No reply yet")
                          : !whole.fault.isEmpty()
                              ? tr("Failed: %1").arg(QString(whole.fault).replace(u'-', u' '))
                              : tr("%1 in, %2 out, %3")
                                    .arg(locale.toString(whole.inputTokens), locale.toString(whole.outputTokens),
                                         clockText(whole.seconds));
    QListWidgetItem* item = m_list->item(row);
    item->setText(QString("%1. %2\n%3").arg(QString::number(row + 1), whole.model, state));
    item->setIcon(!whole.finished         ? icon("pending", Tone::Muted)
                  : whole.fault.isEmpty() ? icon("check", Tone::Good)
                                          : icon("cross", Tone::Bad));
}

void ModelActivity::showTotals()
{
    Usage usage{0, estimateTokens(m_streamed)};
    double seconds = m_waiting.isValid() ? static_cast<double>(m_waiting.elapsed()) / 1000 : 0;
    for (const Entry& entry : m_entries) {
        usage = {usage.inputTokens + entry.usage.inputTokens, usage.outputTokens + entry.usage.outputTokens};
        seconds += entry.seconds;
    }
    const QLocale locale;
    m_totals->setText(tr("%1 · %2 tokens in · %3 out · %4")
                          .arg(m_entries.size() == 1 ? tr("1 request") : tr("%1 requests").arg(m_entries.size()),
                               locale.toString(usage.inputTokens), locale.toString(usage.outputTokens),
                               clockText(seconds)));
    m_empty->setVisible(m_entries.empty());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_totals, m_raw, m_splitter})
        widget->setVisible(!m_entries.empty());
}

void ModelActivity::showSelected()
{
    const int row = m_list->currentRow();
    if (row < 0 || row >= std::ssize(m_entries))
        return;
    const auto read = readExchange(m_entries[row].file);
    const Exchange exchange = read ? *read : Exchange{.faultText = read.error().text(), .finished = true};
    const auto show = [&](QPlainTextEdit* view, const QString& text) {
        view->setPlainText(
            printable(text.left(mostShown)) +
            (text.size() > mostShown ? tr("\n\nThe rest is in %1.").arg(m_entries[row].file) : QString()));
    };
    const bool raw = m_raw->isChecked() && !exchange.requestBody.isEmpty();
    const QString reply = exchange.thinking.isEmpty()
                              ? exchange.reply
                              : tr("Thinking:\n%1\n\nReply:\n%2").arg(exchange.thinking, exchange.reply);
    show(m_request, raw ? exchange.requestBody : exchange.prompt);
    show(m_reply, !exchange.finished ? m_streamed : raw ? exchange.replyBody : reply);
    m_fault->setText(exchange.faultText);
    m_fault->setVisible(!exchange.faultText.isEmpty());
}

void ModelActivity::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        for (QPlainTextEdit* view : {m_request, m_reply})
            view->setFont(codeFont());
    QWidget::changeEvent(event);
}

} // namespace reprise
