#include "program/dependence_graph.h"

#include "program/functions.h"
#include "program/reach.h"
#include "program/shown_values.h"

#include <deque>

// Walks through the code as R would run it, and notes where each value comes from.

namespace reprise
{
namespace
{

constexpr size_t deepestCall = 8;
/// Past this, calls are no longer entered, and what their bodies do counts as reaching nothing.
constexpr size_t mostEvaluations = 2'000'000;

// Names that no R variable has.
const QString seedKey = "<seed>";
const QString settingsKey = "<settings>";
const QString unseenKey = "<unseen>";

using Definitions = QList<int>;

struct Frame {
    Frame* parent = nullptr;
    QHash<QString, Definitions> variables;
    std::vector<int> returned;
};

struct Closure {
    const Node* definition = nullptr;
    Frame* frame = nullptr;
};

using ArgumentValues = std::vector<std::pair<const Node*, int>>;

int valueAmong(const ArgumentValues& values, const Node* node)
{
    const auto found = std::ranges::find(values, node, &ArgumentValues::value_type::first);
    return found == values.end() ? -1 : found->second;
}

bool isFormula(const Node* node)
{
    return node && operatorIn(*node) == u"~";
}

/// `d` and "x" for d$x, d[rows, "x"] and levels(d$x); no member for d[rows, ].
std::pair<const Node*, QString> variableAndMember(const Node& target)
{
    const Node* node = &target;
    QString member;
    while (node && !node->is("identifier") && !node->is("string")) {
        if (node->is("extract_operator")) {
            member = node->child("rhs") ? nameIn(*node->child("rhs")) : QString();
            node = node->child("lhs");
            continue;
        }
        const std::vector<Argument> arguments = readCall(*node).arguments;
        if (node->is("call")) {
            node = arguments.empty() ? nullptr : arguments.front().value;
        } else {
            member = arguments.empty() ? QString() : stringValue(arguments.back().value).value_or(QString());
            node = node->child("function");
        }
    }
    return {node, member};
}

class GraphBuilder
{
public:
    explicit GraphBuilder(const Program& program) : m_program(program), m_shown(m_graph) {}

    DependenceGraph build(const std::vector<EntryScript>& entries)
    {
        for (const EntryScript& entry : entries) {
            const Script* script = m_program.script(entry.path);
            if (!script)
                continue;
            if (!entry.sharesProcess || !m_global)
                m_frame = m_global = &m_frames.emplace_back();
            m_workingFolder = entry.workingFolder;
            m_usesByCall.clear();
            for (const FileUse& use : m_program.fileUses().at(entry.path))
                m_usesByCall[use.call].push_back(&use);
            m_shown.startStep(entry.path, entry.sharesProcess);
            runScript(*script, true);
        }
        return std::move(m_graph);
    }

private:
    Evaluation& at(int id) { return m_graph.evaluations[id]; }

    int add(const Node& node)
    {
        m_graph.evaluations.push_back({&node, m_statement});
        const int id = static_cast<int>(m_graph.evaluations.size()) - 1;
        link(id, m_control, Taking::Control);
        return id;
    }

    void link(int id, int from, Taking taking = Taking::AsAsked)
    {
        if (from < 0)
            return;
        at(id).inputs.push_back({from, taking});
        at(id).isGraphic |= taking == Taking::AsAsked && at(from).isGraphic;
    }

    /// The evaluation is that value itself, under another name.
    void alias(int id, int from)
    {
        link(id, from);
        if (from < 0 || !at(from).member.isEmpty())
            return;
        at(id).closure = at(from).closure;
        at(id).isText = at(from).isText;
        at(id).isConnection = at(from).isConnection;
    }

    Definitions lookUp(const QString& name) const
    {
        for (const Frame* frame = m_frame; frame; frame = frame->parent)
            if (const auto found = frame->variables.constFind(name); found != frame->variables.cend())
                return *found;
        return {};
    }

