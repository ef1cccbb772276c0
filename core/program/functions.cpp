#include "program/functions.h"

#include "base/files.h"

namespace reprise
{
namespace
{

Trait traitNamed(const QString& word)
{
    using enum Trait;
    static const QHash<QString, Trait> traits{
        {"reads", Reads},
        {"writes", Writes},
        {"sources", Sources},
        {"sets-folder", SetsFolder},
        {"creates-folder", CreatesFolder},
        {"checks", Checks},
        {"downloads", Downloads},
        {"connects", Connects},
        {"opens-device", OpensDevice},
        {"diverts", Diverts},
        {"needs-folder", NeedsFolder},
        {"makes-unseen-files", MakesUnseenFiles},
        {"like-read.table", LikeReadTable},
        {"text-only", TextOnly},
        {"attaches", Attaches},
        {"loads", Loads},
        {"installs", Installs},
        {"github", Github},
        {"applies", Applies},
        {"over", Over},
        {"strict", Strict},
        {"strict-first", StrictFirst},
        {"quotes", Quotes},
        {"labels", Labels},
        {"one-argument", OneArgument},
        {"two-arguments", TwoArguments},
        {"idle-dots", IdleDots},
        {"builds", Builds},
        {"builds-table", BuildsTable},
        {"decodes", Decodes},
        {"joins", Joins},
        {"from-root", FromRoot},
        {"fills-template", FillsTemplate},
        {"lists-files", ListsFiles},
        {"passes-on", PassesOn},
        {"estimates", Estimates},
        {"filters", Filters},
        {"draws", Draws},
        {"resamples", Resamples},
        {"seeds", Seeds},
        {"prints", Prints},
        {"layout", Layout},
        {"housekeeping", Housekeeping},
        {"sets-up", SetsUp},
        {"drives", Drives},
        {"standard", Standard},
        {"plots", Plots},
        {"closes-device", ClosesDevice},
        {"saves-last-plot", SavesLastPlot},
        {"gives-shape", GivesShape},
        {"picks-columns", PicksColumns},
        {"defines-members", DefinesMembers},
        {"mutates", Mutates},
        {"configures", Configures},
        {"defines-unseen", DefinesUnseen},
        {"quits", Quits},
        {"starts-app", StartsApp},
        {"opens-viewer", OpensViewer},
        {"opens-window", OpensWindow},
        {"asks-person", AsksPerson},
        {"network", Network},
        {"shell", Shell},
        {"withdrawn", Withdrawn},
    };
    if (!traits.contains(word))
        qFatal("functions.tsv has the unknown trait %s.", qPrintable(word));
    return traits[word];
}

struct FunctionRow {
    QStringList parameters;
    QMap<Trait, QStringList> traits;
};

struct FunctionTable {
    QStringList names;
    QHash<QString, FunctionRow> rows;
};

FunctionTable readFunctionTable()
{
    FunctionTable table;
    for (const QString& line : QString::fromUtf8(resource("program/functions.tsv")).split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u'#'))
            continue;
        const QStringList columns = line.split(u'\t');
        if (columns.size() != 3 || table.rows.contains(columns[0]))
            qFatal("functions.tsv needs one row of three columns for %s.", qPrintable(columns[0]));
        table.names << columns[0];
        FunctionRow& row = table.rows[columns[0]];
        row.parameters = columns[1].split(u' ', Qt::SkipEmptyParts);
        for (const QString& word : columns[2].split(u' ', Qt::SkipEmptyParts))
            row.traits[traitNamed(word.section(u'=', 0, 0))] += word.split(u'=').mid(1);
    }
    return table;
}

const FunctionTable& functionTable()
{
    static const FunctionTable table = readFunctionTable();
    return table;
}

const FunctionRow& rowOf(const QString& function)
{
    static const FunctionRow none;
    const auto found = functionTable().rows.constFind(function);
    return found == functionTable().rows.cend() ? none : *found;
}

} // namespace

bool hasTrait(const QString& function, Trait trait)
{
    return rowOf(function).traits.contains(trait);
}

bool hasAnyTrait(const QString& function, std::initializer_list<Trait> traits)
{
    const FunctionRow& row = rowOf(function);
    return std::ranges::any_of(traits, [&](Trait trait) { return row.traits.contains(trait); });
}

QString traitValue(const QString& function, Trait trait)
{
    return rowOf(function).traits.value(trait).value(0);
}

QStringList functionsWith(Trait trait)
{
    QStringList names = functionTable().names;
    names.removeIf([&](const QString& name) { return !hasTrait(name, trait); });
    return names;
}

QStringList parametersOf(const QString& function)
{
    return rowOf(function).parameters;
}

std::vector<const Node*> argumentsFor(const Call& call, Trait trait)
{
    const FunctionRow& row = rowOf(call.name);
    std::vector<const Node*> arguments;
    for (const QString& parameter : row.traits.value(trait)) {
        if (parameter == u"...")
            std::ranges::copy(call.dots(row.parameters), std::back_inserter(arguments));
        else if (const Node* argument = call.bound(parameter, row.parameters))
            arguments.push_back(argument);
    }
    return arguments;
}

} // namespace reprise
