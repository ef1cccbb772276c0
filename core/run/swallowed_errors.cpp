#include "run/swallowed_errors.h"

#include "base/live_files.h"
#include "base/text.h"
#include "rlang/script.h"
#include "run/locate.h"
#include "run/trace.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reprise
{
namespace
{

/// Forks repeat one another, so only the first report of each stack is kept.
std::vector<QJsonObject> swallowedEvents(const QString& exchangeFolder)
{
    std::map<std::pair<int, QByteArray>, QJsonObject> events;
    for (const QString& name : QDir(exchangeFolder).entryList({"swallowed-*"}, QDir::Files)) {
        for (const QByteArray& line : readBeneath(exchangeFolder, name, 64 * MiB).value_or("").split('\n')) {
            const QJsonObject event = QJsonDocument::fromJson(line).object();
            QJsonObject place = event;
            place.remove("message");
            if (!event.isEmpty())
                events.try_emplace({event["tick"].toInt(), QJsonDocument(place).toJson()}, event);
        }
    }
    const auto values = events | std::views::values;
    return {values.begin(), values.end()};
}

SourcePosition positionOfSwallowed(const QJsonObject& event, const EndedProcess& process)
{
    Failure failure{.message = event["message"].toString(), .call = event["call"].toString()};
    const QString childScript = projectPath(event["file"].toString());
    failure.statement = childScript.isEmpty() || childScript.startsWith(u'/')
                            ? process.statementAt(event["tick"].toInt())
                            : SourcePosition{childScript, event["line"].toInt()};
    // A chunk's error names its own statement, and its stack is knitr's.
    if (event.contains("lines_before")) {
        const bool isInKnownChunk = isRDocument(failure.statement.file) && failure.statement.line > 0;
        return {failure.statement.file, failure.statement.line + (isInKnownChunk ? event["lines_before"].toInt() : 0)};
    }
    return locateFailure(failure, fromJson<QStringList>(event["stack"]), process.projectFolder, process.scriptsRead);
}

} // namespace

std::vector<std::pair<int, SwallowedError>> readSwallowedErrors(const EndedProcess& process)
{
    static const QRegularExpression startsR(R"((^|[\s/"'])(Rscript|R)(\.exe)?["']?(\s|$))");
    const std::vector<QJsonObject> events = swallowedEvents(process.exchangeFolder);
    std::set<int> ticksWithChildError;
    for (const QJsonObject& event : events)
        if (event["ended_script"].toBool())
            ticksWithChildError.insert(event["tick"].toInt());

    std::vector<std::pair<int, SwallowedError>> errors;
    for (const QJsonObject& event : events) {
        const int tick = event["tick"].toInt();
        const bool isFailedR = event["command"].toString().contains(startsR);
        if (isFailedR && ticksWithChildError.contains(tick))
            continue;
        const SwallowedError error{printable(event["message"].toString()).simplified(),
                                   positionOfSwallowed(event, process), isFailedR || event["ended_script"].toBool()};
        if (std::ranges::none_of(errors, [&](const auto& known) {
                return known.second.position == error.position && known.second.endedScript == error.endedScript;
            }))
            errors.emplace_back(tick, error);
    }
    return errors;
}

} // namespace reprise
