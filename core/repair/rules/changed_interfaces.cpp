#include "repair/rules/changed_interfaces.h"

#include "repair/rules/names.h"
#include "repair/rules/tables.h"

#include <QRegularExpression>
#include <QVersionNumber>

// Code for an earlier version of a package. resources/rules/interfaces.tsv has the changes, and explains their kinds.

namespace reprise::rules
{
namespace
{

struct InterfaceChange {
    QString package;
    QString version;
    QString kind;
    QStringList functions;
    QString old;
    QString now;
    QString error;

    bool isSilent() const { return error == u"(differs)"; }
    /// It means the same wherever it is made, so all of its version's are made together.
    bool isPlain() const { return (error.isEmpty() && kind != u"column") || kind == u"unchain"; }
};

const std::vector<InterfaceChange>& interfaceChanges()
{
    static const auto changes = [] {
        std::vector<InterfaceChange> all;
        for (const QStringList& row : rowsOfTable("interfaces.tsv", 7))
            all.push_back({row[0], row[1], row[2], row[3].split(u' '), row[4], row[5], row[6]});
        return all;
    }();
    return changes;
}

/// Whether the project has the package, in a version with the change.
bool hasChanged(const Situation& situation, const InterfaceChange& change)
{
    const auto environment = situation.workbench.environment();
    if (!environment || !environment->record.packages.contains(change.package))
        return false;
    return QVersionNumber::fromString(QString(environment->record.packages.at(change.package)).replace(u'-', u'.')) >=
           QVersionNumber::fromString(change.version);
}

const Argument* argumentNamed(const Call& call, const QString& name)
{
    const auto found = std::ranges::find(call.arguments, name, &Argument::name);
    return found == call.arguments.end() || !found->value ? nullptr : &*found;
}

/// The whole sum that a layer of a plot is part of.
const Node& plotAround(const Node& layer)
{
    return operatorIn(*layer.parent) == u"+" ? plotAround(*layer.parent) : layer;
}

bool mapsAesthetic(const Call& layer, const QString& name)
{
    return std::ranges::any_of(callsIn(plotAround(*layer.node)), [&](const Call& call) {
        const auto owner = callAround(*call.node);
        return call.name.startsWith("aes") && owner && (owner->node == layer.node || owner->name == u"ggplot") &&
               call.bound(name, {"x", "y"});
    });
}

qsizetype countAfterData(const Call& call)
{
    return std::ssize(call.arguments) - (call.piped ? 0 : 1);
}

bool appliesTo(const Situation& situation, const InterfaceChange& change, const Call& call)
{
    if (change.now.startsWith(call.name + " <- "))
        return call.package.isEmpty() && !situation.scriptOf(*call.node).code().contains(change.now);
    if (std::ranges::none_of(change.functions,
                             [&](const QString& name) {
                                 return name == call.name || (name.contains(u'*') && fitsPattern(name, call.name));
                             }) ||
        (call.package.isEmpty() ? !situation.flow.assignmentsTo(call.name).empty() : call.package != change.package))
        return false;
    if (change.kind == u"argument" || change.kind == u"layer")
        return argumentNamed(call, change.old) != nullptr;
    if (change.kind == u"add")
        return !call.named(change.now.section(u' ', 0, 0)) && (change.old.isEmpty() || mapsAesthetic(call, change.old));
    if (change.kind == u"unchain") {
        const Node& plot = plotAround(*call.node);
        return &plot != call.node && plot.child("rhs") == call.node &&
               (isStatement(plot) || (readAssignment(*plot.parent) && isStatement(*plot.parent)));
    }
    if (change.kind == u"before")
        return !situation.scriptOf(*call.node).code().contains(change.now);
    return change.kind != u"call" ||
           (countAfterData(call) >= 0 && (change.old.isEmpty() || change.old.toInt() == countAfterData(call)));
}

/// The edits of one fix. Inner calls come first, so that an outer one can take their new text with it.
class PortingEdits
{
public:
    explicit PortingEdits(const Situation& situation) : m_situation(situation) {}

