#include "job/causes/blame.h"

#include "program/functions.h"

namespace reprise
{
namespace
{

// A change need not show in all that rests on it, and reading the code misses some ways in which it travels. So no
// single observation rules an expression out.
constexpr double behindMatch = 0.25;
constexpr int countedMatches = 3;
constexpr double givesOnlyShape = 0.3;
constexpr double notBehindChange = 0.02;

bool isPresenting(const QString& function)
{
    return hasAnyTrait(function, {Trait::Prints, Trait::Writes, Trait::Plots, Trait::Housekeeping}) ||
           function == u"round" || function == u"signif" || function.startsWith("format");
}

/// How much the analyst decides by writing this: a number, a comparison or a model is a choice; a name hardly is.
double choiceIn(const Node& node)
{
    constexpr double slight = 0.15;
    if (node.is("float") || node.is("integer") || node.is("true") || node.is("false")) {
        const bool isIndex = node.parent->is("argument") && !node.parent->parent->parent->is("call");
        return isIndex || isPresenting(callAround(node).value_or(Call()).name) ? slight : 1;
    }
    if (node.is("string"))
        return hasTrait(callAround(node).value_or(Call()).name, Trait::Estimates) ? 1 : 0;
    if (node.is("call")) {
        const QString name = readCall(node).name;
        return hasAnyTrait(name, {Trait::Estimates, Trait::Filters, Trait::Draws, Trait::Resamples}) ? 1
               : isPresenting(name)                                                                  ? 0.01
                                                                                                     : slight;
    }
    static const QStringList deciding{"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "&", "|", "%in%"};
    return node.is("binary_operator") && deciding.contains(operatorIn(node)) ? 1 : 0;
}

double fitTo(const Footprint& changed, const Node* node)
{
    return changed.values.contains(node) ? 1 : changed.all.contains(node) ? givesOnlyShape : 0;
}

const Node* innermostStatement(const Node* node)
{
    while (node->parent && node->parent->parent && !node->parent->is("braced_expression"))
        node = node->parent;
    return node;
}

int lastLineOfHeading(const Node& statement)
{
    const std::vector<const Node*> blocks = statement.all("braced_expression");
    return blocks.empty() || statement.is("call") ? statement.lastLine : blocks.front()->line;
}

} // namespace

Blame::Blame(const Traces& first, const std::vector<QSet<const Node*>>& matches)
{
    for (const Node* node : first.whole.all) {
        const auto count = std::ranges::count_if(matches, [&](const auto& match) { return match.contains(node); });
        m_weights[node] = {choiceIn(*node), std::pow(behindMatch, std::min<qint64>(count, countedMatches)), count > 0};
    }
    add(first);
}

void Blame::add(const Traces& changed)
{
    for (auto [node, weight] : m_weights.asKeyValueRange()) {
        double inParts = 0;
        for (const Footprint& part : changed.changed)
            inParts += fitTo(part, node) / static_cast<double>(changed.changed.size());
        weight.fit *= std::max(fitTo(changed.whole, node), notBehindChange);
        if (!changed.changed.empty())
            weight.fit *= std::max(std::pow(inParts, 3), notBehindChange);
    }
}

double Blame::total() const
{
    double sum = std::numeric_limits<double>::min();
    for (const Weight& weight : m_weights)
        sum += weight.choice * weight.fit;
    return sum;
}

double Blame::shareBehind(const Traces& other) const
{
    double sum = 0;
    for (const auto [node, weight] : m_weights.asKeyValueRange())
        sum += fitTo(other.whole, node) * weight.choice * weight.fit;
    return sum / total();
}

double Blame::fitOf(const Node* node) const
{
    return m_weights.contains(node) ? m_weights[node].fit : 0;
}

std::vector<BlamedStatement> Blame::statements() const
{
    QHash<const Node*, BlamedStatement> blamed;
    const double all = total();
    for (const auto [node, weight] : m_weights.asKeyValueRange()) {
        if (weight.choice == 0)
            continue;
        const Node* statement = innermostStatement(node);
        if (!blamed.contains(statement))
            blamed[statement] = {statement, lastLineOfHeading(*statement), 0, true};
        blamed[statement].share += weight.choice * weight.fit / all;
        blamed[statement].reachesMatch &= weight.reachesMatch;
    }
    std::vector<BlamedStatement> ranked(blamed.begin(), blamed.end());
    // Sums in the order of a hash differ in their last bits.
    std::ranges::sort(ranked, {}, [](const BlamedStatement& each) {
        return std::tuple(-qRound64(each.share * 1e9), each.statement->line, each.statement->text.toString());
    });
    return ranked;
}

} // namespace reprise
