#include "compare/figures/page_flows.h"

#include <QRegularExpression>
#include <map>
#include <span>

namespace reprise
{
namespace
{

enum class Flow { Text, Tables, BareTables, Figures, Footnotes };

bool isTable(Flow flow)
{
    return flow == Flow::Tables || flow == Flow::BareTables;
}

const QRegularExpression caption(R"(^(?:(Table)|Figure|Fig\.) +[A-Z]?\.?\d+(?:\.\d+)?(?:($)|[:.](?: |$)|  ))");

/// The usual distance of two baselines.
double leadingOf(const std::vector<TypesetPage>& pages)
{
    std::map<int, int> counts{{0, 0}};
    for (const TypesetPage& page : pages)
        for (size_t i = 1; i < page.size(); ++i)
            if (!page[i].isRule() && !page[i].hasColumns && !page[i - 1].isRule())
                ++counts[qRound(std::clamp(page[i].baseline - page[i - 1].baseline, 0.0, 100.0))];
    return std::ranges::max_element(counts, {}, &std::pair<const int, int>::second)->first;
}

bool areAlikeRules(const TypesetLine& one, const TypesetLine& other)
{
    return one.isRule() && other.isRule() && std::abs(one.left - other.left) < 1 &&
           std::abs(one.right - other.right) < 1;
}

/// A footnote stands under a rule that starts at the margin, as that of a fraction does not.
bool opensFootnotes(const TypesetPage& page, size_t at)
{
    const TypesetLine& rule = page[at];
    if (!rule.isRule() || at + 1 == page.size() || page[at + 1].isRule())
        return false;
    const TypesetLine& first = page[at + 1];
    const auto startsWithIt = [&](const TypesetLine& line) {
        return !line.isRule() && std::abs(line.left - rule.left) < 1 && line.right > rule.right - 1;
    };
    return first.baseline > rule.baseline && first.baseline - rule.baseline < 3 * first.size &&
           first.left > rule.left - 1 && first.left - rule.left < 5 * first.size &&
           std::ranges::any_of(page, startsWithIt) &&
           std::ranges::count_if(page, std::bind_front(areAlikeRules, rule)) == 1;
}

/// The words of a row do not say which of its cells are blank. So it is given the fullest row's columns that it fills.
void noteBlankCells(const std::vector<TypesetLine*>& rows)
{
    if (rows.empty())
        return;
    const auto columns =
        (*std::ranges::max_element(rows, {}, [](const TypesetLine* row) { return row->cells.size(); }))->cells;
    for (TypesetLine* row : rows) {
        QString filled;
        for (const TypesetLine::Cell& cell : row->cells) {
            const auto overlaps = [&](const auto& column) {
                return column.left < cell.right && cell.left < column.right;
            };
            if (std::ranges::count_if(columns, overlaps) == 1)
                filled +=
                    QChar(u'A' + static_cast<int>(std::ranges::find_if(columns, overlaps) - columns.begin()) % 26);
        }
        if (row->cells.size() < columns.size())
            row->text += QString(" [in columns %1]").arg(filled);
    }
}

class FlowSorter
{
public:
    explicit FlowSorter(double leading) : m_leading(leading) {}

    void add(const TypesetPage& page)
    {
        // A long table may go on from the page before, under its head or without.
        bool isAtTop = true;
        bool goesOn = m_endsInRow;
        Flow flow = goesOn && !page.empty() && page.front().hasColumns ? m_lastTable : Flow::Text;
        size_t ruledUntil = 0;
        for (size_t at = 0; at < page.size(); ++at) {
            const TypesetLine& line = page[at];
            if (const size_t closing = closingRule(page, at); closing > 0) {
                if (ruledUntil == 0 || ruledUntil < at) {
                    const bool repeats = repeatsHead(std::span(page).subspan(at, closing - at));
                    if (isAtTop && goesOn)
                        flow = m_lastTable;
                    else if (!isTable(flow) || (at > 0 && page[at - 1].isRule() && isSetOff(page, at)))
                        flow = Flow::BareTables;
                    if (!isAtTop || !goesOn)
                        m_tables.emplace_back();
                    at = repeats && isAtTop && goesOn ? closing - 1 : at;
                }
                ruledUntil = std::max(ruledUntil, closing);
                m_ruleOfTable = line;
            } else if (ruledUntil == 0 || at > ruledUntil) {
                flow = flowAt(page, at, flow);
            }
            const bool isNotice = line.text.contains(continuation);
            goesOn |= isNotice;
            m_lastTable = isTable(flow) ? flow : m_lastTable;
            if (isTable(flow) || (flow == Flow::Text && !line.isRule())) {
                m_endsInRow = isNotice || (isTable(flow) && !line.isRule());
                isAtTop &= line.isRule() || isNotice;
            }
            if (!line.isRule() && !isNotice)
                keep(line, flow, isTable(flow) && (at < ruledUntil || line.hasColumns));
        }
    }