    void linkAll(int id, const QString& name, Taking taking)
    {
        for (const int definition : lookUp(name))
            link(id, definition, taking);
    }

    void define(const QString& name, Definitions definitions)
    {
        m_frame->variables[name] = std::move(definitions);
        m_namesDefined << name;
    }

    int closureNamed(const QString& name)
    {
        for (const Frame* frame = m_frame; frame; frame = frame->parent)
            if (const Definitions found = frame->variables.value(name); !found.empty() && at(found.last()).closure >= 0)
                return found.last();
        return -1;
    }

    /// Returns what a document shows, or -1.
    int runScript(const Script& script, bool printsValues)
    {
        if (std::ranges::count(m_running, &script) > 0)
            return -1;
        m_running.push_back(&script);
        const int caller = m_statement;
        const int document = isRDocument(script.path()) ? add(script.root()) : -1;
        if (document >= 0)
            m_shown.startDocument(script, document);
        for (const Node* node : script.statements()) {
            m_statement = static_cast<int>(m_graph.statements.size());
            m_graph.statements.push_back({&script, node, caller});
            const int value = runStatement(node, printsValues || document >= 0);
            m_graph.statements[m_statement].value = value;
        }
        if (document >= 0) {
            for (const QString& name : namesInInlineCode(script))
                link(document, useName(script.root(), name), Taking::Named);
            linkAll(document, settingsKey, Taking::Setting);
            m_shown.endDocument();
        }
        m_statement = caller;
        m_running.pop_back();
        return document;
    }

    int runStatement(const Node* node, bool printsValue)
    {
        const int value = evaluate(node, printsValue);
        if (value >= 0 && m_shown.noteStatement(value, printsValue, m_usesByCall))
            linkAll(value, settingsKey, Taking::Setting);
        return value;
    }

    int evaluate(const Node* expression, bool printsValue = false)
    {
        if (!expression || expression->is("comment") || isRuledOut(*expression))
            return -1;
        const Node& node = *expression;
        if (node.is("identifier") || node.is("dots"))
            return useName(node, nameIn(node));
        if (node.is("call"))
            return evaluateCall(readCall(node), -1);
        if (const auto assignment = readAssignment(node))
            return assign(node, *assignment->target, evaluate(assignment->value));
        if (node.is("if_statement"))
            return evaluateBranches(node, printsValue);
        if (node.is("for_statement") || node.is("while_statement") || node.is("repeat_statement"))
            return evaluateLoop(node);
        if (node.is("subset") || node.is("subset2"))
            return evaluateSubset(node);
        if (const QString symbol = operatorIn(node);
            symbol == u"|>" || (symbol.contains(u'>') && symbol.contains(u'%')))
            return evaluatePipe(node);

        const int id = add(node);
        if (node.is("function_definition")) {
            at(id).closure = static_cast<int>(m_closures.size());
            m_closures.push_back({&node, m_frame});
        } else if (const auto text = stringValue(&node)) {
            at(id).word = *text;
            at(id).isText = true;
        } else if (node.is("extract_operator")) {
            at(id).word = node.child("rhs") ? nameIn(*node.child("rhs")) : QString();
            link(id, evaluate(node.child("lhs")), Taking::Named);
        } else if (node.is("braced_expression")) {
            int last = -1;
            for (const Node& child : node.children)
                if (child.field == QLatin1String("body"))
                    last = runStatement(&child, printsValue && &child == &node.children.back() - 1);
            alias(id, last);
        } else if (!node.is("namespace_operator")) {
            for (const Node& child : node.children)
                if (child.field != QLatin1String("operator"))
                    link(id, evaluate(&child));
        }
        return id;
    }

    int useName(const Node& node, const QString& name)
    {
        const int id = add(node);
        at(id).word = name;
        const Definitions definitions = lookUp(name);
        for (const int definition : definitions)
            alias(id, definition);
        // attach() and load() bring any name, and assign(paste0("fit_", i), ...) those with that part.
        for (const int source : definitions.empty() ? lookUp(unseenKey) : Definitions())
            if (name.contains(m_namePartOf.value(source)))
                link(id, source, m_namePartOf.contains(source) ? Taking::AsAsked : Taking::Named);
        if (m_loopStart >= 0 && (definitions.empty() || std::ranges::min(definitions) < m_loopStart))
            m_usesFromBeforeLoop.emplace_back(id, m_frame);
        return id;
    }

