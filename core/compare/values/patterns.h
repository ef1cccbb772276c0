#pragma once

#include "compare/values/cell_comparer.h"
#include "compare/values/column_plan.h"
#include "compare/values/findings.h"

namespace reprise
{

/// Watches the differences of one section go by, and says in a few words what they have in common.
class SectionPatterns
{
public:
    SectionPatterns(const Section& reference, const ColumnPlan& plan) : m_section(reference), m_plan(plan) {}

    void addPair(const Row& reference, const Row& actual, const Changes& changes, bool isHeader);
    /// One of the two rows has no cells, unless the row moved.
    void addLone(const Row& reference, const Row& actual);
    void writeTo(Findings& findings) const;

private:
    struct Column {
        qint64 changed = 0;
        double ratio = 0; ///< of its first change
        bool ratiosAgree = true;
    };

    void addNumber(const CellChange& change, const Row& reference);
    void addRowKeys(const Row& reference, const Row& actual);
    QString ofRows() const;
    QString ofReferenceLevel() const;
    QString ofValues() const;
    QStringList ofColumnSet() const;

    const Section& m_section;
    const ColumnPlan& m_plan;
    std::map<size_t, Column> m_columns;
    qint64 m_pairs = 0;
    qint64 m_changedRows = 0;
    qint64 m_missing = 0;
    qint64 m_extra = 0;
    qint64 m_moved = 0;
    qint64 m_numbers = 0;
    qint64 m_labels = 0;
    qint64 m_firstLoneLine = 0;
    size_t m_keyBalance = 0; ///< 0 when the rows that differ are the same set on both sides
    bool m_onlyErrors = true;
    double m_greatestSize = 0;
    QStringList m_lostNames;
    QStringList m_newNames;
};

/// A long caption, cut after a word.
QString shortTitle(const QString& title);
/// The wording of a pattern that is not the only one.
QString amongOthers(QString pattern);

/// Whether this one difference changes what a reader would conclude: a sign, a level of significance, a number of
/// cases.
bool changesFinding(const Difference& difference);

} // namespace reprise
