#include "compare/values/section_comparer.h"

#include "compare/values/row_key.h"
#include "compare/values/row_queue.h"
#include "compare/values/section_report.h"

#include <unordered_map>

namespace reprise
{
namespace
{

constexpr size_t lookAhead = 8;
constexpr size_t windowRows = 50'000;

QStringList marksAt(const Section& section, const Row& row, size_t cell)
{
    const auto found = section.marks.find({row.line, cell});
    return found == section.marks.end() ? QStringList() : found->second;
}

class SectionComparer
{
public:
    SectionComparer(Section& reference, Section& actual, const Ignored& ignored, CellComparer& cells,
                    Findings& findings)
        : m_reference(reference, ignored.lines),
          m_actual(actual, ignored.lines),
          m_isText(reference.isText),
          m_plan(planColumns(reference, actual, ignored.columns)),
          m_report(reference, actual, m_plan, findings),
          m_around(reference, actual),
          m_cells(cells),
          m_findings(findings)
    {
    }

    Result<> run(const std::stop_token& stop)
    {
        m_cells.setSurroundings(m_around);
        m_report.addColumnDifferences();
        while (true) {
            if (stop.stop_requested())
                return cancelled();
            TRY(fill(lookAhead + 1));
            if (m_reference.waiting() == 0 && m_actual.waiting() == 0)
                break;
            if (!takeRowInStep()) {
                TRY(fill(windowRows));
                TRY(takeAlignedRows(stop));
            }
        }
        if (m_reference.ignoredSome() || m_actual.ignoredSome())
            m_findings.noise.insert("lines that a rule ignores");
        m_report.finish();
        return {};
    }

private:
    Result<> fill(size_t rowCount)
    {
        const bool referenceMoved = TRY(m_reference.fill(rowCount));
        if (TRY(m_actual.fill(rowCount)) || referenceMoved)
            m_report.forgetRows();
        return {};
    }

    static LineInText lineAt(const RowQueue& queue, size_t offset)
    {
        return {queue.section().rows, queue.indexInSection(offset)};
    }

    /// Leaves the changes between two waiting rows in m_changes.
    void compareRows(size_t referenceOffset, size_t actualOffset)
    {
        m_changes.clear();
        m_cells.startRow();
        const Row reference = m_reference[referenceOffset];
        const Row actual = m_actual[actualOffset];
        if (!m_plan.isPlain || reference.bytes() != actual.bytes()) {
            m_around.setRows(reference, actual, m_reference.indexInSection(referenceOffset));
            m_isText ? compareLines(referenceOffset, actualOffset) : compareCells(referenceOffset, actualOffset);
        }
        if (!m_reference.section().marks.empty() || !m_actual.section().marks.empty())
            compareMarks(reference, actual);
    }

    void compareLines(size_t referenceOffset, size_t actualOffset)
    {
        const LineInText reference = lineAt(m_reference, referenceOffset);
        const LineInText actual = lineAt(m_actual, actualOffset);
        m_cells.compareLines(reference.text(), actual.text(), m_changes);
        if (!anyMatters(m_changes) && valueChangedColumn(reference, actual))
            m_changes = {{DifferenceKind::Order, reference.text(), actual.text()}};
    }

    void compareCells(size_t referenceOffset, size_t actualOffset)
    {
        const Row reference = m_reference[referenceOffset];
        const Row actual = m_actual[actualOffset];
        for (size_t i = 0, size = m_plan.sizeFor(reference, actual); i < size; ++i) {
            const ColumnPlan::Use use = m_plan.useAt(i);
            if (use == ColumnPlan::Use::OneSided)
                continue;
            const Pairing cells = m_plan.cellsAt(i);
            const std::string_view first = cells.reference ? reference[*cells.reference] : std::string_view();
            const std::string_view second = cells.actual ? actual[*cells.actual] : std::string_view();
            if (first == second)
                continue;
            if (use == ColumnPlan::Use::RowNumbers &&
                (!cells.reference || m_reference.numbersItself(referenceOffset)) &&
                (!cells.actual || m_actual.numbersItself(actualOffset)))
                continue;
            m_around.setCells(cells.reference.value_or(0), cells.actual.value_or(0));
            if (auto change = m_cells.compareCells(first, second, m_plan.nameAt(i))) {
                change->place = i;
                m_changes.push_back(*change);
            }
        }
    }

    void compareMarks(const Row& reference, const Row& actual)
    {
        for (size_t i = 0, size = m_plan.sizeFor(reference, actual); i < size; ++i) {
            const auto [first, second] = m_plan.cellsAt(i);
            const auto isHere = [&](const CellChange& change) {
                return change.matters() && (m_isText || change.place == i);
            };
            if (!first || !second || std::ranges::any_of(m_changes, isHere))
                continue;
            if (auto change = m_cells.compareMarks(reference[*first], marksAt(m_reference.section(), reference, *first),
                                                   actual[*second], marksAt(m_actual.section(), actual, *second))) {
                change->place = i;
                m_changes.push_back(*change);
            }
        }
    }

