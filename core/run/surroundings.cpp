#include "run/surroundings.h"

#include "project/recipes.h"
#include "rlang/calls.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>

namespace reprise
{
namespace
{

QString pathsAsR(const QStringList& paths)
{
    QStringList literals;
    for (const QString& path : paths)
        literals << stringLiteral(projectMount + u'/' + path);
    return "as.character(c(" + literals.join(", ") + "))";
}

/// Returns the object's name.
Result<QByteArray> writeGitObject(const QString& folder, const QByteArray& type, const QByteArray& content)
{
    const QByteArray object = type + ' ' + QByteArray::number(content.size()) + '\0' + content;
    const QByteArray name = QCryptographicHash::hash(object, QCryptographicHash::Sha1).toHex();
    // Qt puts the length before zlib's stream.
    TRY(writeScratchFile(folder + "/objects/" + name.left(2) + u'/' + name.mid(2), qCompress(object).mid(4)));
    return name;
}

} // namespace

QString aliasMount(const RunRequest& request)
{
    static const QRegularExpression plainName(R"(^\w[\w .+()-]*$)", QRegularExpression::UseUnicodePropertiesOption);
    const QString alias = u'/' + request.folderName;
    const bool isTaken = alias.startsWith("/reprise") || QFileInfo::exists(alias);
    return request.folderName.contains(plainName) && !isTaken ? alias : projectMount;
}

Result<> makeBlankRepository(const QString& folder)
{
    const QByteArray tree = TRY(writeGitObject(folder, "tree", {}));
    const QByteArray commit = TRY(writeGitObject(
        folder, "commit",
        "tree " + tree + "\nauthor Reprise <> 1 +0000\ncommitter Reprise <> 1 +0000\n\nThe history is not shown.\n"));
    TRY(writeScratchFile(folder + "/refs/heads/main", commit + '\n'));
    TRY(writeScratchFile(folder + "/config", "[core]\n\trepositoryformatversion = 0\n\tbare = false\n"));
    return writeScratchFile(folder + "/HEAD", "ref: refs/heads/main\n");
}

QByteArray planForRunner(const RunRequest& request, ProcessSteps steps)
{
    QStringList entries;
    bool hasDriverCalls = false;
    for (const Step& step : steps) {
        entries << step.entry;
        hasDriverCalls |= !step.runBy.isEmpty() || step.launch >= Launch::Quarto;
    }
    QStringList skipped;
    for (const Step& step : request.steps)
        if (!step.skipped.isEmpty())
            skipped << step.entry;
    QStringList goesOnAfter = request.goingOn ? request.goingOn->scripts : QStringList();
    // The last step of a session has nothing to go on with.
    if (request.goingOn && steps.front().runBy.isEmpty())
        goesOnAfter += entries.first(entries.size() - 1);
    const auto logical = [](bool value) { return QString(value ? "TRUE" : "FALSE"); };
    return QString("list(entries = %1, chapters = %2, skipped = %3, goes_on = %4, goes_on_after = %5, alias = %6, "
                   "notes_looks = %7, has_driver_calls = %8)\n")
        .arg(pathsAsR(entries), pathsAsR(isBookRecipe(steps.front().runBy) ? entries : QStringList()),
             pathsAsR(skipped), logical(request.goingOn.has_value()), pathsAsR(goesOnAfter),
             stringLiteral(aliasMount(request)), logical(request.finished != nullptr), logical(hasDriverCalls))
        .toUtf8();
}

} // namespace reprise
