#include "bench/experiment/chart_svg.h"

#include "base/text.h"

#include <QLineF>
#include <QXmlStreamWriter>

namespace reprise::bench
{
namespace
{

constexpr double leftMargin = 64;
constexpr double keyHeight = 22;
constexpr double footnoteHeight = 24;

/// What tells a series apart. Colour never does so alone.
struct SeriesLook {
    const char* fill;
    QLatin1String hatching; ///< each character draws lines that run like itself
};
const std::array<SeriesLook, mostSeries> seriesLooks{{{"#7db4ea", QLatin1String()},
                                                      {"#f0b64d", QLatin1String("/")},
                                                      {"#6fcbab", QLatin1String("/\\")},
                                                      {"#dda2c6", QLatin1String("-")},
                                                      {"#c3c9d1", QLatin1String("\\")},
                                                      {"#ee9a70", QLatin1String("|")}}};

std::vector<QLineF> hatchingOf(const QRectF& area, QLatin1String directions)
{
    constexpr double gap = 8;
    const double width = area.width();
    const double height = area.height();
    std::vector<QLineF> lines;
    for (int step = 1; step * gap < width + height; ++step) {
        const double at = step * gap;
        const QLineF rising(std::max(at - height, 0.0), std::min(at, height), std::min(at, width),
                            std::max(at - width, 0.0));
        if (directions.contains(u'/'))
            lines.push_back(rising);
        if (directions.contains(u'\\'))
            lines.emplace_back(width - rising.x1(), rising.y1(), width - rising.x2(), rising.y2());
        if (directions.contains(u'-') && at < height)
            lines.emplace_back(0, at, width, at);
        if (directions.contains(u'|') && at < width)
            lines.emplace_back(at, 0, at, height);
    }
    for (QLineF& line : lines)
        line.translate(area.topLeft());
    return lines;
}

/// From the top of the legend, in as many lines as they need. With no font at hand, a label's width is a guess.
std::vector<QPointF> keyPlacesOf(const Chart& chart, const ChartLook& look)
{
    std::vector<QPointF> places;
    QPointF next(leftMargin, 0);
    for (const Chart::Series& series : chart.series) {
        const double width = 56 + 0.58 * ChartLook::fontSize * series.label.size();
        if (!places.empty() && next.x() + width > look.size.width())
            next = {leftMargin, next.y() + keyHeight};
        places.push_back(next);
        next.rx() += width;
    }
    return places;
}

QRectF plotOf(const Chart& chart, const ChartLook& look)
{
    const std::vector<QPointF> keys = keyPlacesOf(chart, look);
    const double below = 38 + (keys.empty() ? 0 : keys.back().y() + keyHeight) + (look.captioned ? footnoteHeight : 4);
    const double top = look.captioned ? 76 : 28;
    return {leftMargin, top, look.size.width() - leftMargin - 20, std::max(look.size.height() - top - below, 20.0)};
}

class SvgChart
{
public:
    SvgChart(const Chart& chart, const ChartLook& look)
        : m_chart(chart), m_look(look), m_plot(plotOf(chart, look)), m_xml(&m_bytes)
    {
    }

    QByteArray draw()
    {
        const auto [width, height] = std::pair(m_look.size.width(), m_look.size.height());
        m_xml.setAutoFormatting(true);
        start("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                      {"width", width},
                      {"height", height},
                      {"viewBox", QString("0 0 %1 %2").arg(width).arg(height)},
                      {"font-family", m_look.font},
                      {"font-size", ChartLook::fontSize},
                      {"role", "img"}});
        m_xml.writeTextElement("title", printable(m_chart.title));
        shape("rect", {{"width", width}, {"height", height}, {"fill", m_look.paper}});
        if (m_look.captioned) {
            text({16, 26}, m_chart.title, {{"font-size", 15}, {"font-weight", "bold"}});
            text({16, 46}, titleOf(m_chart.origin) + (hasOpenTrials() ? "; not final, since trials are open" : ""), {});
            text({leftMargin, height - 12},
                 "Success is the verdict identical or close. Whiskers are 95% Wilson intervals.", {{"font-size", 11}});
        }
        drawAxes();
        for (size_t i = 0; i < m_chart.series.size(); ++i)
            drawSeries(i);
        m_xml.writeEndElement();
        return m_bytes.trimmed() + '\n';
    }

private:
    using Attributes = std::vector<std::pair<const char*, QVariant>>;

    void start(const char* name, const Attributes& attributes)
    {
        m_xml.writeStartElement(name);
        for (const auto& [key, value] : attributes)
            m_xml.writeAttribute(key, value.typeId() == QMetaType::Double ? QString::number(value.toDouble(), 'g', 5)
                                                                          : value.toString());
    }

