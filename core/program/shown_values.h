#pragma once

#include "program/dependence_graph.h"
#include "rlang/calls.h"

namespace reprise
{

using UsesByCall = QHash<const Node*, std::vector<const FileUse*>>;

bool isPlotFunction(const QString& name);
QStringList namesInInlineCode(const Script& document);

/// Follows where printed text and plots go, and makes the sink, device, document or console depend on them.
/// Private to this module.
class ShownValues
{
public:
    explicit ShownValues(DependenceGraph& graph) : m_graph(graph) {}

    void startStep(const QString& entry, bool sharesProcess);
    void startDocument(const Script& script, int document);
    void endDocument();
    void divertText(int target) { m_textTargets.push_back(target); }
    void endDiversion();

    /// For calls that open, close or copy a device or a sink.
    void noteCall(const Call& call, int id);
    /// Returns whether the statement shows anything. `printsValue` holds at R's top level.
    bool noteStatement(int id, bool printsValue, const UsesByCall& uses);

private:
    struct Document {
        const Script* script = nullptr;
        int id = 0;
    };

    int addTarget();
    void show(const std::vector<int>& targets, int id, bool isText);

    DependenceGraph& m_graph;
    std::vector<int> m_textTargets; ///< the console first, and the one in use last
    std::vector<int> m_plotTargets; ///< Rplots.pdf first
    std::vector<Document> m_documents;
    int m_lastPlot = -1;
};

} // namespace reprise
