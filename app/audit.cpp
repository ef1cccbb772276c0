#include "job/review/edit_audit.h"
#include "job_options.h"

namespace reprise
{
namespace
{

Result<int> verify(const Audit& edits, const Arguments& arguments, Terminal& terminal)
{
    auto created = TRY(Job::createAudit(edits, terminal.task()));
    const auto job = TRY(readyJob(std::move(created), arguments, terminal));
    TRY(job->run(terminal.task()));
    return finishJob(*job, arguments, terminal);
}

Result<int> audit(const Arguments& arguments, Terminal& terminal)
{
    if (arguments.has("out") && !arguments.has("verify"))
        return fail("--out needs a run.", "Add --verify, or use --json for the flags alone.");
    if (arguments.has("since") && !arguments.operand(1).isEmpty())
        return fail("--since compares a commit with the folder as it is.", "Leave out EDITED, or --since.");
    TRY(checkOutOption(arguments));
    const JobOptions project = TRY(readProjectOptions(arguments, arguments.operand(0)));
    const EditSource source = arguments.has("since")
                                  ? EditSource{EditSource::Kind::Uncommitted, arguments.value("since")}
                                  : TRY(editSourceNamed(project.project, arguments.operand(1)));
    const Audit edits = TRY(auditEdits(project, source, terminal.task()));
    if (arguments.has("verify"))
        return verify(edits, arguments, terminal);

    const FolderAudit& found = edits.found;
    QJsonArray changes;
    for (const FileChange& change : found.changes)
        changes.append(QJsonObject{{"file", change.path}, {"by", "person"}, {"why", "Edited elsewhere."}});
    QJsonObject result{
        {"format", reportFormat}, {"changes", changes}, {"flags", toJson(found.flags)}, {"notes", toJson(edits.notes)}};
    QStringList lines{QString("%1 changed; %2.")
                          .arg(counted(changes.size(), "file"),
                               found.flags.empty() ? "no flags" : counted(std::ssize(found.flags), "flag"))};
    for (const Flag& flag : found.flags)
        lines << QString("  %1 [%2] %3").arg(SourcePosition{flag.file, flag.line}.text(), flag.kind, flag.message);
    lines << edits.notes << "Nothing was run. Add --verify to run the edited code and compare its outputs.";
    if (arguments.has("keep")) {
        const QString job = TRY(Job::createAudit(edits, terminal.task()))->id();
        result["job"] = job;
        lines << QString("Accept or reject each change: reprise review %1 --changes").arg(job);
    }
    terminal.showResult(result, lines.join(u'\n'));
    return found.flags.empty() ? 0 : 1;
}

const bool auditVerb = registerVerb(
    {"audit",
     "Flag risky edits in a copy, a patch or a git range; with no EDITED, the uncommitted ones.",
     {"ORIGINAL", "[EDITED]"},
     projectOptions() + Options{{"since", "Audit all edits after this commit, committed or not.", "COMMIT"},
                                {"keep", "Keep the edits as a job, to review and apply."},
                                {"verify", "Also run the edited code on the original data, and compare."},
                                {"out", "With --verify: gets the report, the patch and the project.", "DIR"}},
     audit});

} // namespace
} // namespace reprise