    PageFlows take()
    {
        m_tables.insert(m_tables.end(), m_runs.begin(), m_runs.end());
        for (const auto& places : m_tables) {
            std::vector<TypesetLine*> rows;
            rows.reserve(places.size());
            for (const auto& [flow, index] : places)
                rows.push_back(&m_flows.at(flow)[index]);
            noteBlankCells(rows);
        }
        return std::move(m_flows);
    }

private:
    void keep(TypesetLine line, Flow flow, bool isRow)
    {
        auto& lines = m_flows.at(static_cast<size_t>(flow));
        // Left and right pages have their own margins.
        for (TypesetLine::Cell& cell : line.cells)
            cell = {cell.left - m_ruleOfTable.left, cell.right - m_ruleOfTable.left};
        if (isRow && m_tables.empty())
            m_tables.emplace_back();
        if (isRow && !line.text.contains(caption))
            m_tables.back().emplace_back(static_cast<size_t>(flow), lines.size());
        // Without rules, a table is a run of rows in the text. Printed output keeps its columns by its spaces.
        const bool isBareRow = flow == Flow::Text && line.hasColumns && !line.isShaded && !line.text.startsWith(u'#');
        if (isBareRow && (m_runs.empty() || m_runs.back().back().second + 1 < lines.size()))
            m_runs.emplace_back();
        if (isBareRow)
            m_runs.back().emplace_back(static_cast<size_t>(flow), lines.size());
        lines.push_back(std::move(line));
    }

    bool isSetOff(const TypesetPage& page, size_t at) const
    {
        const double step = at == 0 ? 0 : page[at].baseline - page[at - 1].baseline;
        const double size = at == 0 ? 0 : std::max(page[at].size, page[at - 1].size);
        return at == 0 || step < -size - 1 || step > std::max(1.6 * size, 1.25 * m_leading);
    }

    /// The next rule of the table that this one belongs to, or 0.
    size_t closingRule(const TypesetPage& page, size_t at) const
    {
        if (!page[at].isRule() || at + 1 == page.size() || isSetOff(page, at + 1))
            return 0;
        for (size_t next = at + 1; next < page.size() && !page[next].text.contains(caption); ++next)
            if (areAlikeRules(page[at], page[next]))
                return next;
        return 0;
    }

    bool repeatsHead(std::span<const TypesetLine> lines)
    {
        QStringList head;
        for (const TypesetLine& line : lines)
            head << line.text;
        return std::exchange(m_head, head) == head;
    }

    Flow flowAt(const TypesetPage& page, size_t at, Flow before) const
    {
        const TypesetLine& line = page[at];
        // A line of the text may start with the end of "as in Table 2."
        if (const auto match = caption.match(line.text);
            match.hasMatch() && (isSetOff(page, at) || page[at - 1].isRule() || match.captured().contains(u':')))
            return match.hasCaptured(1) ? Flow::Tables : Flow::Figures;
        if (at == 0)
            return before;
        if (opensFootnotes(page, at) && !areAlikeRules(line, m_ruleOfTable))
            return Flow::Footnotes;
        if (line.baseline < page[at - 1].baseline - 2 * line.size)
            return Flow::Text;
        // In the style of the APA, a title stands apart under its number.
        const bool goesOn = before == Flow::Footnotes || !isSetOff(page, at) ||
                            caption.match(page[at - 1].text).hasCaptured(2) ||
                            (isTable(before) && line.hasColumns && page[at - 1].hasColumns);
        return goesOn ? before : Flow::Text;
    }

    static inline const QRegularExpression continuation{
        R"(^(?:\(continued\)|[Cc]ontinued on next page|Table [A-Z]?[\d.]+)"
        R"((?::.*\(continued\)| (?:– )?continued(?: from previous page)?))$)"};

    double m_leading;
    PageFlows m_flows;
    std::vector<std::vector<std::pair<size_t, size_t>>> m_tables; ///< the flow and the place of each row
    decltype(m_tables) m_runs;
    QStringList m_head; ///< of the last table, as are the next two
    TypesetLine m_ruleOfTable;
    Flow m_lastTable = Flow::Tables;
    bool m_endsInRow = false;
};

} // namespace

PageFlows flowsOf(const std::vector<TypesetPage>& pages)
{
    FlowSorter sorter(leadingOf(pages));
    for (const TypesetPage& page : pages)
        sorter.add(page);
    return sorter.take();
}

} // namespace reprise