    int assign(const Node& node, const Node& target, int value)
    {
        const int id = add(node);
        alias(id, value);
        const auto [variable, member] = variableAndMember(target);
        if (!variable)
            return id;
        const QString name = nameIn(*variable);
        Definitions definitions;
        if (variable != &target) {
            definitions = lookUp(name);
            at(id).member = member;
            at(id).closure = -1;
            for (const Node* argument : target.all("argument"))
                if (const Node* index = argument->child("value"); index && !argument->enclosing("argument"))
                    link(id, variable->begin == index->begin ? -1 : evaluate(index), Taking::Control);
            if (target.is("extract_operator") && target.child("lhs") == variable)
                definitions.removeIf([&](int earlier) { return at(earlier).member == at(id).member; });
        }
        definitions << id;
        if (operatorIn(node).size() == 3 && m_frame->parent)
            outerDefinitionsOf(name) << id;
        else
            define(name, definitions);
        return id;
    }

    /// Where <<- assigns.
    Definitions& outerDefinitionsOf(const QString& name)
    {
        Frame* frame = m_frame->parent;
        while (frame->parent && !frame->variables.contains(name))
            frame = frame->parent;
        return frame->variables[name];
    }

    int evaluateBranches(const Node& node, bool printsValue)
    {
        const int header = add(node);
        link(header, evaluate(node.child("condition")), Taking::Named);
        const int outer = std::exchange(m_control, header);
        const int id = add(node);
        const qsizetype firstName = m_namesDefined.size();
        auto other = m_frame->variables;
        for (const char* branch : {"consequence", "alternative"}) {
            std::swap(other, m_frame->variables);
            alias(id, runStatement(node.child(branch), printsValue));
        }
        for (const QString& name : m_namesDefined.mid(firstName))
            for (const int definition : other.value(name))
                if (!m_frame->variables[name].contains(definition))
                    m_frame->variables[name] << definition;
        m_control = outer;
        return id;
    }

    int evaluateLoop(const Node& node)
    {
        const int header = add(node);
        const int outerStart = std::exchange(m_loopStart, header);
        const size_t firstUse = m_usesFromBeforeLoop.size();
        link(header, evaluate(node.child("condition")), Taking::Named);
        if (const Node* variable = node.child("variable")) {
            const int sequence = evaluate(node.child("sequence"));
            link(header, sequence, Taking::Named);
            const int element = add(*variable);
            alias(element, sequence);
            define(nameIn(*variable), {element});
        }
        const int outer = std::exchange(m_control, header);
        runStatement(node.child("body"), false);
        m_control = outer;
        // What one round leaves, the next one finds.
        for (const auto& [use, frame] : m_usesFromBeforeLoop | std::views::drop(firstUse))
            for (const int definition : frame == m_frame ? lookUp(at(use).word) : Definitions())
                if (definition > use)
                    link(use, definition);
        m_loopStart = outerStart;
        if (m_loopStart < 0)
            m_usesFromBeforeLoop.clear();
        return header;
    }

    int evaluateSubset(const Node& node)
    {
        const int id = add(node);
        const Node* object = node.child("function");
        const int whole = evaluate(object);
        const std::vector<Argument> arguments = readCall(node).arguments;
        bool picksColumns = false;
        for (const Argument& argument : arguments) {
            const int index = evaluate(argument.value);
            link(id, index, Taking::Named);
            if (index < 0 || !argument.name.isEmpty())
                continue;
            picksColumns |= at(index).isText || (argument.node - 1)->is("comma");
            if (operatorIn(*argument.value) == u":=" && object && object->is("identifier")) {
                const Node* column = argument.value->child("lhs");
                at(index).member = column && column->is("identifier") ? nameIn(*column) : QString();
                define(nameIn(*object), lookUp(nameIn(*object)) << index);
            }
        }
        link(id, whole, picksColumns ? Taking::Named : Taking::AsAsked);
        at(id).isText = whole >= 0 && at(whole).isText;
        return id;
    }

