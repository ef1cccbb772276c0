#pragma once

#include "repair/rules/rule.h"

namespace reprise::rules
{

/// The commits of one repair by rules. It follows a line through them, and can take one out of their middle.
class Journal
{
public:
    struct Entry {
        Change change;
        SourcePosition position; ///< of the fault, before the change
        QString key;             ///< tells the fix from others, wherever its line has moved
        bool isGuess = false;
        QString parent;
        FileEdits before;
    };

    explicit Journal(Workbench& workbench) : m_workbench(workbench) {}

    Result<> commit(Entry entry);
    Result<> stepBack(const QString& commit, const QString& why);
    /// Drops one entry, and makes the later ones again as far as they do not touch its lines.
    Result<> takeOut(size_t index, const QString& why);

    const std::vector<Entry>& entries() const { return m_entries; }
    /// The first and last line at the head of what was a line at `commit`.
    std::pair<int, int> linesNow(const QString& commit, const SourcePosition& position) const;
    /// progressBetween(), for which a statement that a fix has put in would count as one more that ran.
    RunProgress progress(const Attempt& before, Attempt after) const;

private:
    Workbench& m_workbench;
    std::vector<Entry> m_entries;
};

} // namespace reprise::rules
