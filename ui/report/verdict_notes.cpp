#include "ui/report/verdict_notes.h"

#include "base/text.h"
#include "report/wording.h"
#include "ui/common/parts.h"

#include <QtWidgets>
#include <numeric>

namespace reprise
{
namespace
{

constexpr int visibleLines = 13;
constexpr size_t mostFlags = 25;

} // namespace

VerdictNotes::VerdictNotes()
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Notes on the verdict"));
}

void VerdictNotes::setReport(const Report& report, bool stale)
{
    QBoxLayout* text = column({}, 3, {10, 8, 10, 8});
    if (stale) {
        QLabel* sentence = makeLabel(tr("Before the change: %1").arg(printable(headline(report))), TextStyle::Muted);
        sentence->setObjectName("staleVerdict");
        text->addWidget(sentence);
    }
    if (const QString details = (explanationOf(report) << valueCountsOf(report))
                                    .join(report.verdict == Verdict::Failed ? u'\n' : u' ')
                                    .trimmed();
        !details.isEmpty())
        text->addWidget(makeLabel(printable(details)));
    m_acceptButtons.clear();
    std::vector<int> order(report.flags.size());
    std::iota(order.begin(), order.end(), 0);
    // Of more flags than are shown, those that wait for a person must be within reach.
    if (order.size() > mostFlags)
        std::ranges::stable_partition(
            order, [&](int index) { return report.flags[index].holdsVerdict && !report.flags[index].accepted; });
    for (const int index : order | std::views::take(mostFlags))
        text->addLayout(flagRow(report.flags[index], index));
    if (order.size() > mostFlags)
        text->addWidget(makeLabel(
            tr("%L1 more flags are under Changes, and in the exported report.").arg(order.size() - mostFlags)));
    if (const QStringList caveats = caveatsOf(report); !caveats.isEmpty())
        text->addWidget(makeLabel(printable(caveats.join(u'\n')), TextStyle::Muted));

    QWidget* card = makeCard();
    card->setLayout(text);
    setHidden(text->count() == 0);

    // The new report may come from within a click on one of the old card's buttons.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(card);
    fitHeight();
}

QLayout* VerdictNotes::flagRow(const Flag& flag, int index)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(new IconLabel(icon("flag", flag.accepted ? Tone::Muted : Tone::Warning), 1));
    row->addWidget(makeLabel(printable(describe(flag))), 1);
    if (flag.holdsVerdict && !flag.accepted) {
        auto* accept = new QPushButton(tr("Accept"));
        accept->setObjectName("acceptFlag");
        accept->setToolTip(tr("I have looked at this edit and it is right. The report records that."));
        connect(accept, &QPushButton::clicked, this, [this, index] { Q_EMIT flagAccepted(index); });
        row->addWidget(accept);
        m_acceptButtons << accept;
    }
    if (flag.line > 0) {
        auto* show = new QPushButton(tr("Show"));
        connect(show, &QPushButton::clicked, this, [this, flag] { Q_EMIT sourceRequested(flag.file, flag.line); });
        row->addWidget(show);
    }
    return row;
}

void VerdictNotes::setActionsEnabled(bool enabled)
{
    for (QPushButton* button : std::as_const(m_acceptButtons))
        button->setEnabled(enabled);
}

bool VerdictNotes::event(QEvent* event)
{
    const bool handled = QScrollArea::event(event);
    // A card made while the page is hidden knows its height only once it is laid out.
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show || event->type() == QEvent::LayoutRequest)
        fitHeight();
    return handled;
}

void VerdictNotes::fitHeight()
{
    if (widget() == nullptr)
        return;
    widget()->ensurePolished();
    setFixedHeight(std::min(widget()->heightForWidth(width()), visibleLines * fontMetrics().lineSpacing()));
}

} // namespace reprise
