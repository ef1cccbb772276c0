#include "base/files.h"
#include "base/paths.h"
#include "project/duplicates.h"
#include "project/evidence.h"
#include "project/file_kinds.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

FileRole input(const QString& reason)
{
    return {{}, Role::Input, false, false, reason};
}

FileRole reference(bool compared, const QString& reason)
{
    return {{}, Role::Reference, true, compared, reason, !compared};
}

/// Withheld because it may show results, but no result itself.
FileRole byProduct(const QString& reason)
{
    return {{}, Role::Reference, true, false, reason};
}

/// The surest touch; among equals, the first.
const Touch* surest(const std::vector<Touch>& touches)
{
    const auto found = std::ranges::max_element(
        touches, {}, [](const Touch& touch) { return std::tuple(touch.fit != Fit::Vague, touch.planned, touch.fit); });
    return found == touches.end() ? nullptr : &*found;
}

class RoleFinder
{
public:
    RoleFinder(const Project& project, const Plan& plan)
        : m_project(project), m_uses(project.program().fileUses()), m_evidence(gatherEvidence(project, plan, m_uses))
    {
        for (const Step& step : plan.steps)
            if (step.skipped.isEmpty())
                m_entries << step.entry;
        for (const Script& script : project.scripts()) {
            m_scriptsByStem.emplace(stemOfPath(script.path()), &script);
            if (isRDocument(script.path()))
                m_documents.push_back(&script);
        }
        for (const auto& [path, evidence] : m_evidence)
            m_allWritersRun &= !isRScript(path) || runs(path) || plan.leftOut.contains(path) ||
                               !m_uses.contains(path) ||
                               std::ranges::count(m_uses.at(path), FileUse::Kind::Write, &FileUse::kind) == 0;
        for (const QString& path : project.files)
            if (isCodeFile(path) && !m_uses.contains(path) && path != planFileName)
                m_otherCode += QString::fromUtf8(readFile(project.root + u'/' + path, MiB).value_or(QByteArray()));
    }

    bool runs(const QString& script) const { return m_evidence.at(script).isSourced || m_entries.contains(script); }

    FileRole roleOf(const QString& path) const
    {
        if (isCodeFile(path))
            return {{}, Role::Code, false, false, "Code."};
        const Evidence& evidence = m_evidence.at(path);
        if (evidence.isDownloaded)
            return input("The code downloads it, and the run has no network.");
        if (auto role = byReadsAndWrites(path, evidence))
            return *role;
        if (isDocumentation(path))
            return input("Documentation.");
        if (auto role = asKnitted(path))
            return *role;
        return byHabit(path, evidence);
    }

    /// Whether a file with the content of a reference is nevertheless data that the analysis starts from.
    bool isRealInput(const QString& path) const
    {
        if (isInOutputFolder(path) || isInOldFolder(path) || (isNamedAsResult(path) && !isInDataFolder(path)))
            return false;
        const Evidence& evidence = m_evidence.at(path);
        const auto feeds = [&](const Touch& touch) { return feedsAnalysis(m_project, *touch.use); };
        return std::ranges::any_of(evidence.reads, feeds) || std::ranges::any_of(evidence.mentions, feeds);
    }

    bool isNamesakeOfOutput(const QString& path) const { return m_evidence.at(path).namesakeOfOutput; }

private:
    static std::optional<FileRole> byReadsAndWrites(const QString& path, const Evidence& evidence)
    {
        const Touch* write = surest(evidence.writes);
        const Touch* read = surest(evidence.reads);
        if (write && write->fit != Fit::Exact && isDocumentation(path))
            write = nullptr;
        if (write && write->fit == Fit::Vague && !isInOutputFolder(path) &&
            (read || isInDataFolder(path) || !isPresentation(path) || suffixOfPath(write->use->path).isEmpty()))
            write = nullptr;
        if (read && read->fit == Fit::Vague &&
            (write || isSessionTrace(path) || suffixOfPath(read->use->path).isEmpty()))
            read = write && write->fit == Fit::Vague && read->order < write->order ? read : nullptr;
        if (read && write && read->fit == Fit::Name && write->fit > Fit::Name && isInOutputFolder(path) &&
            read->order < write->order)
            read = nullptr;
        if (read && !read->planned && (write ? write->planned : isInOutputFolder(path)))
            read = nullptr;
        if (!write)
            return read && (read->fit != Fit::Vague || !isInOutputFolder(path) || read->use->isPattern())
                       ? std::optional(input(QString("Read at %1.").arg(read->place())))
                       : std::nullopt;
        if (!read)
            return reference(
                write->planned,
                QString(write->planned ? "Written at %1." : "Written at %1, which does not run.").arg(write->place()));

        const auto comesFirst = [&](const Touch& other) {
            return other.fit >= read->fit && other.order < write->order;
        };
        const bool readFirst = std::ranges::any_of(evidence.reads, comesFirst) && !evidence.isCache;
        if (!write->planned)
            return input(QString("Read at %1; the script that writes it does not run.").arg(read->place()));
        if (readFirst)
            return input(QString("Read at %1 before it is written at %2.").arg(read->place(), write->place()));
        if (write->fit == Fit::Name && read->fit > Fit::Name)
            return input(QString("Read at %1; %2 writes to another folder.").arg(read->place(), write->place()));
        return FileRole{{},
                        Role::Intermediate,
                        true,
                        true,
                        QString("Written at %1, then read at %2.").arg(write->place(), read->place())};
    }