    int evaluatePipe(const Node& node)
    {
        const Node* left = node.child("lhs");
        const Node* right = node.child("rhs");
        const int piped = evaluate(left);
        if (piped < 0 || !right)
            return add(node);
        const Definitions outerDot = std::exchange(m_frame->variables["."], {piped});
        Call call = right->is("call") ? readCall(*right) : Call{right, {}, nameIn(*right), {}, left};
        const int value = right->is("call") || right->is("identifier") ? evaluateCall(call, piped) : evaluate(right);
        m_frame->variables["."] = outerDot;
        if (operatorIn(node) == u"%<>%")
            return assign(node, *left, value);
        const int id = add(node);
        alias(id, value);
        if (!call.piped)
            link(id, piped);
        // A call that writes the value is what an output depends on, and the pipe belongs to it.
        link(value, add(node), Taking::Control);
        return id;
    }

    int evaluateCall(const Call& call, int piped)
    {
        const int id = add(*call.node);
        const int own = call.package.isEmpty() ? closureNamed(call.name) : -1;
        if (call.name.isEmpty())
            link(id, evaluate(call.node->child("function")));
        const bool captures = own < 0 && call.name == u"capture.output";
        if (captures)
            m_shown.divertText(id);
        ArgumentValues values;
        if (call.piped)
            values.emplace_back(call.piped, piped);
        for (const Argument& argument : call.arguments) {
            // purrr's ~ f(.x) is a function of what stands before it.
            if (hasTrait(call.name, Trait::Applies) && isFormula(argument.value) && !values.empty())
                define(".x", {values.front().second});
            if (argument.value)
                values.emplace_back(argument.value, evaluate(argument.value));
        }
        if (captures)
            m_shown.endDiversion();
        noteFiles(call, id, values);
        if (own >= 0)
            alias(id, enter(own, call, values, true));
        else
            takeArguments(call, id, values);
        return id;
    }

    /// With `bindsByName` false, a package calls the function, and each parameter may get any of the values.
    int enter(int function, const Call& call, const ArgumentValues& values, bool bindsByName)
    {
        const Closure closure = m_closures[at(function).closure];
        const int entry = add(*call.node);
        link(entry, function);
        if (m_callStack.size() >= deepestCall || std::ranges::count(m_callStack, closure.definition) > 0 ||
            m_graph.evaluations.size() > mostEvaluations) {
            for (const auto& [node, value] : values)
                link(entry, value);
            return entry;
        }
        Frame* const outerFrame = std::exchange(m_frame, &m_frames.emplace_back(Frame{closure.frame}));
        const int outerControl = std::exchange(m_control, entry);
        const qsizetype firstName = m_namesDefined.size();
        m_callStack.push_back(closure.definition);
        bindParameters(*closure.definition, call, values, bindsByName);
        const int result = add(*call.node);
        alias(result, runStatement(closure.definition->child("body"), false));
        for (const int returned : m_frame->returned)
            link(result, returned);
        m_callStack.pop_back();
        m_namesDefined.resize(firstName);
        m_control = outerControl;
        m_frame = outerFrame;
        return result;
    }

