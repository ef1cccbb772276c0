#include "base/paths.h"
#include "program/file_uses.h"

namespace reprise
{
namespace
{

/// How many of the last parts of both paths agree.
qsizetype commonTail(const QStringList& pattern, const QStringList& file)
{
    qsizetype count = 0;
    while (count < pattern.size() && count < file.size() &&
           fitsPattern(pattern[pattern.size() - 1 - count], file[file.size() - 1 - count]))
        ++count;
    return count;
}

bool saysNothingOfName(const QString& name)
{
    const QString stem = name.contains(u'.') ? stemOfPath(name) : name;
    return std::ranges::count_if(stem, [](QChar character) { return character.isLetterOrNumber(); }) < 2;
}

/// editDistance() <= slips, but most pairs of names are told apart after a few characters.
bool isWithinSlips(QStringView one, QStringView other, int slips)
{
    if (qAbs(one.size() - other.size()) > slips)
        return false;
    const qsizetype same = std::ranges::mismatch(one, other).in1 - one.begin();
    one = one.sliced(same);
    other = other.sliced(same);
    if (one.isEmpty() || other.isEmpty())
        return true;
    if (slips-- == 0)
        return false;
    const bool swapped = one.size() > 1 && other.size() > 1 && one[0] == other[1] && one[1] == other[0];
    return isWithinSlips(one.sliced(1), other.sliced(1), slips) || isWithinSlips(one.sliced(1), other, slips) ||
           isWithinSlips(one, other.sliced(1), slips) ||
           (swapped && isWithinSlips(one.sliced(2), other.sliced(2), slips));
}

} // namespace

bool fitsPattern(QStringView pattern, QStringView text)
{
    qsizetype at = 0;
    qsizetype star = -1;
    qsizetype resumeAt = 0;
    for (qsizetype position = 0; position < text.size();) {
        if (at < pattern.size() && pattern[at] == u'*') {
            star = at++;
            resumeAt = position;
        } else if (at < pattern.size() && (pattern[at] == u'?' || pattern[at].toLower() == text[position].toLower())) {
            ++at;
            ++position;
        } else if (star >= 0) {
            at = star + 1;
            position = ++resumeAt;
        } else {
            return false;
        }
    }
    return std::ranges::all_of(pattern.sliced(at), [](QChar character) { return character == u'*'; });
}

FileIndex::FileIndex(const QStringList& files)
{
    for (const QString& file : files) {
        const QStringList parts = file.normalized(QString::NormalizationForm_C).split(u'/');
        m_byName.emplace(parts.last().toLower(), Entry{file, parts});
    }
}

FileIndex FileIndex::ofScripts(const std::vector<Script>& scripts)
{
    QStringList paths;
    for (const Script& script : scripts)
        paths << script.path();
    return FileIndex(paths);
}

QStringList FileIndex::filesNamed(const QString& name) const
{
    QStringList files;
    const auto [first, last] = m_byName.equal_range(name.normalized(QString::NormalizationForm_C).toLower());
    for (const auto& [key, entry] : std::ranges::subrange(first, last))
        files << entry.file;
    return files;
}

std::vector<FileMatch> FileIndex::find(const FileUse& use, const QString& startFolder) const
{
    const QString path = use.fullPath().normalized(QString::NormalizationForm_C);
    const QStringList starts{startFolder, folderOfPath(use.script), "."};
    const bool isRead = use.kind == FileUse::Kind::Read;
    const auto [answer, isNew] = m_answers.try_emplace((isRead ? "r" : "-") + path + u'\n' + starts.join(u'\n'));
    if (isNew)
        answer->second = search(path, starts, isRead);
    return answer->second;
}

std::vector<const FileIndex::Entry*> FileIndex::named(const QString& name) const
{
    const bool wild = name.contains(u'*');
    const QString start = wild ? name.section(u'*', 0, 0).section(u'?', 0, 0) : name;
    std::vector<const Entry*> entries;
    for (auto entry = m_byName.lower_bound(start);
         entry != m_byName.end() && (wild ? entry->first.startsWith(start) : entry->first == name); ++entry)
        if (!wild || fitsPattern(name, entry->first))
            entries.push_back(&entry->second);
    return entries;
}

std::vector<FileMatch> FileIndex::misspelt(const QString& name) const
{
    std::vector<FileMatch> matches;
    for (const auto& [other, entry] : m_byName)
        if (isWithinSlips(other, name, 2))
            matches.push_back({entry.file, Fit::Vague});
    return matches;
}

std::vector<FileMatch> FileIndex::search(const QString& path, const QStringList& startFolders, bool isRead) const
{
    const QString name = nameOfPath(path).toLower();
    const bool wild = name.contains(u'*');
    const std::vector<const Entry*> candidates = named(name);
    std::vector<FileMatch> matches;
    if (candidates.empty())
        return !wild && isRead ? misspelt(name) : matches;

    const Fit whole = !wild ? Fit::Exact : saysNothingOfName(name) ? Fit::Vague : Fit::Pattern;
    for (const QString& start : startFolders) {
        const QStringList wanted =
            (path.startsWith(projectRootMark) ? path.mid(projectRootMark.size() + 1) : joinedPath(start, path))
                .split(u'/');
        for (const Entry* entry : candidates)
            if (entry->parts.size() == wanted.size() && commonTail(wanted, entry->parts) == wanted.size())
                matches.push_back({entry->file, whole});
        if (!matches.empty())
            return matches;
    }

    const QStringList wanted = path.split(u'/');
    const bool folderIsUnknown = isAbsolutePath(path) || path.startsWith(u'*');
    qsizetype best = 0;
    for (const Entry* entry : candidates) {
        const auto& [file, parts] = *entry;
        const qsizetype tail = commonTail(wanted, parts);
        const bool inPlace = tail > 1 || (folderIsUnknown && parts.size() == 1);
        if (tail < best || (whole == Fit::Vague && !inPlace))
            continue;
        if (tail > best)
            matches.clear();
        best = tail;
        matches.push_back({file, inPlace ? whole : Fit::Name});
    }
    return matches;
}

} // namespace reprise