    void port(const InterfaceChange& change, const Call& call)
    {
        const Node& callee = *call.node->child("function");
        const QString prefix = call.package.isEmpty() || change.now.contains("::") ? QString() : call.package + "::";
        const Argument* argument = argumentNamed(call, change.old);
        if (change.kind == u"function" || change.kind == u"here") {
            edits.push_back(m_situation.replace(callee, prefix + change.now));
        } else if (change.kind == u"argument" && !change.now.isEmpty()) {
            edits.push_back(m_situation.replace(*argument->node->child("name"), change.now));
        } else if (change.kind == u"argument" || change.kind == u"layer") {
            const QString value = take(*argument->value);
            remove(call, *argument);
            if (change.kind == u"layer")
                edits.push_back(
                    m_situation.insert(*call.node, call.node->end, " + " + change.now + u'(' + value + u')'));
        } else if (change.kind == u"add") {
            edits.push_back(m_situation.addArgument(call, change.now));
        } else if (change.kind == u"unchain") {
            const Node& left = *call.node->parent->child("lhs");
            const Node& plus = *call.node->parent->child("operator");
            edits.push_back({m_situation.scriptOf(plus).path(),
                             {left.lastLine == plus.line ? left.end : plus.begin, plus.end,
                              plus.line == call.node->line ? ";" : ""}});
        } else if (change.kind == u"before") {
            // Calls come last to first, so the line ends up above the first of them.
            const ScriptEdit above = m_situation.insertAbove(*call.node, change.now);
            std::erase_if(edits, [&](const ScriptEdit& later) { return later.script == above.script; });
            edits.push_back(above);
        } else {
            const QString text =
                change.kind == u"formulas" ? asFormulas(change, call) : prefix + filledIn(change, call);
            edits.push_back(m_situation.replace(*call.node, text));
        }
    }

    std::vector<ScriptEdit> edits;

private:
    /// The node's text with the edits inside it, which are thereby used up.
    QString take(const Node& node)
    {
        const auto inner = std::ranges::stable_partition(edits, [&](const ScriptEdit& one) {
            return one.script != m_situation.scriptOf(node).path() || one.edit.begin < node.begin ||
                   one.edit.end > node.end;
        });
        std::ranges::sort(inner, std::greater(), [](const ScriptEdit& one) { return one.edit.begin; });
        QString text = node.text.toString();
        for (const ScriptEdit& one : inner)
            text.replace(one.edit.begin - node.begin, one.edit.end - one.edit.begin, one.edit.replacement);
        edits.erase(inner.begin(), inner.end());
        return text.remove(u'\r');
    }

    void remove(const Call& call, const Argument& argument)
    {
        const bool isLast = &argument == &call.arguments.back();
        const bool isOnly = call.arguments.size() == 1;
        edits.push_back({m_situation.scriptOf(*call.node).path(),
                         {isLast && !isOnly ? (&argument - 1)->node->end : argument.node->begin,
                          isLast ? argument.node->end : (&argument + 1)->node->begin,
                          {}}});
    }

    QString filledIn(const InterfaceChange& change, const Call& call)
    {
        QStringList arguments;
        for (const Argument& argument : call.arguments)
            arguments << take(argument.name == u".dots" && argument.value ? *argument.value : *argument.node);
        const QString data = call.piped ? QString() : arguments.takeFirst() + ", ";
        const QHash<QString, QString> values{{"data", data},
                                             {"first", arguments.value(0)},
                                             {"rest", arguments.mid(1).join(", ")},
                                             {"all", arguments.join(", ")}};
        QStringList pieces = change.now.split(u'$');
        for (qsizetype at = 1; at < pieces.size(); at += 2)
            pieces[at] = values[pieces[at]];
        return pieces.join(QString());
    }

    /// funs(mean, sd(.)) named its results after the functions when there were several.
    QString asFormulas(const InterfaceChange& change, const Call& call)
    {
        QStringList parts;
        for (const Argument& argument : call.arguments) {
            if (!argument.value)
                continue;
            const Node& value = *argument.value;
            const QString own = value.is("call")         ? readCall(value).name
                                : value.is("identifier") ? nameIn(value)
                                                         : QString();
            const QString name = argument.name.isEmpty() && call.arguments.size() > 1 ? own : argument.name;
            parts << (name.isEmpty() ? "" : stringLiteral(name) + " = ") +
                         (value.is("identifier") || value.is("namespace_operator") ? "" : "~ ") + take(value);
        }
        return change.now + u'(' + parts.join(", ") + u')';
    }

