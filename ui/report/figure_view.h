#pragma once

#include "ui/session/worker.h"

#include <QImage>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace reprise
{

class FigureCanvas;

/// A reference figure and the output: side by side, under a slider, or as their difference. Draws them off the
/// window's thread.
class FigureView : public QWidget
{
    Q_OBJECT

public:
    struct Page {
        QString title;
        int reference = 1;
        int actual = 1;
        QString change; ///< in words

        bool operator==(const Page&) const = default;
    };
    struct Figure {
        QString referenceFile; ///< empty when that side has none
        QString actualFile;
        std::vector<Page> pages;
        int runNumber = 0; ///< a later run writes other content under the same name

        bool operator==(const Figure&) const = default;
    };
    struct Pictures {
        QImage reference;
        QImage actual;
        QImage difference;
        QString referenceProblem;
        QString actualProblem;
    };

    FigureView();
    void setFigure(const Figure& figure);

Q_SIGNALS:
    void picturesShown();

private:
    void loadPage();

    Figure m_figure;
    QComboBox* m_pageChoice;
    QSlider* m_slider;
    FigureCanvas* m_canvas;
    QLabel* m_change;
    Worker m_worker{this};
};

} // namespace reprise
