#include "repair/rules/file_formats.h"

#include "base/paths.h"
#include "program/functions.h"
#include "project/archives.h"
#include "project/file_kinds.h"
#include "repair/rules/names.h"
#include "repair/rules/tables.h"

#include <QRegularExpression>

// Files that are not in the format that their reader expects.

namespace reprise::rules
{
namespace
{

/// A row of resources/rules/formats.tsv.
struct DataFormat {
    QString name;
    QRegularExpression start;
    QStringList readers;
    QString reading;
};

const std::vector<DataFormat>& dataFormats()
{
    static const auto formats = [] {
        std::vector<DataFormat> all;
        for (const QStringList& row : rowsOfTable("formats.tsv", 4))
            all.push_back({row[0], QRegularExpression("\\A(?:" + row[1] + u')'), row[2].split(u' '), row[3]});
        return all;
    }();
    return formats;
}

const DataFormat* formatOfFile(const Situation& situation, const QString& file)
{
    const QString start = QString::fromLatin1(startOfContent(situation.workbench.read(file).value_or(""), 65536));
    const auto found =
        std::ranges::find_if(dataFormats(), [&](const DataFormat& format) { return start.contains(format.start); });
    return found == dataFormats().end() ? nullptr : &*found;
}

bool isKnownReader(const QString& function)
{
    return std::ranges::any_of(dataFormats(),
                               [&](const DataFormat& format) { return format.readers.contains(function); });
}

/// The object that a load() was meant to define: the one named like the file, or the only one that is wanted.
QString objectWantedAfter(const Situation& situation, const PathUse& use)
{
    QStringList names;
    for (const NameUse* wanted : wantedNames(situation, situation.flow))
        if (wanted->role != NameUse::Role::Called && wanted->order >= situation.flow.orderOf(*use.use.call) &&
            &rootOf(*wanted->node) == &rootOf(*use.use.call))
            names << wanted->name;
    const QString stem = stemOfPath(use.slashed());
    return names.contains(stem) ? stem : names.size() == 1 ? names[0] : QString();
}

/// Nothing when the call says more than the path, which another reader would not follow.
std::optional<ScriptEdit> readingAs(const Situation& situation, const PathUse& use, const DataFormat& format,
                                    const QString& path)
{
    const Call call = readCall(*use.use.call);
    const bool isText = format.reading.startsWith("read.");
    QString passedOn;
    for (const Argument& argument : call.arguments) {
        if (argument.value == use.use.argument)
            continue;
        if (isText && hasTrait(call.name, Trait::LikeReadTable) && !argument.name.isEmpty() &&
            argument.name != u"sep" && argument.name != u"dec")
            passedOn += ", " + argument.node->text.toString();
        else if (!QStringList{"header", "sep", "show_col_types", "verbose"}.contains(argument.name))
            return std::nullopt;
    }
    if (format.reading.isEmpty() || call.piped)
        return std::nullopt;
    QString text = QString(format.reading).replace("$path", path + passedOn);
    if (call.name == u"load") {
        const QString name = isStatement(*call.node) ? objectWantedAfter(situation, use) : QString();
        if (name.isEmpty())
            return std::nullopt;
        text.prepend(name + " <- ");
    }
    return situation.replace(*call.node, text);
}

} // namespace

std::vector<Fix> readingAnotherFormat(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    std::vector<Fix> fixes;
    for (const QString& file :
         isKnownReader(use.use.function) && uses.hasOneValue(use) ? situation.project.files : QStringList()) {
        if (stemOfPath(file).compare(stemOfPath(use.slashed()), Qt::CaseInsensitive) != 0 ||
            suffixOfPath(file) == suffixOfPath(use.slashed()) || isCodeFile(file) || isDocumentation(file) ||
            isPresentation(file))
            continue;
        const DataFormat* format = formatOfFile(situation, file);
        if (!format)
            continue;
        const auto edit = format->readers.contains(use.use.function)
                              ? uses.redirect(use, file)
                              : readingAs(situation, use, *format, stringLiteral(relativePath(use.folder, file)));
        if (!edit)
            continue;
        fixes.push_back({QString("%1 is now read in place of %2: it has the same name, and is %3.")
                             .arg(file, use.path, format->name),
                         file,
                         {*edit}});
        // Dataverse serves each table that it was given as NAME.tab. Only a text table loses nothing by that.
        fixes.back().needsConsent = suffixOfPath(file) != u"tab" || suffixOfPath(use.slashed()) != u"csv";
    }
    return fixes;
}

Findings findWrongFormats(const Situation& situation)
{
    const PathUses uses(situation);
    Findings findings;
    for (const PathUse& use : uses.all()) {
        if (use.use.kind != FileUse::Kind::Read || !situation.project.hasFile(use.target()) ||
            !isKnownReader(use.use.function) || use.step != situation.step->entry || !uses.hasOneValue(use) ||
            !(situation.concernsOrIsKin(*use.use.call) || situation.attempt->run.filesRead.contains(use.target())))
            continue;
        const Call call = readCall(*use.use.call);
        const DataFormat* format = formatOfFile(situation, use.target());
        if (!format || format->readers.contains(call.name))
            continue;
        // A table with the wrong separator is read as one column, and fails only later.
        if (format->reading.startsWith("read.") &&
            (call.named("sep") || call.named("skip") || call.name == u"read.table"))
            continue;
        Finding finding{
            situation.positionOf(*call.node),
            QString("%1 is %2, which %3 cannot read.").arg(use.target(), format->name, shown(call.name + "()"))};
        if (const auto edit = readingAs(situation, use, *format, use.use.argument->text.toString()))
            finding.candidates.push_back({QString("%1 is now read by %2: whatever its name says, it is %3.")
                                              .arg(use.target(), shown(edit->edit.replacement), format->name),
                                          {},
                                          {*edit}});
        else if (!situation.concerns(*call.node) && !format->reading.isEmpty())
            continue;
        else
            finding.problem +=
                format->reading.isEmpty()
                    ? " Get the file itself from where the project is published, and put it in its place."
                    : " Read it with " + shown(QString(format->reading).replace("$path", "...")) + u'.';
        if (format->reading.isEmpty())
            finding.missingFile = use.target();
        finding.fault = format->name + call.name;
        findings.push_back(finding);
    }
    return findings;
}

} // namespace reprise::rules
