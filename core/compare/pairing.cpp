#include "compare/pairing.h"

#include "compare/readers/format.h"
#include "compare/values/column_plan.h"
#include "project/file_kinds.h"

namespace reprise
{
namespace
{

using Paths = std::set<QString>;

Paths filesOf(const QString& folder)
{
    if (folder.isEmpty())
        return {};
    const QStringList files =
        listFiles(folder, {".git", ".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX", ".gitkeep"});
    return {files.begin(), files.end()};
}

QString fileNameOf(const QString& path)
{
    return path.section(u'/', -1);
}

QString stemOf(const QString& path)
{
    static const QRegularExpression suffixes(R"((\.(r|rmd|qmd|rout|out|log|txt|save))+$)");
    return fileNameOf(path).toLower().remove(suffixes);
}

bool fits(const OutputRule& rule, const QString& path)
{
    const QString pattern = QDir::cleanPath(rule.path);
    return matchesWildcard(pattern, path) || (!pattern.contains(u'/') && matchesWildcard(pattern, fileNameOf(path)));
}

class Pairer
{
public:
    Pairer(const QString& references, const QString& actuals)
        : m_folder(references), m_references(filesOf(references)), m_actuals(filesOf(actuals))
    {
    }

    void pairByHand(const std::vector<OutputRule>& rules)
    {
        const Paths all = m_references;
        for (const QString& actual : Paths(m_actuals)) {
            const auto rule = ruleFor(actual, rules);
            if (!rule || rule->reference.isEmpty())
                continue;
            const QString reference = QDir::cleanPath(rule->reference);
            if (all.contains(reference)) {
                m_actuals.erase(actual);
                m_references.erase(reference);
                m_pairs.push_back({reference, actual, false, "Paired by hand."});
            } else {
                m_pairs.push_back({reference,
                                   {},
                                   false,
                                   QString("A rule pairs it with %1, but there is no such reference.").arg(actual)});
            }
        }
    }

    /// Pairs the files whose key is theirs alone on both sides.
    void pairBy(const std::function<QString(const QString&)>& keyOf)
    {
        std::map<QString, std::pair<QStringList, QStringList>> groups;
        for (const QString& path : m_references)
            groups[keyOf(path)].first.append(path);
        for (const QString& path : m_actuals)
            groups[keyOf(path)].second.append(path);
        for (const auto& [key, group] : groups) {
            if (group.first.size() != 1 || group.second.size() != 1)
                continue;
            m_references.erase(group.first[0]);
            m_actuals.erase(group.second[0]);
            m_pairs.push_back({group.first[0], group.second[0]});
        }
    }

    void pairTranscripts(const Paths& consoles)
    {
        for (const QString& reference : consoles.empty() ? Paths() : m_references) {
            if (!isLog(reference) && formatOf(m_folder + u'/' + reference) != Format::Transcript)
                continue;
            QStringList candidates;
            for (const QString& console : consoles)
                if (stemOf(console) == stemOf(reference))
                    candidates.append(console);
            if (candidates.size() > 1)
                candidates.removeIf(
                    [&](const QString& path) { return QFileInfo(path).path() != QFileInfo(reference).path(); });
            if (candidates.size() != 1)
                continue;
            m_references.erase(reference);
            m_pairs.push_back({reference, candidates[0], true,
                               QString("Compared with what %1 printed.").arg(candidates[0].chopped(4))});
        }
    }

    std::vector<FilePair> finish()
    {
        std::map<QString, QStringList> unpairedByStem;
        const auto stem = [](const QString& path) { return QFileInfo(path).completeBaseName().toLower(); };
        for (const QString& actual : m_actuals) {
            m_pairs.push_back({{}, actual});
            unpairedByStem[stem(actual)].append(actual);
        }
        for (const QString& reference : m_references) {
            const QStringList alike = unpairedByStem[stem(reference)].mid(0, 3);
            const QString hint = "The run wrote %1. If that is the same output, pair the two in reprise.toml.";
            m_pairs.push_back({reference, {}, false, alike.isEmpty() ? QString() : hint.arg(alike.join(" and "))});
        }
        std::ranges::stable_sort(m_pairs, {}, [](const FilePair& pair) {
            return pair.actual.isEmpty() || pair.isConsole ? pair.reference : pair.actual;
        });
        return std::move(m_pairs);
    }

private:
    QString m_folder;
    Paths m_references;
    Paths m_actuals;
    std::vector<FilePair> m_pairs;
};

} // namespace

std::vector<FilePair> pairFiles(const QString& references, const QString& actuals, const CompareOptions& options)
{
    constexpr int folderDepth = 4;
    Pairer pairer(references, actuals);
    pairer.pairByHand(options.rules);
    pairer.pairBy([](const QString& path) { return path; });
    // The longest shared end of two paths decides, down to the name. macOS and Windows ignore case, and macOS
    // stores accents apart from their letters.
    for (int parts = folderDepth; parts >= 1; --parts) {
        const auto ending = [parts](const QString& path) { return path.section(u'/', -parts); };
        pairer.pairBy(ending);
        pairer.pairBy(
            [&](const QString& path) { return ending(path).normalized(QString::NormalizationForm_C).toLower(); });
    }
    pairer.pairTranscripts(filesOf(options.consoleFolder));
    return pairer.finish();
}

std::optional<OutputRule> ruleFor(const QString& path, const std::vector<OutputRule>& rules)
{
    std::optional<OutputRule> merged;
    for (const OutputRule& rule : rules) {
        if (!fits(rule, path))
            continue;
        if (!merged)
            merged.emplace();
        merged->path = rule.path;
        merged->reference = rule.reference.isEmpty() ? merged->reference : rule.reference;
        merged->relativeTolerance = rule.relativeTolerance ? rule.relativeTolerance : merged->relativeTolerance;
        merged->absoluteTolerance = rule.absoluteTolerance ? rule.absoluteTolerance : merged->absoluteTolerance;
        merged->ignoreLines += rule.ignoreLines;
        merged->ignoreColumns += rule.ignoreColumns;
    }
    return merged;
}

} // namespace reprise