    bool isOnlyKnitted(const Script& document) const
    {
        const auto renders = [](const Touch& read) { return read.planned && read.use->function != u"knit"; };
        return !m_entries.contains(document.path()) &&
               std::ranges::none_of(m_evidence.at(document.path()).reads, renders);
    }

    std::optional<FileRole> asKnitted(const QString& path) const
    {
        static const QSet<QString> rendered{"html", "pdf", "docx", "md", "tex", "odt", "rtf", "pptx"};
        const auto from = [](const Script* script) { return QString("Rendered from %1.").arg(script->path()); };
        const auto withStem = [&](const QString& stem) {
            const auto [first, last] = m_scriptsByStem.equal_range(stem);
            return std::ranges::subrange(first, last) | std::views::values;
        };
        for (const QString& folder : folderOfPath(path).split(u'/')) {
            if (folder == u"_freeze")
                return byProduct("Kept by Quarto from an earlier rendering.");
            if (folder.endsWith("_cache") || folder.endsWith("_files"))
                for (const Script* script : withStem(folder.section(u'_', 0, -2)))
                    if (folder.endsWith("_cache") || isRDocument(script->path()))
                        return byProduct(from(script));
        }
        if (path.endsWith(".nb.html") && !withStem(stemOfPath(stemOfPath(path))).empty())
            return byProduct(from(withStem(stemOfPath(stemOfPath(path))).front()));
        for (const Script* script : withStem(stemOfPath(path))) {
            const bool isDocument = isRDocument(script->path());
            if (rendered.contains(suffixOfPath(path)) && (isDocument || !isInOutputFolder(path)))
                return reference(isDocument && runs(script->path()) &&
                                     suffixOfPath(path) == renderedSuffix(*script, isOnlyKnitted(*script)),
                                 from(script));
        }
        return std::nullopt;
    }

    FileRole byHabit(const QString& path, const Evidence& evidence) const
    {
        const QString name = nameOfPath(path);
        if (isSessionTrace(path))
            return byProduct("Left by an earlier session; it may show the results.");
        for (const Script* document : documentsNaming(name.mid(std::max<qsizetype>(name.lastIndexOf(u'.'), 0))))
            if (document->text().contains(name) && !document->code().contains(name))
                return input(QString("Part of the document %1.").arg(document->path()));
        const Touch* mention = surest(evidence.mentions);
        if (mention && !isPresentation(path) && (!isInOutputFolder(path) || isAssigned(*mention->use)))
            return input(QString("Named at %1.").arg(mention->place()));
        if (evidence.namesakeOfOutput && !isInDataFolder(path))
            return reference(false, "Has the name of an output; probably another version of it.");
        if (isInOutputFolder(path) || (isNamedAsResult(path) && !isInDataFolder(path))) {
            if (m_otherCode.contains(name))
                return reference(false, "An output of code that is not R.");
            const bool expected = m_allWritersRun && !isInOldFolder(path) && !name.startsWith(u'.') &&
                                  (mention || isInOutputFolder(path) || !isPresentation(path));
            return reference(expected, "Looks like an output, and no code reads it.");
        }
        if (isManuscript(path) || (isPresentation(path) && !isInDataFolder(path) && !isReadByUnknownName(evidence)))
            return reference(false, "A document or picture that no code reads; it may show the results.");
        return input("No code is known to write it.");
    }