    void bindParameters(const Node& definition, const Call& call, const ArgumentValues& values, bool bindsByName)
    {
        std::vector<const Node*> parameters;
        QStringList names;
        if (const Node* list = definition.child("parameters")) {
            for (const Node& parameter : list->children) {
                if (const Node* name = parameter.child("name")) {
                    parameters.push_back(&parameter);
                    names << nameIn(*name);
                }
            }
        }
        Definitions unbound;
        for (const auto& [node, value] : values)
            if (value >= 0 && (bindsByName || at(value).closure < 0))
                unbound << value;
        for (qsizetype i = 0; i < names.size(); ++i) {
            const int given = bindsByName && names[i] != u"..." ? valueAmong(values, call.bound(names[i], names)) : -1;
            Definitions& bound = m_frame->variables[names[i]];
            bound = given >= 0 ? Definitions{given} : bindsByName ? Definitions() : unbound;
            unbound.removeAll(given);
            if (const Node* fallback = parameters[i]->child("default"); fallback && given < 0) {
                const int value = evaluate(fallback);
                m_frame->variables[names[i]] << value;
            }
        }
        if (names.contains("..."))
            m_frame->variables["..."] = unbound;
    }

    static Taking takingOf(const Call& call, const Node* argument)
    {
        if (hasTrait(call.name, Trait::GivesShape))
            return Taking::Shape;
        bool hasFormula = false;
        for (const Argument& each : call.arguments) {
            if (!isFormula(each.value) || (!each.value->child("lhs") && hasTrait(call.name, Trait::Applies)))
                continue;
            if (std::ranges::count(each.value->all("identifier"), QStringView(u"."), &Node::text) > 0)
                return Taking::Whole;
            hasFormula = true;
        }
        return hasFormula || call.named("data") == argument || hasTrait(call.name, Trait::PicksColumns)
                   ? Taking::Named
                   : Taking::AsAsked;
    }

    void takeArguments(const Call& call, int id, const ArgumentValues& values)
    {
        const QString& name = call.name;
        bool setsUp = isSetUpFunction(name);
        for (const auto& [node, value] : values) {
            const int function = name == u"do.call" && node->is("string") ? closureNamed(nameIn(*node)) : value;
            if (function >= 0 && at(function).closure >= 0 && !hasTrait(name, Trait::GivesShape))
                link(id, enter(function, call, values, false));
            setsUp |= node->is("identifier") && isSetUpFunction(nameIn(*node));
            at(id).estimates |= node->is("identifier") && hasTrait(nameIn(*node), Trait::Estimates);
            const int member = asMember(call, *node, value);
            link(id, member, member == value ? takingOf(call, node) : Taking::AsAsked);
        }
        at(id).estimates |= hasTrait(name, Trait::Estimates);
        at(id).isGraphic |= isPlotFunction(name);
        at(id).isConnection = hasTrait(name, Trait::Connects);
        at(id).isText =
            hasTrait(name, Trait::Joins) || (name == u"c" && !values.empty() && at(values[0].second).isText);
        if (setsUp)
            m_graph.setUp.push_back(id);
        m_shown.noteCall(call, id);
        changeSession(call, id, values);
    }

    /// In mutate(d, x = ...), list(x = ...) and save(x, ...), the value matters only to code that wants x.
    int asMember(const Call& call, const Node& argument, int value)
    {
        const Node* label = argument.parent->is("argument") ? argument.parent->child("name") : nullptr;
        const bool isSaved = call.name == u"save" && !label && argument.is("identifier");
        if (!isSaved && !(label && hasTrait(call.name, Trait::DefinesMembers)))
            return value;
        const int id = add(*argument.parent);
        link(id, value);
        at(id).member = nameIn(label ? *label : argument);
        return id;
    }

