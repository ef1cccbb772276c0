#include "environment/doctor.h"

#include "report/report.h"
#include "terminal.h"
#include "verb.h"

namespace reprise
{
namespace
{

Result<int> doctor(const Arguments& arguments, Terminal& terminal)
{
    terminal.task().progress("Trying the container, R and each limit.");
    const auto checkups = examineMachine(arguments.has("env") ? arguments.value("env") : "auto", terminal.task());
    if (terminal.task().stopped())
        return cancelled();
    QStringList lines;
    for (const Checkup& checkup : checkups) {
        lines << nameOf(checkup.state).leftJustified(8) + checkup.topic.leftJustified(19) + checkup.finding;
        if (!checkup.advice.isEmpty())
            lines << QString(27, u' ') + checkup.advice;
    }
    const bool ready = canRunProjects(checkups);
    lines << QString()
          << (ready ? "Reprise can run projects here."
                    : "Reprise cannot run projects here until what is broken is mended.");
    terminal.showResult({{"format", reportFormat}, {"ready", ready}, {"checks", toJson(checkups)}}, lines.join(u'\n'));
    return ready ? 0 : setUpProblemExitCode;
}

const bool doctorVerb =
    registerVerb({"doctor",
                  "Show what works on this machine, and how to mend the rest.",
                  {},
                  {{"env", "Try auto, host, conda:VERSION or image:NAME; nothing is downloaded.", "KIND"}},
                  doctor});

} // namespace
} // namespace reprise
