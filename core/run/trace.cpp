#include "run/trace.h"

#include <QJsonDocument>

namespace reprise
{
namespace
{

constexpr size_t mostFailedParts = 200;

int lineOf(const std::shared_ptr<const std::vector<int>>& lines, qint64 index)
{
    return lines && index >= 1 && index <= std::ssize(*lines) ? lines->at(index - 1) : 0;
}

} // namespace

QString projectPath(const QString& pathInContainer)
{
    if (pathInContainer == projectMount)
        return ".";
    return pathInContainer.startsWith(projectMount + u'/') ? pathInContainer.mid(projectMount.size() + 1)
                                                           : pathInContainer;
}

Trace::Trace(QString mainScript, QStringList entries)
    : m_mainScript(std::move(mainScript)), m_entries(std::move(entries))
{
}

void Trace::feed(const QByteArray& bytes)
{
    qsizetype start = 0;
    for (qsizetype end = 0; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1)
        take(QJsonDocument::fromJson(std::exchange(m_unfinishedLine, {}) + bytes.sliced(start, end - start)).object());
    m_unfinishedLine += bytes.sliced(start);
}

void Trace::take(const QJsonObject& event)
{
    const QString kind = event["event"].toString();
    const QString file = event["file"].toString();
    const int tick = event["tick"].toInt();
    lastTick = std::max(lastTick, tick);
    if (kind == "script") {
        m_linesByFile[file] = std::make_shared<const std::vector<int>>(fromJson<std::vector<int>>(event["lines"]));
    } else if (kind == "jump") {
        const int top = topStatementAt(tick - 1);
        const int named = static_cast<int>(m_entries.indexOf(projectPath(file)));
        if (named >= 0)
            firstTickOfEntry.emplace(named, tick);
        const int entry = named >= 0 ? named : entryAt(tick - 1);
        m_stretches[tick] = {file, event["index"].toInt(), m_linesByFile[file], top, entry};
    } else if (kind == "part-failed") {
        if (failedParts.size() < mostFailedParts)
            failedParts.push_back(withLine(event));
    } else if (kind == "needs-stand-ins") {
        if (unfinishedScripts.size() < mostFailedParts)
            unfinishedScripts.push_back(event);
    } else if (kind == "warning") {
        warnings.push_back(event);
    } else if (kind == "error") {
        const bool earlierWasFinal = error && (*error)["swallowed"].toBool();
        if (!earlierWasFinal && (!error || !event["message"].toString().isEmpty()))
            error = event;
    } else if (kind == "checkpoint") {
        checkpoints.push_back(event);
    } else if (kind == "console") {
        consoleAnswers << QString::fromUtf8(QByteArray::fromHex(event["hex"].toString().toLatin1()));
    } else if (kind == "quit") {
        quit = event;
    } else if (kind == "resume-failed") {
        resumeFailed = true;
    } else if (kind == "end") {
        reachedEnd = true;
    }
}

SourcePosition Trace::positionAt(int tick) const
{
    const auto next = m_stretches.upper_bound(tick);
    if (next == m_stretches.begin())
        return {};
    const auto& [firstTick, stretch] = *std::prev(next);
    return {projectPath(stretch.file), lineOf(stretch.lines, qint64{stretch.firstIndex} + tick - firstTick)};
}

SourcePosition Trace::positionOf(const QJsonObject& event) const
{
    const QJsonValue where = event["where"];
    if (where["line"].isDouble())
        return {projectPath(where["file"].toString()), where["line"].toInt()};
    const auto lines = m_linesByFile.find(where["file"].toString());
    return {projectPath(where["file"].toString()),
            lines == m_linesByFile.end() ? 0 : lineOf(lines->second, where["index"].toInt())};
}

/// Later chunks and targets of the same file replace its lines.
QJsonObject Trace::withLine(QJsonObject event) const
{
    QJsonObject where = event["where"].toObject();
    where["line"] = positionOf(event).line;
    event["where"] = where;
    return event;
}

int Trace::entryAt(int tick) const
{
    const auto next = m_stretches.upper_bound(tick);
    return next == m_stretches.begin() ? 0 : std::prev(next)->second.entry;
}

int Trace::topStatementAt(int tick) const
{
    const auto next = m_stretches.upper_bound(tick);
    if (next == m_stretches.begin())
        return 0;
    const auto& [firstTick, stretch] = *std::prev(next);
    return stretch.file == m_mainScript ? stretch.firstIndex + (tick - firstTick) : stretch.topStatement;
}

} // namespace reprise
