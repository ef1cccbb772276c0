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

/// A step writes it, so it is `missing` when the run does not.
FileRole expectedOutput(const QString& reason)
{
    return {{}, Role::Reference, true, true, reason};
}

/// A result that no step is known to write. With `isPaired`, an output of its name in another folder is taken for it.
FileRole otherResult(Unchecked why, const QString& reason, bool isPaired = false)
{
    return {{}, Role::Reference, true, isPaired, reason, !isPaired, why};
}

/// No result of the code, but a run that writes it is compared with it.
FileRole mayShowResults(const QString& reason)
{
    return {{}, Role::Reference, true, false, reason, true};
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
        : m_project(project),
          m_uses(project.program().fileUses()),
          m_evidence(gatherEvidence(project, plan, m_uses)),
          m_deadWrites(namesWrittenInDeadCode(project))
    {
        for (const Step& step : plan.steps) {
            if (step.skipped.isEmpty())
                m_entries << step.entry;
            m_runsPipeline |=
                step.skipped.isEmpty() && (step.launch == Launch::Targets || step.launch == Launch::Drake);
        }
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
        if (m_runsPipeline && isPipelineStore(path) && !path.contains("_targets/user/"))
            return byProduct("Kept by the pipeline from an earlier run; every target is made anew.");
        if (isSiteAsset(path) && !m_documents.empty())
            return byProduct("Put there when a site or book was rendered.");
        const auto isVague = [](const Touch& touch) { return touch.fit == Fit::Vague; };
        if (isLeftByLatex(path) && std::ranges::all_of(evidence.reads, isVague) &&
            std::ranges::all_of(evidence.writes, isVague))
            return byProduct("Left by LaTeX.");
        if (evidence.isDownloaded)
            return input("The code downloads it, and the run has no network.");
        std::optional<FileRole> role = byReadsAndWrites(path, evidence);
        if (!role && isDocumentation(path))
            return input("Documentation.");
        if (!role)
            role = asKnitted(path);
        if (!role)
            role = byHabit(path, evidence);
        if (role->role == Role::Input && !isDocumentation(path))
            noteIfStored(*role, path, evidence);
        const auto feeds = [&](const Touch& read) { return feedsAnalysis(m_project, *read.use); };
        role->isData = !isPresentation(path) && !isNamedAsResult(path) &&
                       (isInDataFolder(path) || isCache(path) ||
                        (role->role == Role::Intermediate && std::ranges::any_of(evidence.reads, feeds)));
        return *role;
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
        if (write && write->fit != Fit::Exact && (isDocumentation(path) || path.endsWith(".Rhistory")))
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
        if (!read && !write->planned)
            return otherResult(Unchecked::ScriptNotRun,
                               QString("Written at %1, which does not run.").arg(write->place()));
        if (!read && write->fit == Fit::Vague)
            return otherResult(Unchecked::NotWritten, "No step is known to write it.", true);
        if (!read) {
            FileRole role = expectedOutput(QString("Written at %1.").arg(write->place()));
            // A function that we do not know may read it, where only the authors' own runs write it.
            role.mayBeCache = !evidence.mentions.empty() && isInDataFolder(path) && !isPresentation(path);
            return role;
        }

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
        const auto isConditional = [](const Touch& each) {
            return each.use->call && each.use->call->enclosing("if_statement");
        };
        return FileRole{.role = Role::Intermediate,
                        .withheld = true,
                        .compared = true,
                        .reason = QString("Written at %1, then read at %2.").arg(write->place(), read->place()),
                        .unchecked = write->fit == Fit::Vague ? std::optional(Unchecked::NotWritten) : std::nullopt,
                        .mayBeCache = std::ranges::all_of(evidence.writes, isConditional)};
    }

    bool isWrittenByOtherCode(const QString& path) const
    {
        static const QRegularExpression writing(R"(sav|export|out|esttab|estpost|write|to_\w+\(|log using|putexcel|>)",
                                                QRegularExpression::CaseInsensitiveOption);
        const qsizetype at = m_otherCode.indexOf(nameOfPath(path));
        const qsizetype lineStart = m_otherCode.lastIndexOf(u'\n', at) + 1;
        return at >= 0 && m_otherCode.mid(lineStart, at - lineStart).section(u'"', 0, 0).contains(writing);
    }

    /// Not enough to withhold it, since a run that does read it would fail.
    bool mayBeResultByName(const QString& path) const
    {
        const bool isNamedAsScript = (suffixOfPath(path) == u"txt" || suffixOfPath(path) == u"out") &&
                                     m_scriptsByStem.contains(stemOfPath(path));
        return isNamedAsResult(path) || (!isInDataFolder(path) && (isNamedAsStatistics(path) || isNamedAsScript));
    }

    /// An input may itself be a result: one that was saved to spare the wait, or that a script outside the plan makes.
    void noteIfStored(FileRole& role, const QString& path, const Evidence& evidence) const
    {
        const Touch* write = surest(evidence.writes);
        const Touch* read = surest(evidence.reads);
        const bool isWritten =
            write && write->fit > Fit::Vague && !(write->fit == Fit::Name && read && read->fit > Fit::Name);
        const bool hasResultsName = isInOutputFolder(path) || isSavedResult(path) || isCache(path) ||
                                    (isPresentation(path) && isNamedAsResult(path));
        const auto deadWrite = m_deadWrites.find(nameOfPath(path));
        if (isWritten && !write->planned) {
            role.unchecked = Unchecked::ScriptNotRun;
        } else if (!isWritten && deadWrite != m_deadWrites.end()) {
            role.unchecked = Unchecked::OnlyRead;
            role.reason = QString("The code in %1 that saves it is commented out, or not run.").arg(deadWrite->second);
        } else if (!isWritten && isWrittenByOtherCode(path)) {
            role.unchecked = Unchecked::OtherLanguage;
            role.reason = "An output of code that is not R.";
        } else if ((isWritten || hasResultsName || evidence.isReadOrComputed) && !nameOfPath(path).startsWith(u'.')) {
            role.unchecked = Unchecked::OnlyRead;
        } else if (!read && evidence.mentions.empty() && mayBeResultByName(path)) {
            role.unchecked = Unchecked::NotWritten;
            role.reason = "Named like a result, and no code is known to write it.";
        }
        // A package may keep its own cache under a name that it is given, as brm(file = ) does.
        const auto loadsData = [](const Touch& mention) { return mention.use->function == u"data"; };
        const bool isReadUnseen =
            (!read || read->fit == Fit::Vague) && std::ranges::none_of(evidence.mentions, loadsData);
        role.mayBeCache = (write && write->planned && (isWritten || evidence.isTestedFor)) || isCache(path) ||
                          (isSavedObject(path) && (evidence.isTestedFor || isReadUnseen));
        // It is in the run's sight, since the run reads it first, but in no repairer's.
        role.compared = isWritten && write->planned && looksLikeResult(path);
    }

    bool isOnlyKnitted(const Script& document) const
    {
        const auto renders = [](const Touch& read) {
            return read.planned && read.use->function != u"knit" && read.use->function != u"Sweave";
        };
        // A Sweave document as a step is knitted to LaTeX, and not typeset.
        return (!m_entries.contains(document.path()) || suffixOfPath(document.path()) == u"rnw") &&
               std::ranges::none_of(m_evidence.at(document.path()).reads, renders);
    }

    std::optional<FileRole> asKnitted(const QString& path) const
    {
        static const QSet<QString> rendered{"html", "pdf", "docx", "md", "tex", "odt", "rtf", "pptx"};
        const auto from = [](const Script* script) { return QString("Rendered from %1.").arg(script->path()); };
        const auto notRendered = [](const Script* script) {
            return QString("Rendered from %1, in a format that the run does not make.").arg(script->path());
        };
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
                        return path.contains("_files/figure-") ? otherResult(Unchecked::SecondFormat, from(script))
                                                               : byProduct(from(script));
        }
        if (path.endsWith(".nb.html") && !withStem(stemOfPath(stemOfPath(path))).empty())
            return otherResult(Unchecked::SecondFormat, notRendered(withStem(stemOfPath(stemOfPath(path))).front()));
        for (const Script* script : withStem(stemOfPath(path))) {
            const bool isDocument = isRDocument(script->path());
            if (!rendered.contains(suffixOfPath(path)) || (!isDocument && isInOutputFolder(path)))
                continue;
            if (!runs(script->path()))
                return otherResult(Unchecked::ScriptNotRun,
                                   QString("Rendered from %1, which does not run.").arg(script->path()));
            if (isDocument && suffixOfPath(path) == renderedSuffix(*script, isOnlyKnitted(*script)))
                return expectedOutput(from(script));
            return isDocument
                       ? otherResult(Unchecked::SecondFormat, notRendered(script))
                       : otherResult(Unchecked::NotWritten,
                                     QString("Named like %1, which is not known to write it.").arg(script->path()));
        }
        return std::nullopt;
    }

    FileRole byHabit(const QString& path, const Evidence& evidence) const
    {
        const QString name = nameOfPath(path);
        if (isLog(path) && !isInDataFolder(path) && !name.startsWith(u'.'))
            return asLog(path);
        if (suffixOfPath(path) == u"ipynb")
            return otherResult(Unchecked::OtherLanguage, "A Jupyter notebook, which Reprise does not run.");
        if (name.startsWith("Rplots"))
            return otherResult(Unchecked::NotWritten, "The plots of an earlier session.");
        if (isSessionTrace(path))
            return byProduct("Left by an earlier session; it may show the results.");
        for (const Script* document : documentsNaming(name.mid(std::max<qsizetype>(name.lastIndexOf(u'.'), 0))))
            if (document->text().contains(name) && !document->code().contains(name))
                return input(QString("Part of the document %1.").arg(document->path()));
        const Touch* mention = surest(evidence.mentions);
        if (mention && !isPresentation(path) && (!isInOutputFolder(path) || isAssigned(*mention->use)))
            return input(QString("Named at %1.").arg(mention->place()));
        if (isPipelineStore(path))
            return input("Kept by a pipeline from an earlier run.");
        if (evidence.namesakeOfOutput && !isInDataFolder(path))
            return otherResult(Unchecked::OtherVersion, "Has the name of an output; probably another version of it.");
        if (isInOutputFolder(path) || (isNamedAsResult(path) && !isInDataFolder(path))) {
            if (name.startsWith(u'.'))
                return mayShowResults("A hidden file among the outputs.");
            if (m_otherCode.contains(name))
                return otherResult(Unchecked::OtherLanguage, "An output of code that is not R.");
            const bool isPaired =
                m_allWritersRun && !isInOldFolder(path) && (mention || isInOutputFolder(path) || !isPresentation(path));
            return otherResult(Unchecked::NotWritten, "Looks like an output, and no step is known to write it.",
                               isPaired);
        }
        if (isManuscript(path))
            return mayShowResults("A manuscript; it may show the results.");
        if (isPresentation(path) && !isInDataFolder(path) && !isReadByUnknownName(evidence))
            return otherResult(Unchecked::NotWritten, "A document or picture that no code is known to read or write.");
        return input("No code is known to write it.");
    }

    bool isLeftByLatex(const QString& path) const
    {
        static const QRegularExpression ending(
            R"((\.(aux|bbl|bcf|blg|fdb_latexmk|fls|lof|lot|nav|snm|toc|run\.xml|synctex\.gz)|-blx\.bib)$)");
        const auto match = ending.match(path);
        if (!match.hasMatch() || !m_scriptsByStem.contains(nameOfPath(path.left(match.capturedStart()))))
            return false;
        // Without its sources, a typeset bibliography cannot be made again.
        return !path.endsWith(".bbl") || std::ranges::any_of(m_project.files, [](const QString& file) {
            return suffixOfPath(file) == u"bib" && !file.endsWith("-blx.bib");
        });
    }

    FileRole asLog(const QString& path) const
    {
        const QString stem = stemOfPath(path);
        const auto isSibling = [&](const char* suffix) {
            return m_project.files.contains(QDir::cleanPath(folderOfPath(path) + u'/' + stem + suffix));
        };
        if (suffixOfPath(path) == u"log" && std::ranges::any_of(std::array{".tex", ".Rmd", ".Rnw", ".qmd"}, isSibling))
            return byProduct("Left by LaTeX.");
        if (suffixOfPath(path) == u"smcl" || isSibling(".do") || isSibling(".sas"))
            return otherResult(Unchecked::OtherLanguage, "The log of code that is not R.");
        return otherResult(Unchecked::Log, "The log of an earlier session, which no step writes.", true);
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
    std::map<QString, QString> m_deadWrites;
    QSet<QString> m_entries;
    std::multimap<QString, const Script*> m_scriptsByStem;
    std::vector<const Script*> m_documents;
    mutable std::map<QString, std::vector<const Script*>> m_documentsByEnding;
    QString m_otherCode;
    bool m_allWritersRun = true;
    bool m_runsPipeline = false;
};

