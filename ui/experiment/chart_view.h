#pragma once

#include "bench/experiment/chart_svg.h"

#include <QWidget>

namespace reprise
{

/// Shows a chart's SVG in the window's colours. A click or the arrow keys choose a bar, even one of no height.
class ExperimentChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ExperimentChartView(QWidget* parent = nullptr);

    /// The bar of `chosen` is marked.
    void showChart(const bench::Chart& chart, const std::optional<bench::Group>& chosen);
    /// The whole column of a bar, from 0 to 100%, in the widget's coordinates.
    QRectF columnOf(size_t series, size_t category) const;

Q_SIGNALS:
    void barChosen(const bench::Group& group);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Bar {
        size_t series = 0;
        size_t category = 0;
        bench::Group group;
    };

    /// Of the drawing, so that its text is as large as the window's.
    double zoom() const;
    bench::ChartLook look() const;
    const Bar* barAt(const QPointF& point) const;

    bench::Chart m_chart;
    std::vector<Bar> m_bars; ///< from left to right
    std::optional<bench::Group> m_chosen;
};

} // namespace reprise
