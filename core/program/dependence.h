#pragma once

#include "program/program.h"

#include <QSet>

namespace reprise
{

/// What a run did, as far as it bears on which code made which file.
struct RunOutline {
    /// The first line of a top-level statement or a chunk; 0 when only the script is known.
    struct Place {
        QString script;
        int line = 0;
    };

    std::vector<EntryScript> entries;
    std::map<QString, Place> writers;
    std::map<QString, std::vector<Place>> readers;
    std::map<QString, QString> transcripts; ///< outputs that stand for what an entry printed, with that entry
};

/// The expressions that something depends on.
struct Slice {
    QSet<const Node*> nodes; ///< a document's root stands for its text
    QSet<QString> filesRead;
};

/// Which code each output of a run depends on, through variables, columns, calls, devices and files.
/// Where reading the code cannot tell, it sees no dependence, so that a match is never taken to confirm too much.
class Dependence
{
public:
    Dependence(const Program& program, const RunOutline& run);

    /// What decides the values in the outputs. Code that gives them only a number of rows does not.
    Slice valuesOf(const QStringList& outputs) const;
    /// All that reaches the outputs in any way.
    Slice behind(const QStringList& outputs) const;
    /// Of each part: what decides its expressions on their way to the output, and all that reaches them.
    std::vector<std::pair<Slice, Slice>> partsOf(const QString& output,
                                                 const std::vector<std::vector<const Node*>>& parts) const;
    /// Rises with the time at which the output is complete; -1 when no code is known to make it.
    int placeInRun(const QString& output) const;
    /// The calls that draw random numbers for the output while no seed is set.
    QSet<const Node*> unseededDraws(const QString& output) const;
    /// What decides which packages and folders are used.
    Slice setUp() const;
    /// The scripts whose work reaches the outputs in any way, and those that run these.
    QSet<QString> scriptsBehind(const QStringList& outputs) const;
    /// Whether the file's content reaches the output with no estimate on the way.
    bool onlyFormats(const QString& output, const QString& file) const;

    /// The innermost expression around a node that is evaluated. Null in a function that nothing calls.
    const Node* expressionAround(const Node& node) const;

private:
    struct Linked;
    std::shared_ptr<const Linked> m_linked;
};

/// The `r ...` and \Sexpr{} pieces in a document's prose.
QStringList inlineCodeOf(const QString& text);

} // namespace reprise