void withholdDuplicates(std::vector<FileRole>& roles, const RoleFinder& finder, const QString& root,
                        QStringList originals, const SeenInRuns& seen)
{
    QHash<QString, FileRole*> withheld;
    for (FileRole& role : roles) {
        if (role.withheld) {
            originals << root + u'/' + role.path;
            withheld[originals.last()] = &role;
        }
    }
    DuplicateFinder duplicates(originals);
    const auto copyOf = [](const FileRole& role, const QString& original) {
        FileRole copy = mayShowResults(QString("A copy of the reference %1.").arg(nameOfPath(original)));
        copy.path = role.path;
        return copy;
    };
    for (FileRole& role : roles) {
        const bool isUnpairedResult = role.withheld && role.unchecked && !role.compared;
        if ((role.role != Role::Input && !isUnpairedResult) || isDocumentation(role.path) || role.isSetByPerson ||
            seen.needed.contains(role.path) || seen.updated.contains(role.path))
            continue;
        for (const QString& original : duplicates.originalsOf(root + u'/' + role.path)) {
            FileRole* twin = withheld.value(original);
            if (isUnpairedResult) {
                // What its twin's check shows holds for it too.
                if (twin && twin->compared)
                    role = copyOf(role, original);
            } else if (!finder.isRealInput(role.path) && !role.mayBeCache) {
                role = copyOf(role, original);
            } else if (twin && !twin->isSetByPerson && finder.isRealInput(role.path)) {
                // Its twin can be had without any analysis, so a match proves nothing.
                twin->isData = true;
                twin->reason = QString("The same as the input %1.").arg(role.path);
                if (twin->unchecked)
                    *twin = {twin->path, twin->role, true, false, twin->reason, true, {}, true};
            }
        }
    }
}

