#include "program/shown_values.h"

#include "program/functions.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// The call that ends a pipeline, or else the node itself.
const Node& lastOfPipeline(const Node& node)
{
    const Node* right = node.is("binary_operator") ? node.child("rhs") : nullptr;
    return right && right->is("call") && readCall(*right).piped ? *right : node;
}

bool isInHiddenChunk(const Script& document, const Node& statement, bool isText)
{
    static const QRegularExpression excluded(R"(include\s*[=:]\s*(F|false))");
    static const QRegularExpression noText(R"(results\s*[=:]\s*(["']?hide|F|false)|output:\s*false)");
    static const QRegularExpression noPlot(R"(fig[.-](show|keep)\s*[=:]\s*["']?(hide|none))");
    static const QRegularExpression header(R"(^\s*(```+\s*\{|<<).*(\n#\|.*)*)", QRegularExpression::MultilineOption);
    static const QRegularExpression defaults(R"(opts_chunk\$set\([^)]*)");
    QRegularExpressionMatch own;
    std::ignore = document.text().lastIndexOf(header, statement.begin, &own);
    const QString options = own.captured() + defaults.match(document.code()).captured();
    return options.contains(excluded) || options.contains(isText ? noText : noPlot);
}

} // namespace

bool isPlotFunction(const QString& name)
{
    return hasTrait(name, Trait::Plots) ||
           (name.contains("plot", Qt::CaseInsensitive) && !hasTrait(name, Trait::Writes));
}

QStringList inlineCodeOf(const QString& text)
{
    static const QRegularExpression piece(R"(`\{?r\}? ([^`]+)`|\\Sexpr\{([^}]+)\})");
    QStringList pieces;
    for (const auto& match : piece.globalMatch(text))
        pieces << match.captured(match.lastCapturedIndex());
    return pieces;
}

QStringList namesInInlineCode(const Script& document)
{
    const Script code("inline.R", inlineCodeOf(document.text()).join(u'\n').toUtf8());
    QStringList names;
    for (const char* type : {"identifier", "string"})
        for (const Node* name : code.root().all(type))
            names << nameIn(*name);
    names.removeDuplicates();
    return names;
}

int ShownValues::addTarget()
{
    m_graph.evaluations.emplace_back();
    return static_cast<int>(m_graph.evaluations.size()) - 1;
}

void ShownValues::startStep(const QString& entry, bool sharesProcess)
{
    if (!sharesProcess || m_textTargets.empty()) {
        m_textTargets = {addTarget()};
        m_plotTargets = {m_graph.defaultPlots.emplace_back(addTarget())};
        m_lastPlot = -1;
    }
    m_graph.consoles[entry] = m_textTargets.front();
}

void ShownValues::startDocument(const Script& script, int document)
{
    m_graph.documents[script.path()] = document;
    m_documents.push_back({&script, document});
    m_textTargets.push_back(document);
    m_plotTargets.push_back(document);
}

void ShownValues::endDocument()
{
    std::erase(m_textTargets, m_documents.back().id);
    std::erase(m_plotTargets, m_documents.back().id);
    m_documents.pop_back();
}

void ShownValues::endDiversion()
{
    if (m_textTargets.size() > 1 && (m_documents.empty() || m_textTargets.back() != m_documents.back().id))
        m_textTargets.pop_back();
}

void ShownValues::noteCall(const Call& call, int id)
{
    const Node* type = call.named("type");
    if (hasTrait(call.name, Trait::Diverts) && !(type && type->text.contains(u"message"))) {
        const std::vector<const Node*> files = argumentsFor(call, Trait::Writes);
        if (files.empty() || files.front()->is("null"))
            endDiversion();
        else
            divertText(id);
    } else if (hasTrait(call.name, Trait::OpensDevice)) {
        m_plotTargets.push_back(id);
    } else if (hasTrait(call.name, Trait::ClosesDevice)) {
        if (m_plotTargets.size() > 1 && (m_documents.empty() || m_plotTargets.back() != m_documents.back().id))
            m_plotTargets.pop_back();
    } else if (hasTrait(call.name, Trait::SavesLastPlot) && !m_graph.evaluations[id].isGraphic && m_lastPlot >= 0) {
        m_graph.evaluations[id].inputs.push_back({m_lastPlot});
    }
}

void ShownValues::show(const std::vector<int>& targets, int id, bool isText)
{
    if (!m_documents.empty() && targets.back() == m_documents.back().id) {
        int statement = m_graph.evaluations[id].statement;
        while (statement >= 0 && m_graph.statements[statement].script != m_documents.back().script)
            statement = m_graph.statements[statement].caller;
        if (statement < 0 || isInHiddenChunk(*m_documents.back().script, *m_graph.statements[statement].node, isText))
            return;
    }
    m_graph.evaluations[targets.back()].inputs.push_back({id, Taking::Whole});
}

bool ShownValues::noteStatement(int id, bool printsValue, const UsesByCall& uses)
{
    const Evaluation& value = m_graph.evaluations[id];
    const auto assignment = readAssignment(*value.node);
    const Node& node = lastOfPipeline(assignment ? *assignment->value : *value.node);
    if (node.is("braced_expression") || node.type.endsWith(QLatin1String("_statement")))
        return false;
    const QString name = node.is("call") ? readCall(node).name : QString();
    const bool writesFile = std::ranges::count(uses.value(&node), FileUse::Kind::Write, &FileUse::kind) > 0;
    if (writesFile || hasAnyTrait(name, {Trait::Housekeeping, Trait::Seeds, Trait::Mutates, Trait::Diverts,
                                         Trait::Sources, Trait::Shell}))
        return false;
    if (value.isGraphic)
        m_lastPlot = id;
    const bool prints = hasAnyTrait(name, {Trait::Prints, Trait::Writes});
    const bool isShown = !assignment && (printsValue || prints);
    // Under an open device, a call that we know nothing of is there to draw.
    const bool drawsUnseen = !assignment && m_plotTargets.size() > 1 && m_documents.empty() && !name.isEmpty() &&
                             !prints && !hasAnyTrait(name, {Trait::Estimates, Trait::Standard, Trait::Strict});
    if ((value.isGraphic && (isShown || isPlotFunction(name))) || drawsUnseen)
        show(m_plotTargets, id, false);
    else if (isShown)
        show(m_textTargets, id, true);
    else
        return false;
    return true;
}

} // namespace reprise
