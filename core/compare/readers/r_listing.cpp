#include "compare/readers/r_listing.h"

#include "compare/values/number.h"

namespace reprise
{
namespace
{

void addListedCell(std::string_view cell, Rows& rows)
{
    const bool quoted = cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"');
    if (quoted && parseNumber(cell.substr(1, cell.size() - 2)))
        rows.addText(cell.substr(1, cell.size() - 2));
    else
        rows.addCell(cell);
}

} // namespace

Result<Content> parseRListing(const QByteArray& listing)
{
    const QByteArray text = listing.isValidUtf8() ? listing : QString::fromUtf8(listing).toUtf8();
    Section fields{.hasLines = false, .columns = {"path", "value"}};
    std::vector<Section> tables;
    Content content;
    bool ended = false;
    for (const auto part : viewOf(text) | std::views::split('\n')) {
        const std::string_view line(part.begin(), part.end());
        ended = ended || line == "end";
        if (line.size() < 2 || line[1] != '\t')
            continue;
        if (line[0] == 'T') {
            tables.push_back({.title = toQString(line.substr(2)), .hasLines = false, .headerRows = 1});
        } else if (line[0] == 'N') {
            content.noise.insert(toQString(line.substr(2)));
        } else if (line[0] == 'U') {
            content.unreadParts[toQString(line).section(u'\t', 1, 1)] += toQString(line).section(u'\t', 2).toUtf8();
        } else if (line[0] == 'F' || (line[0] == 'R' && !tables.empty())) {
            Section& section = line[0] == 'F' ? fields : tables.back();
            for (const auto cell : line.substr(2) | std::views::split('\t'))
                addListedCell(std::string_view(cell.begin(), cell.end()), section.rows);
            if (line.size() == 2)
                section.rows.addCell({});
            section.rows.endRow(line[0] == 'F' ? 0 : static_cast<qint64>(section.rows.size()));
        }
    }
    if (!ended)
        return fail("R stopped before it had listed all values.");
    for (Section& table : tables) {
        if (table.rows.size() == 0)
            return fail("R listed a table without its header.");
        table.columns = table.rows[0].cells();
        content.sections.push_back(std::move(table));
    }
    if (fields.rows.size() > 0)
        content.sections.push_back(std::move(fields));
    return content;
}

} // namespace reprise
