#include "environment/install_progress.h"

#include <QElapsedTimer>

namespace reprise
{

InstallProgress::InstallProgress(const Task& task, qsizetype total, std::function<State()> look)
    : m_thread([&task, total, look = std::move(look)](const std::stop_token& stop) {
          constexpr qint64 longestSilenceMs = 10'000;
          QElapsedTimer clock;
          clock.start();
          QString told;
          qint64 toldAtMs = 0;
          do {
              const State state = look();
              const QString now =
                  QString("%1 %2: %3 of %4 left")
                      .arg(state.verb, state.left.mid(0, std::max<qsizetype>(state.inHand, 1)).join(", "))
                      .arg(state.left.size())
                      .arg(total);
              if (state.left.isEmpty() || (now == told && clock.elapsed() - toldAtMs < longestSilenceMs))
                  continue;
              told = now;
              toldAtMs = clock.elapsed();
              task.progress(QString("%1, %2:%3 so far.")
                                .arg(now)
                                .arg(toldAtMs / 60'000)
                                .arg(toldAtMs / 1000 % 60, 2, 10, QChar(u'0')));
          } while (pauseFor(std::chrono::seconds(2), stop));
      })
{
}

} // namespace reprise
