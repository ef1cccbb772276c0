#include "job/judging/ledger.h"

#include "base/paths.h"
#include "project/file_kinds.h"

namespace reprise
{
namespace
{

void leaveUnchecked(OutputComparison& output, Unchecked why, const QString& explanation)
{
    output = {.path = output.path,
              .referencePath = output.referencePath,
              .verdict = OutputVerdict::Unchecked,
              .writtenBy = output.writtenBy,
              .notes =
                  QStringList(explanation) + (output.verdict == OutputVerdict::Missing ? output.notes : QStringList()),
              .unchecked = why,
              .isData = output.isData};
}

/// The step whose printed output stands in for this log, or null.
const Step* stepOfLog(const Plan& plan, const RunRecord& run, const OutputComparison& output)
{
    if (output.referencePath.isEmpty() || output.comparedBy == ComparedBy::Nothing ||
        run.run.filesWritten.contains(output.path))
        return nullptr;
    const auto step = std::ranges::find(plan.steps, output.writtenBy, &Step::entry);
    return step == plan.steps.end() ? nullptr : &*step;
}

bool hasOwnProcess(const Plan& plan, const Step& step)
{
    return !step.sharesProcess && step.runBy.isEmpty() && (&step == &plan.steps.back() || !(&step + 1)->sharesProcess);
}

/// Not the prepared data that an analysis starts from, nor a picture that a document includes.
bool isStoredResult(const FileRole& file)
{
    if (file.withheld || !file.unchecked || file.unchecked == Unchecked::NotWritten || isPresentation(file.path))
        return false;
    if (file.unchecked == Unchecked::ScriptNotRun && isNamedAsPreparedData(file.path))
        return false;
    const bool codeCouldMakeIt = file.unchecked == Unchecked::OnlyRead || file.unchecked == Unchecked::CarriedOver;
    return looksLikeResult(file.path) || (codeCouldMakeIt && !isInDataFolder(file.path));
}

class Ledger
{
public:
    Ledger(const JobWorkspace& workspace, RunRecord& run)
        : m_workspace(workspace), m_run(run), m_read(run.run.filesRead.begin(), run.run.filesRead.end())
    {
    }

    void addShippedFiles()
    {
        QHash<QString, size_t> byReference;
        for (size_t index = 0; index < m_run.outputs.size(); ++index)
            byReference[m_run.outputs[index].referencePath] = index;
        for (const FileRole& file : m_workspace.record().files) {
            if (!byReference.contains(file.path) && !file.unchecked)
                continue;
            if (!byReference.contains(file.path)) {
                byReference[file.path] = m_run.outputs.size();
                m_run.outputs.push_back({file.path, file.path, OutputVerdict::Missing});
            }
            settle(m_run.outputs[byReference[file.path]], file);
        }
        std::erase_if(m_run.outputs, [](const OutputComparison& output) { return output.path.isEmpty(); });
    }

    void addLinks()
    {
        const auto isListed = [&](const QString& path) {
            return std::ranges::any_of(m_run.outputs, [&](const OutputComparison& output) {
                return (output.referencePath + u'/').startsWith(path + u'/');
            });
        };
        for (const auto& [link, target] : m_workspace.record().links) {
            const auto below = m_run.run.filesWritten.lower_bound(link + u'/');
            const bool isWritten = m_run.run.filesWritten.contains(link) ||
                                   (below != m_run.run.filesWritten.end() && below->first.startsWith(link + u'/'));
            const bool looksLikeOne =
                !isCodeFile(link) && !isDocumentation(link) && (looksLikeResult(link) || isInOutputFolder(link + "/x"));
            if ((!isWritten && !looksLikeOne) || isListed(target))
                continue;
            std::erase_if(m_run.outputs, [path = link](const OutputComparison& output) {
                return output.path == path && output.verdict == OutputVerdict::New;
            });
            leaveUnchecked(m_run.outputs.emplace_back(OutputComparison{link}), Unchecked::Link,
                           "It is a link, which Reprise does not follow. Put a copy of the file in its place.");
        }
    }

