#include "project/ordering.h"

#include "base/files.h"
#include "base/paths.h"
#include "project/file_kinds.h"
#include "project/recipes.h"

#include <QRegularExpression>
#include <set>

namespace reprise
{
namespace
{

using enum FileUse::Kind;

bool isNumbered(const QString& path)
{
    static const QRegularExpression numbered(R"((^|/)((step|part|script)[ _-]?)?\d)",
                                             QRegularExpression::CaseInsensitiveOption);
    return numbered.match(path).hasMatch();
}

/// Sorts 2 before 10.
QString sortKey(const QString& path)
{
    static const QRegularExpression parts(R"((\d+)|\D+)");
    QString key;
    for (const auto& match : parts.globalMatch(path.toLower()))
        key += match.hasCaptured(1) ? match.captured().rightJustified(12, u'0') : match.captured();
    return key;
}

/// Stable, and works out each key once.
void sortByKey(Candidates& steps, const auto& keyOf)
{
    std::multimap<decltype(keyOf(*steps[0])), Candidate*> byKey;
    for (Candidate* one : steps)
        byKey.emplace(keyOf(*one), one);
    std::ranges::copy(byKey | std::views::values, steps.begin());
}

qsizetype placeIn(const QString& text, const Candidate& candidate)
{
    const QString name = nameOfPath(candidate.step.entry);
    for (qsizetype at = -1; (at = text.indexOf(name, at + 1, Qt::CaseInsensitive)) >= 0;)
        if (at == 0 || (!text[at - 1].isLetterOrNumber() && text[at - 1] != u'_'))
            return at;
    return text.size();
}

/// Two complete analyses often use the same names. One that lacks a name is broken, and must not borrow it.
bool mayShare(const Candidate& giver, const Candidate& taker)
{
    const auto standsAlone = [](const Candidate& one) { return one.isPipeline() || !one.recipe.isEmpty(); };
    return !isRDocument(giver.step.entry) && !standsAlone(giver) && !standsAlone(taker) &&
           (!taker.does(Read) || !giver.does(Write) || (isNumbered(giver.step.entry) && isNumbered(taker.step.entry)));
}

/// Make goes by what needs what, and all others by their list.
bool isOrderedByRecipe(const Candidate& one, const Candidate& other)
{
    return !one.recipe.isEmpty() && one.recipe == other.recipe && !isMakefile(one.recipe);
}

class NeedFinder
{
public:
    NeedFinder(const Candidates& steps, bool orderIsFixed) : m_steps(steps), m_orderIsFixed(orderIsFixed)
    {
        for (size_t i = 0; i < steps.size(); ++i) {
            for (const FileUse& use : *steps[i]->uses)
                if (use.kind == Write)
                    if (const QString name = nameOfPath(use.fullPath()).toLower(); !name.startsWith(u'*'))
                        m_writers[name].insert(i);
            const ScriptFacts& facts = steps[i]->facts;
            for (const QString& name : facts.objects - facts.neededObjects)
                m_definers[name].insert(i);
            for (const QString& name : facts.functions)
                m_definers[name + "()"].insert(i);
            if (facts.attachesPackages && facts.onlyDefines && !facts.installsPackages)
                m_setUps.insert(i);
        }
        m_patterns = m_writers.keys().filter("*");
    }

    void findFiles(size_t at) const
    {
        for (const FileUse& use : *m_steps[at]->uses) {
            const QString name = use.kind == Read ? nameOfPath(use.fullPath()).toLower() : "*";
            if (name.startsWith(u'*'))
                continue;
            Places found = m_writers.value(name);
            for (const QString& pattern : use.isPattern() ? m_writers.keys() : m_patterns)
                if (fitsPattern(pattern, name) || fitsPattern(name, pattern))
                    found.merge(m_writers.value(pattern));
            if (const Candidate* writer = found.contains(at) ? nullptr : nearest(at, found))
                m_steps[at]->needs.try_emplace(
                    writer->step.entry,
                    QString("It reads %1, which %2 writes.").arg(nameOfPath(use.fullPath()), writer->step.entry));
        }
    }

    void findPipeline(size_t at) const
    {
        static const QSet<QString> fetching{
            "tar_read", "tar_load", "tar_read_raw", "tar_load_raw", "tar_load_everything", "readd", "loadd"};
        static const QRegularExpression qualified(R"((targets::tar_(read|load)|drake::(readd|loadd))\w*\()");
        Candidate& taker = *m_steps[at];
        if (taker.isPipeline() ||
            (!taker.facts.neededFunctions.intersects(fetching) && !taker.script->code().contains(qualified)))
            return;
        for (const Candidate* other : m_orderIsFixed ? Candidates(m_steps.begin(), m_steps.begin() + at) : m_steps)
            if (other->isPipeline())
                taker.needs.try_emplace(other->step.entry, QString("It loads targets of %1.").arg(other->step.entry));
    }

