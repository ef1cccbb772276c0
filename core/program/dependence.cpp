#include "program/dependence.h"

#include "base/paths.h"
#include "program/dependence_graph.h"
#include "program/functions.h"

#include <QRegularExpression>

namespace reprise
{

/// The graph, tied to the files that the run read and wrote.
struct Dependence::Linked {
    Program program; ///< keeps the nodes alive
    RunOutline run;
    DependenceGraph graph;
    std::map<QString, std::vector<int>> writersOf;
    QMultiHash<int, QString> filesReadBy;
    QSet<const Node*> evaluated;

    /// All that `start` leads to, along the inputs that `follows` allows.
    QSet<int> reach(std::vector<int> start, const std::function<bool(int, Taking)>& follows) const;
    QSet<int> decidingValues(const std::vector<int>& start) const;
    QSet<int> allBehind(const std::vector<int>& start) const
    {
        return reach(start, [](int, Taking) { return true; });
    }
    Slice sliceOf(const QSet<int>& evaluations) const;
    std::vector<int> makersOf(const QString& output) const;

    void linkFiles();
    bool isDuring(int evaluation, const RunOutline::Place& place) const;
    int statementAt(const RunOutline::Place& place) const;
    bool givesItsPath(const EvaluatedFileUse& access) const;
    std::vector<int> chooseWriters(const QString& file,
                                   const std::vector<std::pair<const EvaluatedFileUse*, Fit>>& candidates) const;
};

QSet<int> Dependence::Linked::reach(std::vector<int> start, const std::function<bool(int, Taking)>& follows) const
{
    QSet<int> reached(start.begin(), start.end());
    while (!start.empty()) {
        const int id = start.back();
        start.pop_back();
        for (const auto& [from, taking] : graph.evaluations[id].inputs) {
            if (!reached.contains(from) && follows(id, taking)) {
                reached << from;
                start.push_back(from);
            }
        }
    }
    return reached;
}

/// A column counts when its table is wanted whole, or when any of the code that counts names it.
QSet<int> Dependence::Linked::decidingValues(const std::vector<int>& start) const
{
    static const QRegularExpression betweenNames(R"([^\w.]+)", QRegularExpression::UseUnicodePropertiesOption);
    std::vector<std::pair<int, bool>> open;
    open.reserve(start.size());
    for (const int id : start)
        open.emplace_back(id, true);
    QHash<int, bool> wantedWhole;
    QSet<QString> named;
    QMultiHash<QString, int> unnamed;
    while (!open.empty()) {
        auto [id, whole] = open.back();
        open.pop_back();
        const Evaluation& evaluation = graph.evaluations[id];
        if (!evaluation.member.isEmpty() && !std::exchange(whole, true) && !named.contains(evaluation.member)) {
            unnamed.insert(evaluation.member, id);
            continue;
        }
        if (const auto seen = wantedWhole.constFind(id); seen != wantedWhole.cend() && (*seen || !whole))
            continue;
        wantedWhole[id] = whole;
        for (const QString& word : evaluation.word.split(betweenNames) + QStringList(evaluation.word)) {
            named << word;
            for (const int member : unnamed.values(word))
                open.emplace_back(member, true);
            unnamed.remove(word);
        }
        for (const auto& [from, taking] : evaluation.inputs)
            if (taking != Taking::Shape)
                open.emplace_back(from, taking == Taking::Whole || taking == Taking::Setting ||
                                            (whole && taking == Taking::AsAsked));
    }
    return {wantedWhole.keyBegin(), wantedWhole.keyEnd()};
}

Slice Dependence::Linked::sliceOf(const QSet<int>& evaluations) const
{
    Slice slice;
    for (const int id : evaluations) {
        if (graph.evaluations[id].node)
            slice.nodes << graph.evaluations[id].node;
        for (const QString& file : filesReadBy.values(id))
            slice.filesRead << file;
    }
    return slice;
}

std::vector<int> Dependence::Linked::makersOf(const QString& output) const
{
    if (const auto entry = run.transcripts.find(output); entry != run.transcripts.end())
        return graph.consoles.contains(entry->second) ? std::vector{graph.consoles.at(entry->second)}
                                                      : std::vector<int>();
    const auto writers = writersOf.find(output);
    return writers == writersOf.end() ? std::vector<int>() : writers->second;
}

bool Dependence::Linked::isDuring(int evaluation, const RunOutline::Place& place) const
{
    for (int at = graph.evaluations[evaluation].statement; at >= 0; at = graph.statements[at].caller) {
        const TopStatement& statement = graph.statements[at];
        if (statement.script->path() != place.script || statement.node->line < place.line)
            continue;
        if (statement.node->line == place.line || place.line == 0)
            return true;
        if (!isRDocument(place.script))
            continue;
        const QString before = statement.script->text().section(u'\n', place.line - 1, statement.node->line - 1);
        if (!before.contains("```") && !before.contains("\n@"))
            return true;
    }
    return false;
}

/// The value of the statement that starts there, if it is the only one; else -1, as for a chunk.
int Dependence::Linked::statementAt(const RunOutline::Place& place) const
{
    if (isRDocument(place.script))
        return -1;
    const TopStatement* found = nullptr;
    for (const TopStatement& statement : graph.statements) {
        if (statement.node->line != place.line || statement.script->path() != place.script)
            continue;
        if (found && found->node != statement.node)
            return -1;
        found = &statement;
    }
    return found ? found->value : -1;
}

/// A helper that saves tables is evaluated once for each, and each of these has only its own path.
bool Dependence::Linked::givesItsPath(const EvaluatedFileUse& access) const
{
    if (access.path < 0)
        return true;
    const Slice path = sliceOf(reach({access.path}, [](int, Taking taking) { return taking != Taking::Control; }));
    return std::ranges::all_of(access.use->literals, [&](const Node* literal) { return path.nodes.contains(literal); });
}

std::vector<int>
Dependence::Linked::chooseWriters(const QString& file,
                                  const std::vector<std::pair<const EvaluatedFileUse*, Fit>>& candidates) const
{
    const RunOutline::Place& place = run.writers.at(file);
    // What the run saw counts most: an earlier statement's version of the file was overwritten.
    const auto rank = [&](const std::pair<const EvaluatedFileUse*, Fit>& candidate) {
        const auto& [access, fit] = candidate;
        return std::tuple(isDuring(access->call, place), givesItsPath(*access), fit);
    };
    std::vector<int> chosen;
    std::tuple best(false, true, Fit::Pattern);
    for (const auto& candidate : candidates)
        best = std::max(best, rank(candidate));
    for (const auto& candidate : candidates)
        if (rank(candidate) == best || (candidate.first->adds && rank(candidate) >= std::tuple(false, true, Fit::Name)))
            chosen.push_back(candidate.first->call);
    if (!chosen.empty())
        return chosen;
    // Each R process writes over the Rplots.pdf of the one before.
    for (const int plots : graph.defaultPlots | std::views::reverse)
        if (nameOfPath(file) == u"Rplots.pdf" && !graph.evaluations[plots].inputs.empty())
            return {plots};
    for (const auto& [source, document] : graph.documents)
        if (nameOfPath(file).startsWith(stemOfPath(source) + u'.'))
            chosen.push_back(document);
    if (const int statement = statementAt(place); chosen.empty() && statement >= 0)
        chosen.push_back(statement);
    return chosen;
}

void Dependence::Linked::linkFiles()
{
    QStringList files;
    for (const auto& [file, place] : run.writers)
        files << file;
    for (const auto& [file, places] : run.readers)
        if (!run.writers.contains(file))
            files << file;
    const FileIndex index(files);
    std::map<QString, std::vector<std::pair<const EvaluatedFileUse*, Fit>>> writes;
    std::map<QString, std::vector<const EvaluatedFileUse*>> reads;
    for (const EvaluatedFileUse& access : graph.accesses) {
        const FileUse::Kind kind = access.use->kind;
        for (const FileMatch& match : index.find(*access.use, access.workingFolder)) {
            if (kind == FileUse::Kind::Write || kind == FileUse::Kind::Mention)
                writes[match.file].emplace_back(&access, kind == FileUse::Kind::Write ? match.fit : Fit::Vague);
            if (kind == FileUse::Kind::Read || kind == FileUse::Kind::Mention)
                reads[match.file].push_back(&access);
        }
    }
    for (const auto& [file, place] : run.writers)
        writersOf[file] = chooseWriters(file, writes[file]);

    for (const auto& [file, places] : run.readers) {
        for (const RunOutline::Place& place : places) {
            std::vector<int> readers;
            for (const EvaluatedFileUse* access : reads[file])
                if (isDuring(access->call, place))
                    readers.push_back(access->call);
            if (const int statement = readers.empty() ? statementAt(place) : -1; statement >= 0)
                readers.push_back(statement);
            for (const int reader : readers) {
                filesReadBy.insert(reader, file);
                for (const int writer : makersOf(file))
                    if (writer < reader)
                        graph.evaluations[reader].inputs.push_back({writer});
            }
        }
    }
}

Dependence::Dependence(const Program& program, const RunOutline& run)
{
    auto linked = std::make_shared<Linked>(Linked{program, run, buildDependenceGraph(program, run.entries)});
    if (!linked->graph.defaultPlots.empty())
        linked->linkFiles();
    for (const Evaluation& evaluation : linked->graph.evaluations)
        linked->evaluated << evaluation.node;
    m_linked = std::move(linked);
}

Slice Dependence::valuesOf(const QStringList& outputs) const
{
    // One at a time, since a column that one output names is not thereby in another.
    QSet<int> evaluations;
    for (const QString& output : outputs)
        evaluations += m_linked->decidingValues(m_linked->makersOf(output));
    return m_linked->sliceOf(evaluations);
}

Slice Dependence::behind(const QStringList& outputs) const
{
    std::vector<int> makers;
    for (const QString& output : outputs)
        std::ranges::copy(m_linked->makersOf(output), std::back_inserter(makers));
    return m_linked->sliceOf(m_linked->allBehind(makers));
}

std::vector<std::pair<Slice, Slice>> Dependence::partsOf(const QString& output,
                                                         const std::vector<std::vector<const Node*>>& parts) const
{
    QMultiHash<const Node*, int> evaluations;
    for (const int id : m_linked->allBehind(m_linked->makersOf(output)))
        evaluations.insert(m_linked->graph.evaluations[id].node, id);
    std::vector<std::pair<Slice, Slice>> slices;
    for (const std::vector<const Node*>& part : parts) {
        std::vector<int> start;
        for (const Node* node : part)
            std::ranges::copy(evaluations.values(node), std::back_inserter(start));
        slices.emplace_back(m_linked->sliceOf(m_linked->decidingValues(start)),
                            m_linked->sliceOf(m_linked->allBehind(start)));
    }
    return slices;
}

int Dependence::placeInRun(const QString& output) const
{
    const QSet<int> evaluations = m_linked->allBehind(m_linked->makersOf(output));
    return evaluations.isEmpty() ? -1 : std::ranges::max(evaluations);
}

QSet<const Node*> Dependence::unseededDraws(const QString& output) const
{
    const std::vector<Evaluation>& evaluations = m_linked->graph.evaluations;
    const auto setsSeed = [&](const Evaluation::Input& input) {
        const Node* node = evaluations[input.from].node;
        return input.taking == Taking::Setting && node && readCall(*node).name == u"set.seed";
    };
    QSet<const Node*> seeded;
    QSet<const Node*> draws;
    for (const int id : m_linked->allBehind(m_linked->makersOf(output))) {
        const Node* node = evaluations[id].node;
        const Call call = node && node->is("call") ? readCall(*node) : Call();
        if (hasAnyTrait(call.name, {Trait::Draws, Trait::Resamples}) && !call.named("seed"))
            (std::ranges::any_of(evaluations[id].inputs, setsSeed) ? seeded : draws) << node;
    }
    return draws - seeded;
}

Slice Dependence::setUp() const
{
    return m_linked->sliceOf(
        m_linked->reach(m_linked->graph.setUp, [](int, Taking taking) { return taking != Taking::Control; }));
}

QSet<QString> Dependence::scriptsBehind(const QStringList& outputs) const
{
    const DependenceGraph& graph = m_linked->graph;
    QSet<QString> scripts;
    std::vector<int> makers;
    for (const QString& output : outputs) {
        std::ranges::copy(m_linked->makersOf(output), std::back_inserter(makers));
        if (const auto writer = m_linked->run.writers.find(output); writer != m_linked->run.writers.end())
            scripts << writer->second.script;
        if (const auto entry = m_linked->run.transcripts.find(output); entry != m_linked->run.transcripts.end())
            scripts << entry->second;
    }
    for (const int id : m_linked->reach(makers, [](int, Taking taking) { return taking != Taking::Setting; }))
        if (graph.evaluations[id].closure < 0)
            for (int at = graph.evaluations[id].statement; at >= 0; at = graph.statements[at].caller)
                scripts << graph.statements[at].script->path();
    for (const TopStatement& statement : graph.statements)
        if (scripts.contains(statement.script->path()))
            for (int at = statement.caller; at >= 0; at = graph.statements[at].caller)
                scripts << graph.statements[at].script->path();
    return scripts;
}

bool Dependence::onlyFormats(const QString& output, const QString& file) const
{
    const auto carriesContent = [this](int id, Taking taking) {
        return !m_linked->graph.evaluations[id].estimates && taking < Taking::Shape;
    };
    return m_linked->sliceOf(m_linked->reach(m_linked->makersOf(output), carriesContent)).filesRead.contains(file);
}

const Node* Dependence::expressionAround(const Node& node) const
{
    for (const Node* around = &node; around && around->parent; around = around->parent) {
        // A brace belongs to the loop, branch or function that it closes.
        if (m_linked->evaluated.contains(around) && !(around->is("braced_expression") && around != &node))
            return around;
        if (around->field == QLatin1String("body") && around->parent->is("function_definition") &&
            !m_linked->evaluated.contains(around))
            return nullptr;
    }
    return nullptr;
}

} // namespace reprise
