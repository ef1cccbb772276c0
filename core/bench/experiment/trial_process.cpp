#include "bench/experiment/trial_process.h"

#include "base/process.h"
#include "base/text.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QProcessEnvironment>
#include <QScopeGuard>

namespace reprise::bench
{
namespace
{

ProcessSpec specFor(const TrialRequest& request, const TrialLaunch& launch)
{
    ProcessSpec spec{launch.program, {"bench", "--trial"}, {}, launch.variables};
    (*spec.variables)["REPRISE_JOBS"] = request.scratch + "/jobs";
    const QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
    for (const QString& name : inherited.keys())
        spec.variables->emplace(name, inherited.value(name));
    spec.limits.time = std::chrono::seconds(request.conditions.trialSeconds);
    return spec;
}

} // namespace

Result<TrialMessage> runTrialProcess(const TrialRequest& request, const TrialLaunch& launch,
                                     const std::stop_token& stop)
{
    TRY(removeTree(request.scratch));
    const auto cleanUp = qScopeGuard([&] { std::ignore = removeTree(request.scratch); });
    std::stop_source ending;
    const std::stop_callback passOn(stop, [&] { ending.request_stop(); });
    std::optional<TrialMessage> last;
    QByteArray unread;
    QByteArray errors;
    ProcessIo io{QJsonDocument(toJson(request).toObject()).toJson(QJsonDocument::Compact)};
    io.onErrorOutput = [&](const QByteArray& bytes) { errors = (errors + bytes).right(400); };
    io.onOutput = [&](const QByteArray& bytes) {
        unread += bytes;
        for (qsizetype end = 0; (end = unread.indexOf('\n')) >= 0; unread.remove(0, end + 1)) {
            const auto message = fromJson<TrialMessage>(QJsonDocument::fromJson(unread.left(end)).object());
            if (message.result || !message.question.isEmpty())
                last = message;
            else if (!launch.onTokens(message.tokens))
                ending.request_stop();
        }
    };

    QElapsedTimer clock;
    clock.start();
    const ProcessSpec spec = specFor(request, launch);
    const ProcessResult process = TRY(runProcess(spec, ending.get_token(), io));
    // A scheduler signals R along with us, so a failure at that moment may be the signal's doing.
    if (stop.stop_requested())
        return cancelled();
    if (last)
        return *last;
    if (ending.stop_requested() || process.succeeded())
        return cancelled();
    return TrialMessage{.result = TrialResult{
                            .state = TrialResult::State::Crashed,
                            .cause = process.end == ProcessEnd::TimeLimit ? Cause::Timeout : Cause::Crash,
                            .reason = QString("The trial's process %1. %2")
                                          .arg(describeEnd(process, spec.limits), printable(QString::fromUtf8(errors)))
                                          .simplified(),
                            .seconds = clock.elapsed() / 1000.0}};
}

} // namespace reprise::bench
