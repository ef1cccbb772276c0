#include "ui/experiment/chart_view.h"

#include "ui/common/parts.h"

#include <QSvgRenderer>
#include <QtWidgets>

namespace reprise
{

ExperimentChartView::ExperimentChartView(QWidget* parent) : QWidget(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(fontMetrics().height() * 14);
}

void ExperimentChartView::showChart(const bench::Chart& chart, const std::optional<bench::Group>& chosen)
{
    m_chart = chart;
    m_chosen = chosen;
    m_bars.clear();
    QStringList descriptions;
    for (qsizetype category = 0; category < chart.categories.size(); ++category) {
        for (size_t series = 0; series < chart.series.size(); ++series) {
            m_bars.push_back({series, static_cast<size_t>(category), chart.series[series].bars[category].group});
            descriptions << bench::describeBar(chart, series, category);
        }
    }
    setAccessibleName(chart.title);
    setAccessibleDescription(descriptions.join(u'\n'));
    update();
}

double ExperimentChartView::zoom() const
{
    return fontInfo().pixelSize() / bench::ChartLook::fontSize;
}

bench::ChartLook ExperimentChartView::look() const
{
    return {.size = QSizeF(size()) / zoom(),
            .captioned = false,
            .font = font().family(),
            .ink = toneColor(Tone::Plain).name(),
            .paper = QApplication::palette().base().color().name(),
            .grid = QApplication::palette().mid().color().name()};
}

QRectF ExperimentChartView::columnOf(size_t series, size_t category) const
{
    return QTransform::fromScale(zoom(), zoom()).mapRect(bench::columnOfBar(m_chart, look(), series, category));
}

void ExperimentChartView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    QSvgRenderer(bench::chartAsSvg(m_chart, look())).render(&painter, rect());
    painter.setPen(QPen(toneColor(Tone::Accent), 2, Qt::DashLine));
    for (const Bar& bar : m_bars)
        if (bar.group == m_chosen)
            painter.drawRect(columnOf(bar.series, bar.category).adjusted(-1, -fontMetrics().height() - 4, 1, 1));
}

const ExperimentChartView::Bar* ExperimentChartView::barAt(const QPointF& point) const
{
    const auto found = std::ranges::find_if(
        m_bars, [&](const Bar& bar) { return columnOf(bar.series, bar.category).contains(point); });
    return found == m_bars.end() ? nullptr : &*found;
}

bool ExperimentChartView::event(QEvent* event)
{
    const auto* help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    const Bar* bar = help ? barAt(help->pos()) : nullptr;
    if (!bar)
        return QWidget::event(event);
    QToolTip::showText(help->globalPos(), plainToolTip(bench::describeBar(m_chart, bar->series, bar->category)), this);
    return true;
}

void ExperimentChartView::mousePressEvent(QMouseEvent* event)
{
    if (const Bar* bar = barAt(event->position()))
        Q_EMIT barChosen(bench::Group(bar->group));
}

void ExperimentChartView::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(barAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ExperimentChartView::keyPressEvent(QKeyEvent* event)
{
    if (m_bars.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
        return QWidget::keyPressEvent(event);
    const auto chosen = std::ranges::find_if(m_bars, [this](const Bar& bar) { return bar.group == m_chosen; });
    const qsizetype next =
        chosen == m_bars.end() ? 0 : chosen - m_bars.begin() + (event->key() == Qt::Key_Right ? 1 : -1);
    Q_EMIT barChosen(bench::Group(m_bars[std::clamp<qsizetype>(next, 0, std::ssize(m_bars) - 1)].group));
}

} // namespace reprise