    void shape(const char* name, const Attributes& attributes, const QString& title = {})
    {
        start(name, attributes);
        if (!title.isEmpty())
            m_xml.writeTextElement("title", printable(title));
        m_xml.writeEndElement();
    }

    void text(QPointF at, const QString& words, Attributes attributes)
    {
        attributes.insert(attributes.end(), {{"x", at.x()}, {"y", at.y()}, {"fill", m_look.ink}});
        start("text", attributes);
        m_xml.writeCharacters(printable(words));
        m_xml.writeEndElement();
    }

    void lines(const std::vector<QLineF>& spans, const QString& colour, double width)
    {
        QString path;
        for (const QLineF& span : spans)
            path += QString::asprintf("M%.1f %.1fL%.1f %.1f", span.x1(), span.y1(), span.x2(), span.y2());
        if (!spans.empty())
            shape("path", {{"d", path}, {"fill", "none"}, {"stroke", colour}, {"stroke-width", width}});
    }

    void box(const QRectF& area, size_t series, const QString& title = {})
    {
        const SeriesLook& look = seriesLooks.at(series);
        shape("rect",
              {{"x", area.x()},
               {"y", area.y()},
               {"width", area.width()},
               {"height", area.height()},
               {"fill", look.fill},
               {"stroke", m_look.ink}},
              title);
        // The bars are light on any paper.
        lines(hatchingOf(area, look.hatching), ChartLook().ink, 0.6);
    }

    bool hasOpenTrials() const
    {
        return std::ranges::any_of(m_chart.series, [](const Chart::Series& series) {
            return std::ranges::any_of(series.bars, [](const Tally& tally) { return tally.open > 0; });
        });
    }

    double yOf(double rate) const { return m_plot.bottom() - rate * m_plot.height(); }

    void drawAxes()
    {
        for (int percent = 0; percent <= 100; percent += 25) {
            const double y = yOf(percent / 100.0);
            lines({QLineF(m_plot.left(), y, m_plot.right(), y)}, percent == 0 ? m_look.ink : m_look.grid, 1);
            text({m_plot.left() - 8, y + 4}, QString::number(percent), {{"text-anchor", "end"}});
        }
        text({-m_plot.center().y(), 22}, "Success (%)", {{"text-anchor", "middle"}, {"transform", "rotate(-90)"}});
        for (qsizetype i = 0; i < m_chart.categories.size(); ++i)
            text({m_plot.left() + (i + 0.5) * m_plot.width() / m_chart.categories.size(), m_plot.bottom() + 20},
                 m_chart.categories[i], {{"text-anchor", "middle"}});
    }

    void drawSeries(size_t index)
    {
        const Chart::Series& series = m_chart.series[index];
        for (size_t i = 0; i < series.bars.size(); ++i) {
            QRectF bar = columnOfBar(m_chart, m_look, index, i);
            const double x = bar.center().x();
            const std::optional<Estimate>& success = series.bars[i].success;
            text({x, yOf(success ? success->high : 0) - 5},
                 success ? QString::number(qRound(success->value * 100)) : "–",
                 {{"text-anchor", "middle"}, {"font-size", 12}});
            if (!success)
                continue;
            bar.setTop(yOf(success->value));
            box(bar, index, describeBar(m_chart, index, i));
            const auto [low, high] = std::pair(yOf(success->low), yOf(success->high));
            const std::vector whisker{QLineF(x, low, x, high), QLineF(x - 4, low, x + 4, low),
                                      QLineF(x - 4, high, x + 4, high)};
            // The halo keeps it visible on the bar.
            lines(whisker, m_look.paper, 3.3);
            lines(whisker, m_look.ink, 1.3);
        }
        const QPointF key = keyPlacesOf(m_chart, m_look)[index] + QPointF(0, m_plot.bottom() + 38);
        box({key, QSizeF(26, 16)}, index);
        text(key + QPointF(34, 13), series.label, {});
    }

    const Chart& m_chart;
    const ChartLook& m_look;
    QRectF m_plot;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml;
};

} // namespace

QByteArray chartAsSvg(const Chart& chart, const ChartLook& look)
{
    return SvgChart(chart, look).draw();
}

QRectF columnOfBar(const Chart& chart, const ChartLook& look, size_t series, size_t category)
{
    const QRectF plot = plotOf(chart, look);
    const double group = plot.width() / chart.categories.size();
    const double width = std::min(group * 0.8 / chart.series.size(), 70.0);
    return {plot.left() + (category + 0.5) * group + (series - chart.series.size() / 2.0) * width, plot.top(), width,
            plot.height()};
}

} // namespace reprise::bench