    void reportPair(size_t referenceOffset, size_t actualOffset)
    {
        m_report.addPair(m_reference[referenceOffset], m_actual[actualOffset],
                         m_reference.indexInSection(referenceOffset), m_changes);
    }

    /// In a large table, rows that carry the same distinct names are in step, however much their values differ.
    bool namesAreInStep()
    {
        if (m_reference[0].line <= m_inStepUntilLine)
            return true;
        if (!m_reference.hasUnread() || std::min(m_reference.waiting(), m_actual.waiting()) <= lookAhead)
            return false;
        for (size_t i = 0; i < lookAhead; ++i)
            if (m_reference[i][0] != m_actual[i][0] || m_reference[i][0] == m_reference[i + 1][0])
                return false;
        m_inStepUntilLine = m_reference[lookAhead / 2].line;
        return true;
    }

    bool takeRowInStep()
    {
        if (m_reference.waiting() == 0 || m_actual.waiting() == 0)
            return false;
        compareRows(0, 0);
        std::pair<size_t, size_t> taken{1, 1};
        if (anyMatters(m_changes) && !namesAreInStep()) {
            const auto rewrapped =
                m_isText ? rewrappedLines(lineAt(m_reference, 0), lineAt(m_actual, 0)) : std::nullopt;
            if (!rewrapped || *rewrapped == taken)
                return false;
            taken = *rewrapped;
            m_changes.clear();
            m_findings.noise.insert("line wrapping");
        }
        reportPair(0, 0);
        m_reference.skip(taken.first);
        m_actual.skip(taken.second);
        return true;
    }

    size_t keyOf(const Row& row, bool inReference, int level) const
    {
        return rowKey(row, m_isText, m_plan, inReference, static_cast<Likeness>(level));
    }

    std::vector<Pairing> alignWindows() const
    {
        std::vector<Pairing> pairs =
            align({m_reference.waiting(), [this](size_t i, int level) { return keyOf(m_reference[i], true, level); }},
                  {m_actual.waiting(), [this](size_t i, int level) { return keyOf(m_actual[i], false, level); }},
                  likenessCount);
        // Rows near the end of a window may have their partners in the next one.
        const auto isNearEnd = [](const RowQueue& queue, std::optional<size_t> offset) {
            return queue.hasUnread() && offset && *offset > queue.waiting() - queue.waiting() / 8 - 1;
        };
        const auto end = std::ranges::find_if(pairs, [&](const Pairing& pair) {
            return isNearEnd(m_reference, pair.reference) || isNearEnd(m_actual, pair.actual);
        });
        pairs.erase(end, pairs.end());
        return pairs;
    }

    /// Gives each missing row that is among the extra ones its new place.
    std::unordered_map<size_t, size_t> findMoved(const std::vector<Pairing>& pairs) const
    {
        std::unordered_map<size_t, std::vector<size_t>> extra;
        for (const Pairing& pair : pairs)
            if (!pair.reference)
                extra[keyOf(m_actual[*pair.actual], false, 0)].push_back(*pair.actual);
        std::unordered_map<size_t, size_t> moved;
        for (const Pairing& pair : pairs) {
            const auto found = pair.actual ? extra.end() : extra.find(keyOf(m_reference[*pair.reference], true, 0));
            if (found != extra.end() && !found->second.empty()) {
                moved[*pair.reference] = found->second.back();
                found->second.pop_back();
            }
        }
        return moved;
    }

    Result<> takeAlignedRows(const std::stop_token& stop)
    {
        const std::vector<Pairing> pairs = alignWindows();
        const std::unordered_map<size_t, size_t> moved = findMoved(pairs);
        std::vector<bool> isMovedTo(m_actual.waiting());
        for (const auto& [from, to] : moved)
            isMovedTo[to] = true;
        std::pair<size_t, size_t> taken{0, 0};
        for (const auto& [reference, actual] : pairs) {
            if (stop.stop_requested())
                return cancelled();
            taken.first += reference ? 1 : 0;
            taken.second += actual ? 1 : 0;
            if (reference && actual) {
                compareRows(*reference, *actual);
                reportPair(*reference, *actual);
            } else if (reference && moved.contains(*reference)) {
                m_report.addMoved(m_reference[*reference], m_actual[moved.at(*reference)]);
            } else if (reference) {
                m_report.addMissing(m_reference[*reference]);
            } else if (!isMovedTo[*actual]) {
                m_report.addExtra(m_actual[*actual]);
            }
        }
        m_reference.skip(taken.first);
        m_actual.skip(taken.second);
        return {};
    }

    RowQueue m_reference;
    RowQueue m_actual;
    bool m_isText;
    ColumnPlan m_plan;
    SectionReport m_report;
    Surroundings m_around;
    CellComparer& m_cells;
    Findings& m_findings;
    Changes m_changes;
    qint64 m_inStepUntilLine = std::numeric_limits<qint64>::min();
};

} // namespace

Result<> compareSections(Section& reference, Section& actual, const Ignored& ignored, CellComparer& cells,
                         Findings& findings, const std::stop_token& stop)
{
    return SectionComparer(reference, actual, ignored, cells, findings).run(stop);
}

} // namespace reprise
