#pragma once

#include "compare/values/cell_comparer.h"
#include "compare/values/column_plan.h"
#include "compare/values/findings.h"
#include "compare/values/patterns.h"
#include "compare/values/text_layout.h"

namespace reprise
{

/// Turns the compared rows of one section into labelled differences and an excerpt.
class SectionReport
{
public:
    SectionReport(const Section& reference, const Section& actual, const ColumnPlan& plan, Findings& findings);

    void addColumnDifferences();
    /// `referenceIndex` is the place of that row in its section.
    void addPair(const Row& reference, const Row& actual, size_t referenceIndex, const Changes& changes);
    void addMissing(const Row& row) { addLone(row, {}, DifferenceKind::Missing); }
    void addExtra(const Row& row) { addLone({}, row, DifferenceKind::Extra); }
    void addMoved(const Row& reference, const Row& actual) { addLone(reference, actual, DifferenceKind::Order); }
    /// To be called when rows given earlier have moved in memory.
    void forgetRows() { m_lastSame.reset(); }
    void finish();

private:
    void addLone(const Row& reference, const Row& actual, DifferenceKind kind);
    Difference differenceAt(const Row& reference, const Row& actual, const QString& column) const;
    void showChanged(const Row& reference, const Row& actual, const Changes& changes, bool matters);
    void show(const Row& reference, const Row& actual, const Changes& changes);

    const Section& m_reference;
    const Section& m_actual;
    const ColumnPlan& m_plan;
    Findings& m_findings;
    SectionPatterns m_patterns;
    TableExcerpt m_excerpt;
    bool m_showsAll = false;
    bool m_changed = false;
    bool m_afterChange = false;
    qint64 m_rowsLeftOut = 0;
    size_t m_headerRowsSeen = 0;
    std::optional<std::pair<Row, Row>> m_lastSame;
    std::array<int, 2> m_shown{}; ///< close rows, and rows that matter
    qint64 m_cellsShown = 0;
};

} // namespace reprise
