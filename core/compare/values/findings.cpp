#include "compare/values/findings.h"

#include "compare/values/patterns.h"

namespace reprise
{

bool Findings::count(DifferenceKind kind, double size)
{
    ++(kind == DifferenceKind::WithinTolerance ? m_close : m_different);
    m_lastRank = {kind, -size};
    return !m_threshold || m_lastRank < *m_threshold;
}

void Findings::list(Difference difference)
{
    m_listed.emplace_back(m_lastRank, std::move(difference));
    if (m_listed.size() == 2 * listLimit)
        keepMostImportant();
}

void Findings::add(Difference difference)
{
    if (count(difference.kind, difference.size))
        list(std::move(difference));
}

void Findings::keepMostImportant()
{
    std::ranges::stable_sort(m_listed, {}, &std::pair<Rank, Difference>::first);
    if (m_listed.size() <= listLimit)
        return;
    m_listed.resize(listLimit);
    m_threshold = m_listed.back().first;
}

void Findings::writeTo(OutputComparison& output)
{
    keepMostImportant();
    if (m_different > 0)
        output.verdict = OutputVerdict::Different;
    else
        output.verdict = m_close > 0 ? OutputVerdict::Close : OutputVerdict::Identical;
    output.moreDifferences = m_close + m_different - std::ssize(m_listed);
    for (auto& [rank, difference] : m_listed)
        output.differences.push_back(std::move(difference));
    output.valuesCompared = values;
    output.closeCount = m_close;
    output.differentCount = m_different;
    output.noise = QStringList(noise.begin(), noise.end());
    output.excerpts = std::move(excerpts);
    output.vacuous = !sawContent && m_different == 0;
    if (m_different > 0)
        writePatternsTo(output);
}

void Findings::writePatternsTo(OutputComparison& output)
{
    constexpr qsizetype patternLimit = 5;
    std::ranges::stable_sort(m_patterns, {}, [](const auto& pattern) {
        return std::pair(pattern.first, pattern.second.contains("only in the last digits"));
    });
    output.impact = m_patterns.empty() ? Impact::Numbers : m_patterns.front().first;
    for (const auto& [impact, phrase] : m_patterns)
        if (impact == output.impact && output.patterns.size() < patternLimit && !output.patterns.contains(phrase))
            output.patterns << phrase;
    const auto grave = std::ranges::find_if(output.differences, changesFinding);
    if (grave == output.differences.end())
        return;
    const auto shown = [](const QString& value) { return value.isEmpty() ? QString("none") : value; };
    const QString where = QString(grave->where).replace(grave->section, shortTitle(grave->section));
    const char* what = grave->kind == DifferenceKind::Sign    ? "a sign"
                       : grave->kind == DifferenceKind::Count ? "the number of cases"
                                                              : "a level of significance";
    output.impact = Impact::Finding;
    output.finding =
        QString("%1, %2 (%3 → %4)")
            .arg(what, where.startsWith("at ") ? where : "at " + where, shown(grave->reference), shown(grave->actual));
}

void askForLook(OutputComparison& output, const std::vector<Difference>& differences, const QString& note)
{
    for (const Difference& difference : differences)
        output.differences.insert(
            std::ranges::find_if(output.differences,
                                 [&](const Difference& listed) { return listed.kind > difference.kind; }),
            difference);
    output.differentCount += std::ssize(differences);
    output.vacuous = false;
    output.impact = std::min(output.impact, Impact::Unknown);
    if (output.verdict != OutputVerdict::Different) {
        output.verdict = OutputVerdict::Look;
        output.notes.append(note);
    }
}

QString clipped(std::string_view text)
{
    constexpr size_t lengthLimit = 400;
    if (text.size() <= lengthLimit)
        return toQString(text);
    return toQString(text.substr(0, lengthLimit)).chopped(3) + "…";
}

} // namespace reprise