    const Situation& m_situation;
};

bool isBlamedOn(const Situation& situation, const InterfaceChange& change, const Call& call)
{
    if (!situation.failure)
        return change.isSilent() && situation.valuesDiffer() && situation.concerns(*call.node);
    const QString said = situation.failure->message + u'\n' + situation.failure->call;
    if (change.error.isEmpty())
        return situation.concerns(*call.node) && said.contains(change.kind == u"argument" ? change.old : call.name);
    // A plot fails where it is drawn, and an option has to be set before its first use.
    return !change.isSilent() && said.contains(QRegularExpression(change.error)) &&
           (change.kind == u"here" ? situation.concerns(*call.node)
                                   : situation.stepRuns(situation.scriptOf(*call.node)));
}

QString wordsFor(const InterfaceChange& change, const Call& call)
{
    const QString function = shown(call.name + "()");
    if (change.kind == u"argument")
        return change.now.isEmpty() ? QString("%1 no longer takes %2").arg(function, shown(change.old))
                                    : QString("%1 of %2 is now %3").arg(shown(change.old), function, shown(change.now));
    if (change.kind == u"add" || change.kind == u"before")
        return QString("%1 now needs %2 to work as it did").arg(function, shown(change.now));
    if (change.kind == u"unchain")
        return function + " is now a statement of its own, since it can no longer be added to a plot";
    return QString("%1 is now %2")
        .arg(change.kind == u"layer" ? shown(change.old) : function, shown(change.now.section(u'(', 0, 0) + "()"));
}

Finding portFrom(const Situation& situation, const InterfaceChange& blamed, const Call& first)
{
    std::vector<Call> calls = situation.flow.calls();
    std::ranges::sort(calls, std::greater(), [](const Call& call) {
        return std::tuple(&rootOf(*call.node), call.node->begin, -call.node->end);
    });
    PortingEdits porting(situation);
    QStringList words;
    const Node* previous = nullptr;
    for (const Call& call : calls) {
        if (std::exchange(previous, call.node) == call.node)
            continue;
        for (const InterfaceChange& change : interfaceChanges()) {
            const bool comesAlong = blamed.isPlain() ? change.isPlain() && change.package == blamed.package &&
                                                           change.version == blamed.version
                                                     : &change == &blamed && isBlamedOn(situation, change, call);
            if (!comesAlong || !appliesTo(situation, change, call))
                continue;
            porting.port(change, call);
            words.prepend(wordsFor(change, call));
            if (change.kind == u"call")
                break;
        }
    }
    words.removeDuplicates();
    const QString problem = QString("Since %1 %2, %3.").arg(blamed.package, blamed.version, wordsFor(blamed, first));
    Finding finding{
        situation.positionOf(*first.node),
        problem,
        Category::B,
        {{QString("The code now fits %1 %2 and later: %3.").arg(blamed.package, blamed.version, words.join("; ")),
          {},
          porting.edits}}};
    if (situation.failure)
        finding.ifDropped = "That alone did not help here: check that the packages can be installed, or try older ones "
                            "on the Plan page (on the command line: reprise versions).";
    return finding;
}

/// Every place where the code names a column that a package's results now have under another name.
std::optional<Finding> renamedColumn(const Situation& situation, const InterfaceChange& change)
{
    std::vector<const Node*> mentions;
    for (const Script* script : situation.flow.scripts())
        for (const char* type : {"identifier", "string"})
            std::ranges::copy_if(script->root().all(type), std::back_inserter(mentions),
                                 [&](const Node* node) { return nameIn(*node) == change.old; });
    // Such a column is often NULL where it is read, and the run fails later or prints a gap.
    const auto isBlamed = [&](const Node* mention) {
        return situation.failure ? situation.stepRuns(situation.scriptOf(*mention)) &&
                                       (situation.concerns(*mention) || situation.failureSays(change.old))
                                 : situation.valuesDiffer() && situation.concerns(*mention);
    };
    const auto blamed = std::ranges::find_if(mentions, isBlamed);
    if (blamed == mentions.end())
        return std::nullopt;
    const QString words = QString("the column %1 of %2 is now %3")
                              .arg(shown(change.old), shown(change.functions.first() + "()"), shown(change.now));
    Fix fix{QString("The code now fits %1 %2 and later: %3.").arg(change.package, change.version, words)};
    for (const Node* mention : mentions)
        fix.edits.push_back(situation.rename(*mention, change.now));
    return Finding{situation.positionOf(**blamed),
                   QString("Since %1 %2, %3.").arg(change.package, change.version, words),
                   Category::B,
                   {fix}};
}

} // namespace

bool wasRenamed(const Situation& situation, const QString& function)
{
    return std::ranges::any_of(interfaceChanges(), [&](const InterfaceChange& change) {
        return (change.kind == u"function" || change.kind == u"call") && change.functions.contains(function) &&
               hasChanged(situation, change);
    });
}

Findings findChangedInterfaces(const Situation& situation)
{
    Findings findings;
    for (const InterfaceChange& change : interfaceChanges()) {
        if (change.kind == u"column") {
            if (const auto finding = renamedColumn(situation, change); finding && hasChanged(situation, change))
                findings.push_back(*finding);
            continue;
        }
        const auto& calls = situation.flow.calls();
        const auto blamed = std::ranges::find_if(calls, [&](const Call& call) {
            return appliesTo(situation, change, call) && isBlamedOn(situation, change, call);
        });
        if (blamed != calls.end() && hasChanged(situation, change))
            findings.push_back(portFrom(situation, change, *blamed));
    }
    return findings;
}

} // namespace reprise::rules
