#include "ui/report/figure_view.h"

#include "base/text.h"
#include "compare/figure.h"
#include "ui/theme/theme.h"

#include <QtWidgets>

namespace reprise
{

class FigureCanvas : public QWidget
{
public:
    enum class Mode { SideBySide, Slider, Difference };

    explicit FigureCanvas(QSlider* slider) : m_slider(slider) { setMinimumHeight(100); }

    void setMode(Mode mode)
    {
        m_mode = mode;
        setCursor(mode == Mode::Slider ? Qt::SplitHCursor : Qt::ArrowCursor);
        update();
    }

    void setPictures(FigureView::Pictures pictures)
    {
        m_pictures = std::move(pictures);
        m_scaled.clear();
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const QString reference = FigureView::tr("Reference");
        const QString output = FigureView::tr("Output");
        if (m_mode == Mode::SideBySide || m_pictures.difference.isNull()) {
            const QRect left(0, 0, width() / 2 - 4, height());
            draw(painter, left, m_pictures.reference, reference, m_pictures.referenceProblem);
            draw(painter, left.translated(left.width() + 8, 0), m_pictures.actual, output, m_pictures.actualProblem);
        } else if (m_mode == Mode::Difference) {
            draw(painter, rect(), m_pictures.difference, FigureView::tr("Pixels that differ are coloured"), {});
        } else {
            draw(painter, rect(), m_pictures.reference, reference + "  |  " + output, {});
            const QRect frame = frameOf(rect(), m_pictures.reference);
            const int split = frame.left() + frame.width() * m_slider->value() / m_slider->maximum();
            painter.setClipRect(QRect(QPoint(split, frame.top()), frame.bottomRight()));
            painter.drawImage(frame, scaled(m_pictures.actual, frame.size()));
            painter.setClipping(false);
            painter.fillRect(split - 1, frame.top(), 2, frame.height(), toneColor(Tone::Accent));
        }
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (const QRect frame = frameOf(rect(), m_pictures.reference); m_mode == Mode::Slider && frame.width() > 0)
            m_slider->setValue((event->pos().x() - frame.left()) * m_slider->maximum() / frame.width());
    }
    void resizeEvent(QResizeEvent* /*event*/) override { m_scaled.clear(); }

private:
    QRect frameOf(const QRect& area, const QImage& image) const
    {
        const QRect room = area.adjusted(1, fontMetrics().height() + 2, -1, -1);
        const QSize size = image.isNull() ? room.size() : image.size().scaled(room.size(), Qt::KeepAspectRatio);
        return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignHCenter | Qt::AlignTop, size, room);
    }

    // The painter's own scaling drops thin lines.
    const QImage& scaled(const QImage& image, const QSize& size)
    {
        QImage& cached = m_scaled[{image.cacheKey(), size.width()}];
        if (cached.isNull())
            cached = image.scaled(size * devicePixelRatioF(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        return cached;
    }

    void draw(QPainter& painter, const QRect& area, const QImage& image, const QString& title, const QString& problem)
    {
        const QRect frame = frameOf(area, image);
        painter.setPen(toneColor(Tone::Muted));
        painter.drawText(area, Qt::AlignHCenter | Qt::AlignTop, title);
        if (image.isNull())
            painter.drawText(frame, Qt::AlignCenter | Qt::TextWordWrap, problem);
        else
            painter.drawImage(frame, scaled(image, frame.size()));
        painter.setPen(palette().mid().color());
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
    }

    QSlider* m_slider;
    Mode m_mode = Mode::SideBySide;
    FigureView::Pictures m_pictures;
    std::map<std::pair<qint64, int>, QImage> m_scaled;
};

namespace
{

FigureView::Pictures drawPictures(const FigureView::Figure& figure, const FigureView::Page& page)
{
    const auto draw = [](const QString& file, int number, QImage& image, QString& problem) {
        if (file.isEmpty())
            problem = FigureView::tr("There is none.");
        else if (const auto drawn = renderFigure(file, number))
            image = drawn->image;
        else
            problem = drawn.error().message;
    };
    FigureView::Pictures pictures;
    draw(figure.referenceFile, page.reference, pictures.reference, pictures.referenceProblem);
    draw(figure.actualFile, page.actual, pictures.actual, pictures.actualProblem);
    if (!pictures.reference.isNull() && !pictures.actual.isNull())
        pictures.difference = differenceImage(pictures.reference, pictures.actual);
    return pictures;
}

} // namespace

FigureView::FigureView()
    : m_pageChoice(new QComboBox),
      m_slider(new QSlider(Qt::Horizontal)),
      m_canvas(new FigureCanvas(m_slider)),
      m_change(makeLabel({}, TextStyle::Muted))
{
    auto* modeChoice = new QComboBox;
    modeChoice->setObjectName("figureMode");
    modeChoice->setAccessibleName(tr("How the figures are shown"));
    modeChoice->addItems({tr("Side by side"), tr("Slider"), tr("Difference")});
    m_pageChoice->setAccessibleName(tr("Page"));
    m_pageChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_canvas->setObjectName("figureCanvas");
    m_slider->setAccessibleName(tr("Border between the reference and the output"));
    m_slider->setRange(0, 200);
    m_slider->setValue(100);
    m_slider->hide();

    auto* controls = new QHBoxLayout;
    controls->addWidget(modeChoice);
    controls->addWidget(m_pageChoice);
    controls->addWidget(m_slider, 1);
    controls->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(controls);
    layout->addWidget(m_change);
    layout->addWidget(m_canvas, 1);

    connect(modeChoice, &QComboBox::currentIndexChanged, this, [this](int index) {
        const auto mode = static_cast<FigureCanvas::Mode>(index);
        m_canvas->setMode(mode);
        m_slider->setVisible(mode == FigureCanvas::Mode::Slider);
    });
    connect(m_slider, &QSlider::valueChanged, m_canvas, qOverload<>(&QWidget::update));
    connect(m_pageChoice, &QComboBox::activated, this, &FigureView::loadPage);
}

void FigureView::setFigure(const Figure& figure)
{
    if (figure == m_figure || figure.pages.empty())
        return;
    m_figure = figure;
    m_pageChoice->clear();
    for (const Page& page : figure.pages)
        m_pageChoice->addItem(page.title);
    m_pageChoice->setVisible(figure.pages.size() > 1);
    loadPage();
}

void FigureView::loadPage()
{
    m_change->setText(printable(m_figure.pages.at(m_pageChoice->currentIndex()).change));
    m_change->setHidden(m_change->text().isEmpty());
    m_canvas->setPictures({.referenceProblem = tr("Drawing…"), .actualProblem = tr("Drawing…")});
    m_worker.findLatest([figure = m_figure, page = m_pageChoice->currentIndex()](
                            const Task&) { return drawPictures(figure, figure.pages.at(page)); },
                        [this](const Pictures& pictures) {
                            m_canvas->setPictures(pictures);
                            Q_EMIT picturesShown();
                        });
}

} // namespace reprise
