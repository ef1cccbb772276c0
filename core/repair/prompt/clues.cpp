#include "repair/prompt/clues.h"

#include "repair/rules/likeness.h"
#include "repair/rules/situation.h"
#include "rlang/calls.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr qsizetype mostNamesOffered = 3;

QStringList offer(const QString& missed, const QString& kind, const QStringList& names)
{
    if (names.isEmpty())
        return {};
    return {QString("There is no %1 \"%2\", but there is \"%3\".")
                .arg(kind, missed, names.mid(0, mostNamesOffered).join("\" and \""))};
}

QStringList fileClues(const Failure& failure, const QStringList& files)
{
    static const QRegularExpression missed(R"(cannot open (?:compressed )?file '([^']+)'|'([^']+)' does not exist)");
    const auto match = missed.match(failure.message + u'\n' + failure.warnings.join(u'\n'));
    const QString path = match.captured(1) + match.captured(2);
    const QString name = QString(path).replace(u'\\', u'/').section(u'/', -1);
    const FileIndex index(files);
    QSet<QString> names;
    for (const QString& file : files)
        names << file.section(u'/', -1);
    QStringList alike = index.filesNamed(name);
    if (alike.isEmpty() && !name.isEmpty())
        for (const QString& related : rules::relatedNames(name, names))
            alike += index.filesNamed(related);
    alike.sort();
    return offer(path, "file", alike);
}

QStringList packageClues(const Failure& failure, const Script& script)
{
    static const QRegularExpression missed(R"(there is no package called .([\w.]+))");
    const QString package = missed.match(failure.message).captured(1);
    QStringList called;
    for (const Call& call : callsIn(script.root()))
        if (!package.isEmpty() && !call.package.isEmpty() && call.package != package && !called.contains(call.package))
            called << call.package;
    return offer(package, "package", called);
}

QStringList functionClues(const Failure& failure, Workbench& workbench)
{
    static const QRegularExpression missed(
        R"re(could not find function "([^"]+)"|'([^']+)' is not an exported object from 'namespace:([\w.]+)')re");
    const auto match = missed.match(failure.message);
    if (!match.hasMatch())
        return {};
    const rules::CommittedProject committed(workbench, nullptr);
    rules::RFacts facts(workbench, {});
    const rules::Situation situation(committed, workbench, facts);
    const auto package = situation.packages().exports.find(match.captured(3));
    const QString name = match.captured(1) + match.captured(2);
    QSet<QString> existing =
        package == situation.packages().exports.end() ? situation.functionNames() : package->second;
    existing.remove(name);
    return offer(name, "function", rules::closestNames(name, existing, committed.words));
}

/// The strings of the script that the names in a statement stand for.
std::vector<const Node*> stringsBehind(const Node& statement, const Program& program)
{
    std::vector<const Node*> strings;
    for (const Node* name : statement.all("identifier"))
        for (const Node* text : program.valueOf(name).wholeLiterals())
            if (&rootOf(*text) == &rootOf(statement) && std::ranges::count(strings, text) == 0)
                strings.push_back(text);
    return strings;
}

QStringList nameClues(const Failure& failure, const Program& program, const Script& script)
{
    QSet<QString> objects;
    QSet<QString> columns;
    for (const ObjectInScope& object : failure.objects) {
        objects << object.name;
        columns += QSet<QString>(object.columns.begin(), object.columns.end());
    }
    static const QRegularExpression missedObject(R"(object '([^']+)' not found)");
    if (const auto match = missedObject.match(failure.message); match.hasMatch())
        return offer(match.captured(1), "object", rules::relatedNames(match.captured(1), objects + columns));

    const Node* statement = script.statementAt(failure.position.line);
    if (!statement || !failure.message.contains("column", Qt::CaseInsensitive))
        return {};
    QStringList clues;
    for (const Node* text : statement->all("string"))
        if (const QString name = nameIn(*text); !columns.contains(name))
            clues += offer(name, "column", rules::relatedNames(name, columns));
    // The line is quoted, or else a model corrects the failing one, which is right as it stands.
    for (const Node* text : stringsBehind(*statement, program)) {
        if (const QString name = nameIn(*text); !columns.contains(name))
            clues << offer(name, "column", rules::relatedNames(name, columns))
                             .value(0, QString("No table has a column \"%1\".").arg(name)) +
                         QString(" The name comes from line %1:\n```r\n%2\n```")
                             .arg(text->line)
                             .arg(script.code().section(u'\n', text->line - 1, text->line - 1).trimmed().left(400));
    }
    return clues.mid(0, mostNamesOffered);
}

} // namespace

QStringList cluesTo(const Failure& failure, Workbench& workbench)
{
    const Program program = workbench.program();
    const Script* failing = program.script(failure.position.file);
    const Script script = failing ? *failing : Script({}, {});
    return fileClues(failure, workbench.files()) + packageClues(failure, script) + functionClues(failure, workbench) +
           nameClues(failure, program, script);
}

} // namespace reprise