void applyWhatRunsShowed(std::vector<FileRole>& roles, const SeenInRuns& seen)
{
    const auto setOf = [](const QStringList& files) { return QSet<QString>(files.begin(), files.end()); };
    const QSet<QString> written = setOf(seen.written);
    const QSet<QString> needed = setOf(seen.needed);
    for (FileRole& role : roles) {
        if (written.contains(role.path) && isPipelineStore(role.path)) {
            role = {role.path, Role::Reference, true, false, role.reason};
        } else if (written.contains(role.path)) {
            const bool mayStayUnwritten = role.unchecked || role.mayBeCache;
            role = {.path = role.path,
                    .role = Role::Reference,
                    .withheld = true,
                    .compared = true,
                    .reason = role.withheld ? role.reason : "A run showed that the code does without it.",
                    .unchecked = mayStayUnwritten ? std::optional(Unchecked::NotWritten) : std::nullopt,
                    .isData = role.isData};
        } else if (seen.updated.contains(role.path)) {
            role = {.path = role.path,
                    .role = role.role == Role::Code ? Role::Code : Role::Input,
                    .compared = true,
                    .reason = "The run needs it, and changes it.",
                    .isData = role.isData || role.role == Role::Code};
            role.isBlanked = seen.blanked.contains(role.path);
            if (!role.isBlanked && role.role != Role::Code)
                role.unchecked = Unchecked::CarriedOver;
        } else if (needed.contains(role.path)) {
            if (role.withheld)
                role = {role.path, Role::Input, false, true, role.reason, false, Unchecked::OnlyRead, role.isData};
            if (role.unchecked == Unchecked::OnlyRead)
                role.reason = "The run reads it, and does not make it when it is withheld.";
            role.mayBeCache = false;
        }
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
        const bool hasWriter = role.withheld && role.compared && !role.unchecked;
        role = {.path = role.path,
                .role = chosen->second,
                .withheld = withheld,
                .compared = withheld,
                .reason = QString("Set in %1.").arg(planFileName),
                .unchecked = withheld && !hasWriter ? std::optional(Unchecked::NotWritten) : std::nullopt,
                .isData = chosen->second == Role::Intermediate,
                .isSetByPerson = true};
    }
}

} // namespace

Result<std::vector<FileRole>> assignRoles(const Project& project, const Plan& plan, const QString& referenceFolder,
                                          const SeenInRuns& seen)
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
            role = mayShowResults("In the folder of references.");
        role.path = path;
        roles.push_back(role);
    }
    applyWhatRunsShowed(roles, seen);
    applyCorrections(roles, plan);
    QStringList originals;
    if (!references.isEmpty())
        for (const QString& path : listFiles(references, {".git"}))
            originals << references + u'/' + path;
    withholdDuplicates(roles, finder, project.root, originals, seen);
    for (FileRole& role : roles)
        role.compared &= references.isEmpty();
    return roles;
}

} // namespace reprise