    void findSession(size_t at) const
    {
        const ScriptFacts& facts = m_steps[at]->facts;
        if (facts.clearsWorkspace || isRDocument(m_steps[at]->step.entry))
            return;
        QStringList names = facts.loadsWorkspace ? QStringList() : facts.neededObjects.values();
        names.sort();
        QStringList functions = facts.neededFunctions.values();
        functions.sort();
        for (const QString& function : functions)
            names << function + "()";
        for (const QString& name : names)
            if (m_definers.contains(name))
                share(at, name, m_definers[name]);
        if (!facts.attachesPackages && !facts.onlyDefines)
            share(at, "the packages", m_setUps);
    }

private:
    using Places = std::set<size_t>;

    /// The nearest earlier provider, or else the first later one.
    const Candidate* nearest(size_t at, const Places& providers) const
    {
        if (const auto next = providers.lower_bound(at); next != providers.begin())
            return m_steps[*std::prev(next)];
        for (const size_t later : providers)
            if (later != at && !m_orderIsFixed && !isOrderedByRecipe(*m_steps[at], *m_steps[later]) &&
                !(isNumbered(m_steps[at]->step.entry) && isNumbered(m_steps[later]->step.entry)))
                return m_steps[later];
        return nullptr;
    }

    void share(size_t at, const QString& what, Places providers) const
    {
        Candidate& taker = *m_steps[at];
        std::erase_if(providers, [&](size_t other) { return !mayShare(*m_steps[other], taker); });
        const Candidate* giver = nearest(at, providers);
        if (!giver || taker.sessionNeeds.contains(giver->step.entry))
            return;
        taker.sessionNeeds << giver->step.entry;
        taker.needs[giver->step.entry] = QString("It uses %1 from the R session of %2.").arg(what, giver->step.entry);
    }

    const Candidates& m_steps;
    bool m_orderIsFixed;
    QHash<QString, Places> m_writers; ///< by file name in lower case, or by pattern
    QStringList m_patterns;
    QHash<QString, Places> m_definers; ///< by "object" and "function()"
    Places m_setUps;                   ///< scripts that only attach packages
};

Candidates sortedAmongThemselves(Candidates steps)
{
    Candidates ordered;
    while (!steps.empty()) {
        const auto ready = std::ranges::find_if(steps, [&](const Candidate* one) {
            return std::ranges::none_of(steps,
                                        [&](const Candidate* other) { return one->needs.contains(other->step.entry); });
        });
        const auto next = ready == steps.end() ? steps.begin() : ready;
        ordered.push_back(*next);
        steps.erase(next);
    }
    return ordered;
}

} // namespace

void sortByHints(Candidates& steps, const Project& project)
{
    sortByKey(steps, [](const Candidate& one) { return sortKey(one.step.entry); });
    const auto numbered =
        std::ranges::count_if(steps, [](const Candidate* one) { return isNumbered(one->step.entry); });
    QString guide;
    QString guideText;
    qsizetype mostNamed = 1;
    for (const QString& file : project.files) {
        const bool isRecipe = isMakefile(file) || suffixOfPath(file) == u"sh" || suffixOfPath(file) == u"bat";
        if ((!isRecipe && !isReadme(file)) || numbered * 2 > std::ssize(steps))
            continue;
        const QString text = decodeText(readFile(project.root + u'/' + file, MiB).value_or(QByteArray())).text;
        const auto named =
            std::ranges::count_if(steps, [&](const Candidate* one) { return placeIn(text, *one) < text.size(); });
        if (named > mostNamed || (named == mostNamed && named > 1 && isRecipe))
            std::tie(guide, guideText, mostNamed) = std::tie(file, text, named);
    }
    sortByKey(steps, [&](const Candidate& one) { return placeIn(guideText, one); });
    for (Candidate* one : steps) {
        const QString place = project.scripts().size() == 1                 ? "The only script."
                              : placeIn(guideText, *one) < guideText.size() ? QString("In the order of %1.").arg(guide)
                              : isNumbered(one->step.entry)                 ? "In the order of the scripts' numbers."
                                                                            : "No other script runs it.";
        if (steps.size() > 1 || one->step.reason.isEmpty())
            one->step.reason = QString(place + u' ' + one->step.reason).trimmed();
    }
}

void findNeeds(const Candidates& steps, bool orderIsFixed)
{
    const NeedFinder finder(steps, orderIsFixed);
    for (size_t at = 0; at < steps.size(); ++at) {
        finder.findFiles(at);
        finder.findPipeline(at);
        finder.findSession(at);
    }
}

Candidates sortedByNeeds(const Candidates& steps)
{
    Candidates ordered;
    std::set<const Candidate*> started;
    const std::function<void(Candidate*)> place = [&](Candidate* one) {
        if (!started.insert(one).second)
            return;
        // What one recipe runs stays together, so whatever any of it needs comes before all of it.
        Candidates together{one};
        if (!one->step.runBy.isEmpty()) {
            together.clear();
            std::ranges::copy_if(steps, std::back_inserter(together),
                                 [&](const Candidate* other) { return other->step.runBy == one->step.runBy; });
            started.insert(together.begin(), together.end());
        }
        for (const Candidate* member : together)
            for (Candidate* other : steps)
                if (member->needs.contains(other->step.entry))
                    place(other);
        std::ranges::copy(together.size() > 1 ? sortedAmongThemselves(together) : together,
                          std::back_inserter(ordered));
    };
    std::ranges::for_each(steps, place);
    return ordered;
}

} // namespace reprise
