#include "job/delivery/export.h"

#include "job_options.h"

namespace reprise
{
namespace
{

Result<int> exportPackage(const Arguments& arguments, Terminal& terminal)
{
    const QString zip = arguments.value("out");
    if (zip.isEmpty())
        return fail("Say where the package goes.", "Add --out FILE.zip.");
    const auto job = TRY(Job::open(arguments.operand(0)));
    const QStringList added = TRY(exportJob(*job, zip, terminal.task()));
    const Report report = *TRY(job->state()).report;
    const QString verdict = nameOf(report.verdict);
    terminal.showResult(
        {{"format", reportFormat}, {"job", job->id()}, {"file", zip}, {"verdict", verdict}, {"added", toJson(added)}},
        QString("Wrote %1, with %2.\nIts README states the verdict `%3`: %4.")
            .arg(zip, added.join(", "), verdict, checkedOf(report)));
    return 0;
}

const bool exportVerb = registerVerb({"export",
                                      "Write the repaired package as a zip that runs without Reprise.",
                                      {"JOB"},
                                      {{"out", "The zip file to write.", "FILE"}},
                                      exportPackage});

} // namespace
} // namespace reprise