    /// A table that was only formatted from a stored fit matches whatever the code would estimate.
    void discountWhatIsOnlyFormatted()
    {
        std::optional<Dependence> dependence;
        for (const FileRole& stored : m_workspace.record().files) {
            if (!isStoredResult(stored) || !m_read.contains(stored.path))
                continue;
            if (!dependence)
                dependence.emplace(m_workspace.program(), outlineOf(m_workspace.plan(), m_run));
            for (OutputComparison& output : m_run.outputs)
                if (output.matches() && dependence->onlyFormats(output.path, stored.path))
                    leaveUnchecked(output, Unchecked::FromStored,
                                   QString("It matches, but is only formatted from %1, which the run did not compute.")
                                       .arg(stored.path));
        }
    }

private:
    /// Clears the path of what turns out to be no result.
    void settle(OutputComparison& output, const FileRole& file) const
    {
        output.isData = file.isData;
        const bool wasRead = m_read.contains(file.path) || (!m_run.run.fullyWatched && !file.withheld);
        if (const Step* step = stepOfLog(m_workspace.plan(), m_run, output)) {
            // Only R CMD BATCH's own transcript of one script is known to hold what that script prints.
            const bool isExact = suffixOfPath(file.path) == u"rout" && hasOwnProcess(m_workspace.plan(), *step);
            if (!isExact && !output.matches())
                leaveUnchecked(
                    output, Unchecked::Log,
                    QString("It is not what %1 printed, but a log may hold more than that.").arg(step->entry));
        } else if (output.verdict == OutputVerdict::Missing && file.unchecked) {
            const bool isInput = wasRead && file.unchecked == Unchecked::NotWritten;
            if (isInput || (!wasRead && isCache(file.path)))
                output.path.clear();
            else if (!wasRead && file.unchecked >= Unchecked::OnlyRead)
                leaveUnchecked(output, Unchecked::NotWritten, "The run neither read nor wrote it.");
            else
                leaveUnchecked(output, std::min(*file.unchecked, Unchecked::OnlyRead), file.reason);
        } else if (output.matches() && file.unchecked == Unchecked::CarriedOver) {
            leaveUnchecked(output, Unchecked::CarriedOver,
                           "It matches, but the run needs the shipped file to write it, and may have kept its values.");
        }
    }

    const JobWorkspace& m_workspace;
    RunRecord& m_run;
    const QSet<QString> m_read;
};

} // namespace

void accountForResults(const JobWorkspace& workspace, RunRecord& run)
{
    Ledger ledger(workspace, run);
    if (workspace.record().usesShippedReferences()) {
        ledger.addShippedFiles();
        ledger.addLinks();
    }
    ledger.discountWhatIsOnlyFormatted();
}

std::vector<UncomparedFile> uncomparedFiles(const JobWorkspace& workspace, const std::vector<OutputComparison>& outputs)
{
    QSet<QString> listed;
    for (const OutputComparison& output : outputs)
        if (workspace.record().usesShippedReferences())
            listed << output.referencePath;
    const JobRecord& record = workspace.record();
    std::vector<UncomparedFile> files;
    for (const FileRole& file : record.files) {
        const bool isReference = !record.referenceSource.isEmpty() &&
                                 (record.original + u'/' + file.path).startsWith(record.referenceSource + u'/');
        if ((file.withheld || file.unchecked) && !listed.contains(file.path) && !isReference)
            files.push_back({file.path, file.reason, file.withheld});
    }
    return files;
}

RunOutline outlineOf(const Plan& plan, const RunRecord& run)
{
    RunOutline outline;
    for (const Step& step : plan.steps)
        if (step.skipped.isEmpty())
            outline.entries.push_back({step.entry, step.workingFolder, step.sharesProcess});
    for (const auto& [file, position] : run.run.filesWritten)
        outline.writers[file] = {position.file, position.line};
    for (const auto& [file, positions] : run.run.readers)
        for (const SourcePosition& position : positions)
            outline.readers[file].push_back({position.file, position.line});
    for (const OutputComparison& output : run.outputs)
        if (const Step* step = stepOfLog(plan, run, output))
            outline.transcripts[output.path] = step->entry;
    return outline;
}

QStringList matchingOutputs(const RunRecord& run)
{
    QStringList paths;
    for (const OutputComparison& output : run.outputs)
        if (output.matches() && !output.vacuous)
            paths << output.path;
    return paths;
}

} // namespace reprise
