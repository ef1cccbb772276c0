#pragma once

#include "ui/session/worker.h"

#include <QWidget>

namespace reprise
{

class Banner;

/// Does a page's blocking work on another thread, and shows its progress, a way to stop it, and how it ended.
class BackgroundWork : public QWidget
{
    Q_OBJECT

public:
    /// `controls` is disabled during the work.
    explicit BackgroundWork(QWidget* controls);

    /// `then` is called on the window's thread if the work succeeded.
    void start(std::function<Result<>(const Task&)> work, std::function<void()> then);
    bool isBusy() const { return m_worker.isBusy(); }
    Banner* banner() const { return m_banner; }

private:
    Banner* m_banner;
    Worker m_worker{this};
};

/// A page of text and fields at a readable width, which scrolls in a small window.
QLayout* makeFormPage(QWidget* content, BackgroundWork* work);

} // namespace reprise
