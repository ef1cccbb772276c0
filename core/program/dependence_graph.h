#pragma once

#include "program/dependence.h"

// The graph behind Dependence. Private to this module.

namespace reprise
{

/// How much of another value an evaluation takes.
enum class Taking {
    AsAsked, ///< as much as is asked of the evaluation itself
    Whole,
    Named,   ///< the columns and elements that the code goes on to name
    Shape,   ///< only how many rows or which names it has
    Control, ///< it decides whether or how often the evaluation happens
    Setting, ///< an option or a seed that is in force
};

/// One evaluation of an expression. A function's body is evaluated anew for each call.
struct Evaluation {
    struct Input {
        int from = 0;
        Taking taking = Taking::AsAsked;
    };

    const Node* node = nullptr; ///< null for the console and the default plot file
    int statement = -1;         ///< the top-level one in progress
    std::vector<Input> inputs;
    QString word;   ///< the name or string that it spells out
    QString member; ///< the one column or element that it defines
    int closure = -1;
    bool estimates = false;
    bool isText = false;
    bool isGraphic = false;
    bool isConnection = false;
};

struct TopStatement {
    const Script* script = nullptr;
    const Node* node = nullptr;
    int caller = -1; ///< the statement that runs this one's script
    int value = -1;
};

struct EvaluatedFileUse {
    const FileUse* use = nullptr;
    QString workingFolder;
    int call = 0;
    int path = -1;
    bool adds = false; ///< it appends, or writes to a connection that is open
};

struct DependenceGraph {
    std::vector<Evaluation> evaluations;
    std::vector<TopStatement> statements;
    std::vector<EvaluatedFileUse> accesses;
    std::map<QString, int> consoles;  ///< by entry
    std::map<QString, int> documents; ///< what each shows, by its source
    std::vector<int> defaultPlots;
    std::vector<int> setUp; ///< calls that attach or install packages, or set or create folders
};

DependenceGraph buildDependenceGraph(const Program& program, const std::vector<EntryScript>& entries);

} // namespace reprise
