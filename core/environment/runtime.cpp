#include "environment/runtime.h"

#include "base/text.h"
#include "project/packages.h"

#include <QCryptographicHash>
#include <QDir>

namespace reprise
{

QString cacheKey(const QStringList& parts)
{
    return QCryptographicHash::hash(parts.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(20);
}

QString stampText(const QString& path)
{
    const FileStamp stamp = stampOf(QFileInfo(path).canonicalFilePath()).value_or(FileStamp{});
    return QString("%1 %2 %3").arg(path).arg(stamp.size).arg(stamp.changedNs);
}

Result<QByteArray> rememberedProbe(const QStringList& state, const std::function<Result<QByteArray>()>& probe)
{
    const QString cached = cacheFolder() + "/probes/" + cacheKey(state);
    QByteArray output = readFile(cached).value_or(QByteArray());
    if (output.isEmpty()) {
        output = TRY(probe());
        TRY(writeFile(cached, output));
    }
    return output;
}

Result<Inventory> takeInventory(const Runtime& runtime, const std::stop_token& stop)
{
    const QByteArray script = resource("environment/inventory.R");
    QStringList state{runtime.identity, script, stampText("/etc/alternatives")};
    for (const auto& [name, value] : runtime.environment.base.variables)
        if (name == u"LANG" || name == u"LC_COLLATE" || name == u"LOCPATH" || name == u"R_LIBS")
            state << value;
    for (const QString& library : runtime.libraries)
        for (const QString& package : QDir(library).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            state << stampText(library + u'/' + package + "/DESCRIPTION");
    const QByteArray output =
        TRY(rememberedProbe(state, [&] { return evaluateR(runtime.environment, script, {}, stop); }));

    Inventory inventory;
    const std::map<QString, QString*> facts{{"version", &inventory.rVersion},  {"locale", &inventory.locale},
                                            {"blas", &inventory.blas},         {"libraries", &inventory.libraryPath},
                                            {"codename", &inventory.codename}, {"path", &inventory.programPath}};
    for (const QString& line : QString::fromUtf8(output).split(u'\n')) {
        const QStringList fields = line.split(u'\t');
        if (fields[0] == u"package")
            inventory.packages[fields.value(1)] = {fields.value(2), packagesInField(fields.value(3)), fields.value(4)};
        else if (fields[0] == u"program")
            inventory.programs << fields.value(1);
        else if (facts.contains(fields[0]))
            *facts.at(fields[0]) = fields.value(1);
    }
    return inventory;
}

Command rCommand(const Environment& environment)
{
    Command command = environment.base;
    // Through a file, because Rscript -e takes only a few thousand characters.
    command.arguments = {"/bin/sh", "-c", R"(cat >/tmp/code.R && exec "$0" --no-init-file /tmp/code.R)",
                         environment.rscript};
    return command;
}

Result<QByteArray> evaluateR(const Environment& environment, const QString& code, const std::vector<Mount>& mounts,
                             const std::stop_token& stop)
{
    Command command = rCommand(environment);
    command.mounts.insert(command.mounts.end(), mounts.begin(), mounts.end());
    QByteArray errors;
    ProcessIo io{code.toUtf8() + '\n'};
    io.onErrorOutput = [&](const QByteArray& bytes) { errors = (errors + bytes).right(4 * KiB); };
    const ProcessResult result = TRY(environment.sandbox->run(command, stop, io));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (result.end != ProcessEnd::Exited)
        return fail(QString("R %1.").arg(describeEnd(result, command.limits)));
    if (result.exitCode != 0)
        return fail(printable(QString::fromUtf8(errors)).remove("Execution halted").trimmed().prepend("R failed: "));
    return result.output;
}

} // namespace reprise