    /// Those whose prose holds this ending of a name, so that not every file costs a search of every document.
    const std::vector<const Script*>& documentsNaming(const QString& ending) const
    {
        const auto [found, isNew] = m_documentsByEnding.try_emplace(ending);
        if (isNew)
            std::ranges::copy_if(m_documents, std::back_inserter(found->second), [&](const Script* document) {
                return document->text().count(ending) > document->code().count(ending);
            });
        return found->second;
    }

    static bool isReadByUnknownName(const Evidence& evidence)
    {
        return std::ranges::any_of(evidence.reads, [](const Touch& read) { return read.use->path != u"*"; });
    }

    static bool isAssigned(const FileUse& use) { return use.call && use.call->field == QLatin1String("rhs"); }

    const Project& m_project;
    const FileUses& m_uses;
    std::map<QString, Evidence> m_evidence;
    QSet<QString> m_entries;
    std::multimap<QString, const Script*> m_scriptsByStem;
    std::vector<const Script*> m_documents;
    mutable std::map<QString, std::vector<const Script*>> m_documentsByEnding;
    QString m_otherCode;
    bool m_allWritersRun = true;
};

void withholdDuplicates(std::vector<FileRole>& roles, const RoleFinder& finder, const QString& root,
                        QStringList originals)
{
    QHash<QString, FileRole*> withheld;
    for (FileRole& role : roles) {
        if (role.withheld) {
            originals << root + u'/' + role.path;
            withheld[originals.last()] = &role;
        }
    }
    DuplicateFinder duplicates(originals);
    for (FileRole& role : roles) {
        if (role.role != Role::Input || isDocumentation(role.path))
            continue;
        const QStringList repeated = duplicates.originalsOf(root + u'/' + role.path);
        if (repeated.isEmpty())
            continue;
        if (!finder.isRealInput(role.path)) {
            role = {role.path,
                    Role::Reference,
                    true,
                    false,
                    QString("A copy of the reference %1.").arg(nameOfPath(repeated[0])),
                    true};
            continue;
        }
        // Its twin can be had without any analysis, so a match would prove nothing.
        for (const QString& original : repeated)
            if (FileRole* twin = withheld.value(original); twin && std::exchange(twin->compared, false))
                twin->reason = QString("The same as the input %1.").arg(role.path);
    }
}

void applyCorrections(std::vector<FileRole>& roles, const Plan& plan)
{
    for (FileRole& role : roles) {
        auto chosen = plan.roles.find(role.path);
        if (chosen == plan.roles.end())
            chosen = std::ranges::find_if(plan.roles, [&](const auto& entry) {
                return entry.first.contains(u'*') && !isCodeFile(role.path) && fitsPattern(entry.first, role.path);
            });
        if (chosen == plan.roles.end() || role.path == planFileName ||
            std::ranges::count(plan.steps, role.path, &Step::entry) > 0)
            continue;
        const bool withheld = chosen->second == Role::Reference || chosen->second == Role::Intermediate;
        role = {role.path, chosen->second, withheld, withheld, QString("Set in %1.").arg(planFileName)};
    }
}

} // namespace

Result<std::vector<FileRole>> assignRoles(const Project& project, const Plan& plan, const QString& referenceFolder)
{
    const QString references = QFileInfo(referenceFolder).canonicalFilePath();
    if (!referenceFolder.isEmpty() && !QFileInfo(references).isDir())
        return fail(QString("There is no folder %1.").arg(referenceFolder),
                    "Give the folder that holds the published outputs.");
    if (!references.isEmpty() && (project.root + u'/').startsWith(references + u'/'))
        return fail("The folder of references holds the whole project.",
                    "Give the folder with the published outputs alone, or none to use those that the project ships.");

    const RoleFinder finder(project, plan);
    std::vector<FileRole> roles;
    for (const QString& path : project.files) {
        FileRole role = finder.roleOf(path);
        if (!references.isEmpty() && (project.root + u'/' + path).startsWith(references + u'/') && !finder.runs(path) &&
            (role.withheld || finder.isNamesakeOfOutput(path) || !finder.isRealInput(path)))
            role = reference(false, "In the folder of references.");
        role.path = path;
        roles.push_back(role);
    }
    applyCorrections(roles, plan);
    QStringList originals;
    if (!references.isEmpty())
        for (const QString& path : listFiles(references, {".git"}))
            originals << references + u'/' + path;
    withholdDuplicates(roles, finder, project.root, originals);
    // Once more, since a person's word also stands against the search for copies.
    applyCorrections(roles, plan);
    for (FileRole& role : roles)
        role.compared &= references.isEmpty();
    return roles;
}

} // namespace reprise
