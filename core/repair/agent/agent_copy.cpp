#include "repair/agent/agent_copy.h"

#include "base/live_files.h"
#include "base/paths.h"
#include "rlang/script.h"

#include <QDir>
#include <QRegularExpression>
#include <filesystem>

namespace reprise
{
namespace
{

constexpr qint64 largestScript = 8 * MiB;

bool pointsOutward(const QString& root, const QString& path)
{
    std::error_code error;
    const auto target = std::filesystem::read_symlink(QFile::encodeName(root + u'/' + path).toStdString(), error);
    const QDir beside(projectMount + u'/' + QFileInfo(path).path());
    return !(QDir::cleanPath(beside.filePath(QFile::decodeName(target.c_str()))) + u'/')
                .startsWith(projectMount + u'/');
}

} // namespace

AgentCopy::AgentCopy(const Workbench& workbench, QStringList outputs)
    : m_workbench(workbench), m_outputs(std::move(outputs)), m_folder(workbench.recordFolder() + "/agent-copy")
{
}

AgentCopy::~AgentCopy()
{
    // What cannot be removed now is removed before the next agent starts.
    std::ignore = removeTree(m_folder);
}

Result<> AgentCopy::create()
{
    TRY(removeTree(m_folder));
    TRY(makeFolder(m_folder));
    TRY(m_workbench.copyTo(m_folder));
    m_seen = scanTree(m_folder, {".git"});
    return {};
}

Result<QByteArray> AgentCopy::read(const QString& path) const
{
    return readBeneath(m_folder, path, 64 * MiB);
}

bool AgentCopy::runsAScript(const QString& command) const
{
    static const QRegularExpression runner(R"(\b(?:Rscript|R|quarto)\s)");
    static const QRegularExpression script(R"(\.(?:r|rmd|qmd|rnw)\b)", QRegularExpression::CaseInsensitiveOption);
    const bool loopsOverScripts = command.contains("*.") && command.contains(script);
    return command.contains(runner) && (loopsOverScripts || std::ranges::any_of(m_committed, [&](const QString& path) {
                                            return path.contains(script) && command.contains(nameOfPath(path));
                                        }));
}

bool AgentCopy::isNamedInCode(const QString& path) const
{
    return std::ranges::any_of(m_workbench.files(), [&](const QString& file) {
        return isRSource(file) && m_workbench.read(file).value_or("").contains(nameOfPath(path).toUtf8());
    });
}

bool AgentCopy::equalsCommitted(const QString& path, const QString& committedPath) const
{
    const auto now = readBeneath(m_folder, path, 256 * MiB);
    const auto committed = m_workbench.read(committedPath);
    return now && committed && *now == *committed;
}

void AgentCopy::noteRemoved(const QString& path, bool byHand, Changes& changes) const
{
    if (!m_committed.contains(path))
        return;
    if (m_workbench.mayEdit(path))
        changes.code[path] = std::nullopt;
    else if (byHand)
        changes.refused << QString("The agent removed %1. The clean run uses the original.").arg(path);
}

void AgentCopy::noteWritten(const QString& path, bool byHand, Changes& changes)
{
    const bool isCommitted = m_committed.contains(path);
    if (isCommitted && equalsCommitted(path, path))
        return;
    if (m_workbench.mayEdit(path)) {
        const auto content = readBeneath(m_folder, path, largestScript);
        if (content && (nameOfPath(path) != u".gitkeep" || content->isEmpty()))
            changes.code[path] = *content;
        return;
    }
    const bool isOutput =
        std::ranges::any_of(m_outputs, [&](const QString& output) { return nameOfPath(output) == nameOfPath(path); });
    if (path == planFileName)
        changes.refused << "The agent wrote reprise.toml, which only a person may change. That was not carried over.";
    else if (byHand && isCommitted)
        changes.refused << QString("The agent changed the data in %1. The clean run uses the original.").arg(path);
    else if (byHand && isOutput)
        changes.refused << QString("The agent wrote the output %1 by hand. It was not carried over.").arg(path);
    else if (byHand)
        m_handMade.insert(path);
}

AgentCopy::Changes AgentCopy::collect(const QStringList& commands)
{
    const FileTree before = std::exchange(m_seen, scanTree(m_folder, {".git"}));
    if (before == m_seen)
        return {};
    m_committed = m_workbench.files();
    const bool byHand = std::ranges::none_of(commands, [&](const QString& command) { return runsAScript(command); });
    const bool makesFolders = commands.join(u' ').contains("mkdir") || (byHand && !commands.isEmpty());

    Changes changes;
    for (const auto& [path, stamp] : before)
        if (!m_seen.contains(path))
            noteRemoved(path, byHand, changes);
    for (const auto& [path, stamp] : m_seen) {
        const auto earlier = before.find(path);
        if (earlier != before.end() && earlier->second == stamp)
            continue;
        if (stamp.type == FileStamp::Type::File)
            noteWritten(path, byHand, changes);
        else if (stamp.type == FileStamp::Type::Link && pointsOutward(m_folder, path))
            changes.refused << QString("The agent made %1 a link that points out of the project. It was not followed "
                                       "or carried over.")
                                   .arg(path);
        else if (stamp.type == FileStamp::Type::Folder && earlier == before.end() && makesFolders &&
                 isNamedInCode(path) && m_workbench.mayEdit(path + "/.gitkeep"))
            changes.code[path + "/.gitkeep"] = QByteArray();
    }
    return changes;
}

QStringList AgentCopy::inventedInputs() const
{
    QStringList sentences;
    for (const QString& path : m_handMade) {
        const auto stamp = m_seen.find(path);
        if (stamp == m_seen.end() || !isNamedInCode(path))
            continue;
        const bool isACopy = std::ranges::any_of(m_committed, [&](const QString& original) {
            const auto other = m_seen.find(original);
            return other != m_seen.end() && other->second.size == stamp->second.size && equalsCommitted(path, original);
        });
        if (!isACopy)
            sentences << QString("The agent made the file %1 by hand. It was not carried over.").arg(path);
    }
    return sentences;
}

} // namespace reprise
