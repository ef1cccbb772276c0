#pragma once

#include "base/task.h"

#include <thread>

namespace reprise
{

/// While it lives, tells the task what is being installed, how many are left and the time so far.
class InstallProgress
{
public:
    struct State {
        QString verb;     ///< such as "Installing"
        QStringList left; ///< those in hand first
        qsizetype inHand = 1;
    };

    /// `look` is called on another thread.
    InstallProgress(const Task& task, qsizetype total, std::function<State()> look);

private:
    std::jthread m_thread;
};

} // namespace reprise
