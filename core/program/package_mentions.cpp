#include "program/package_mentions.h"

#include "program/functions.h"
#include "program/tracer.h"

namespace reprise
{
namespace
{

/// Whether `library(x)` means the package x, and not the one that x holds.
bool isBareName(const Call& call, const Node& argument)
{
    const Node* characterOnly = call.named("character.only");
    return argument.is("identifier") && hasTrait(call.name, Trait::Quotes) && &argument != call.piped &&
           &argument != call.named("char") && !(characterOnly && !characterOnly->text.startsWith(u'F'));
}

/// groundhog also takes a text of library() calls.
QStringList packagesInText(const QString& text)
{
    if (!text.contains(u'('))
        return {text};
    QStringList names;
    const Script script("text.R", text.toUtf8());
    for (const Call& call : callsIn(script.root()))
        for (const Node* package : packagesAttachedBy(call))
            names << nameIn(*package);
    return names;
}

} // namespace

std::vector<const Node*> packagesAttachedBy(const Call& call)
{
    std::vector<const Node*> names = argumentsFor(call, Trait::Attaches);
    std::erase_if(names, [&](const Node* name) { return !name->is("string") && !isBareName(call, *name); });
    return names;
}

void addPackageMentions(const Call& call, Tracer& tracer, const Program& program, std::vector<PackageMention>& found)
{
    for (const Trait trait : {Trait::Attaches, Trait::Loads, Trait::Installs}) {
        for (const Node* argument : argumentsFor(call, trait)) {
            QStringList names;
            for (const QString& text : tracer.fold(argument).texts())
                names << packagesInText(text);
            if (isBareName(call, *argument) && (names.isEmpty() || call.name != u"groundhog.library"))
                names = QStringList{nameIn(*argument)};
            const Node* version =
                call.named("ref") ? call.named("ref") : call.bound("version", parametersOf(call.name));
            for (const QString& name : names)
                if (hasTrait(call.name, Trait::Github) ||
                    !(name.contains(u'/') || name.endsWith(".gz") || name.endsWith(".zip")))
                    found.push_back({name, stringValue(names.size() == 1 ? version : nullptr).value_or(QString()),
                                     program.scriptOf(*call.node).path(), call.node->line, trait == Trait::Attaches});
        }
    }
}

} // namespace reprise