    void changeSession(const Call& call, int id, const ArgumentValues& values)
    {
        const QString& name = call.name;
        const Node* first = values.empty() ? nullptr : values.front().first;
        if (hasAnyTrait(name, {Trait::Draws, Trait::Resamples}))
            linkAll(id, seedKey, Taking::Setting);
        if (hasTrait(name, Trait::Writes))
            linkAll(id, settingsKey, Taking::Setting);
        if (hasTrait(name, Trait::Seeds)) {
            Definitions& seeds = m_global->variables[seedKey];
            seeds.removeIf([&](int earlier) { return readCall(*at(earlier).node).name == name; });
            seeds << id;
        } else if (hasTrait(name, Trait::Configures)) {
            m_global->variables[settingsKey] << id;
        } else if (hasTrait(name, Trait::Mutates) && first && first->is("identifier")) {
            const QString variable = nameIn(*first);
            define(variable, lookUp(variable) << id);
            // A workbook is a reference, so a function changes its caller's.
            if (m_frame->parent)
                outerDefinitionsOf(variable) << id;
        } else if (name == u"return") {
            m_frame->returned.push_back(id);
        } else if (name == u"save.image") {
            saveWorkspace(id);
        } else if (name == u"get" && first && first->is("string")) {
            link(id, useName(*first, nameIn(*first)));
        } else if (name == u"assign" && first && first->is("string")) {
            define(nameIn(*first), {id});
        } else if (name == u"assign" && first && !first->all("string").empty()) {
            m_namePartOf[id] = nameIn(*first->all("string").front());
            m_global->variables[unseenKey] << id;
        } else if (name == u"attach" || (hasTrait(name, Trait::DefinesUnseen) && hasTrait(name, Trait::Reads))) {
            m_global->variables[unseenKey] << id;
        }
    }

    void saveWorkspace(int id)
    {
        for (const auto& [name, definitions] : m_global->variables.asKeyValueRange()) {
            const int member = add(*at(id).node);
            at(member).member = name;
            for (const int definition : definitions)
                link(member, definition);
            link(id, member);
        }
    }

    void noteFiles(const Call& call, int id, const ArgumentValues& values)
    {
        for (const FileUse* use : m_usesByCall.value(call.node)) {
            const int path = valueAmong(values, use->argument);
            if (use->kind == FileUse::Kind::Source) {
                runSourced(call, id, path, *use);
                continue;
            }
            const Node* append = call.named("append");
            const bool adds = (append && !append->text.startsWith(u'F')) || (path >= 0 && at(path).isConnection);
            m_graph.accesses.push_back({use, m_workingFolder, id, path, adds});
        }
    }

    void runSourced(const Call& call, int id, int path, const FileUse& use)
    {
        if (m_graph.evaluations.size() > mostEvaluations)
            return;
        const int entry = add(*call.node);
        link(entry, path);
        const int outerControl = std::exchange(m_control, entry);
        Frame* const outerFrame = m_frame;
        Frame* const outerGlobal = m_global;
        const bool inOtherProcess = hasTrait(call.name, Trait::Shell) || call.name == u"rscript";
        if (inOtherProcess)
            m_global = &m_frames.emplace_back();
        if (inOtherProcess || (call.name == u"source" && !call.named("local")))
            m_frame = m_global;
        const bool prints = inOtherProcess || call.named("echo") || call.named("print.eval");
        for (const Script* script : m_program.scriptsMeant(use, m_workingFolder))
            link(id, runScript(*script, prints));
        m_global = outerGlobal;
        m_frame = outerFrame;
        m_control = outerControl;
    }

    static bool isSetUpFunction(const QString& name)
    {
        return hasAnyTrait(name,
                           {Trait::Attaches, Trait::Loads, Trait::Installs, Trait::SetsFolder, Trait::CreatesFolder});
    }

    const Program& m_program;
    DependenceGraph m_graph;
    ShownValues m_shown;
    UsesByCall m_usesByCall;
    QString m_workingFolder;

    std::deque<Frame> m_frames;
    Frame* m_global = nullptr;
    Frame* m_frame = nullptr;
    std::vector<Closure> m_closures;
    std::vector<const Node*> m_callStack;
    std::vector<const Script*> m_running;
    QStringList m_namesDefined;
    QHash<int, QString> m_namePartOf;
    int m_statement = -1;
    int m_control = -1;
    int m_loopStart = -1;
    std::vector<std::pair<int, const Frame*>> m_usesFromBeforeLoop;
};

} // namespace

DependenceGraph buildDependenceGraph(const Program& program, const std::vector<EntryScript>& entries)
{
    return GraphBuilder(program).build(entries);
}

} // namespace reprise
