#include "base/files.h"
#include "program/functions.h"
#include "project/file_kinds.h"
#include "repair/rules/names.h"
#include "repair/rules/tables.h"

#include <QRegularExpression>
#include <QTimeZone>

// What the code takes from its authors' computer: the locale, the time zone and the number of cores.

namespace reprise::rules
{
namespace
{

/// "German", "German_Germany.1252", "deu" and "de_DE" all give de_DE.UTF-8.
QString localeMeant(const QString& written)
{
    static const QRegularExpression posix(R"(^([a-z]{2})[_-]([A-Z]{2})\b)");
    if (const auto match = posix.match(written); match.hasMatch())
        return match.captured(1) + u'_' + match.captured(2) + ".UTF-8";
    const QString name = written.section(u'.', 0, 0).toLower();
    for (const QString& wanted : {name, name.section(u'_', 0, 0)})
        for (const QStringList& row : rowsOfTable("locales.tsv", 2))
            if (row[1].split(u',').contains(wanted))
                return row[0] + ".UTF-8";
    return {};
}

/// Sys.setlocale() only warns, and names of months and days then read as NA.
void addRefusedLocale(const Situation& situation, Findings& findings)
{
    static const QRegularExpression refused(R"(set locale to .(.+). cannot be honored)");
    for (const StepResult& step : situation.attempt->run.steps) {
        for (const Warning& warning :
             !situation.step || situation.step == &step ? step.warnings : std::vector<Warning>()) {
            const QString written = refused.match(warning.message).captured(1);
            Fix fix;
            fix.environment = situation.workbench.environmentSpec();
            const QString meant = localeMeant(written);
            if (meant.isEmpty() || std::exchange(fix.environment->locale, meant) == meant)
                continue;
            fix.why = QString("R now runs in the locale %1: the code asks for \"%2\", which does not exist here, and "
                              "dates and sorting follow the locale.")
                          .arg(meant, written);
            findings.push_back(
                {warning.position, QString("There is no locale \"%1\" here.").arg(written), Category::A, {fix}});
            return;
        }
    }
}

/// The zones that the documentation and the code name, each with its file.
std::vector<std::pair<QString, QString>> zonesNamed(const Situation& situation)
{
    static const QRegularExpression zone(
        R"(\b[A-Z][a-zA-Z]+(?:/[A-Z][\w-]+){1,2}|\b(?:[CEW]ES?T|[ECMP][SD]T|BST|JST|AE[SD]T)\b)");
    static const QHash<QString, QString> abbreviated{
        {"CET", "Europe/Berlin"},       {"CEST", "Europe/Berlin"},  {"EET", "Europe/Helsinki"},
        {"EEST", "Europe/Helsinki"},    {"BST", "Europe/London"},   {"EST", "America/New_York"},
        {"EDT", "America/New_York"},    {"CST", "America/Chicago"}, {"CDT", "America/Chicago"},
        {"MST", "America/Denver"},      {"MDT", "America/Denver"},  {"PST", "America/Los_Angeles"},
        {"PDT", "America/Los_Angeles"}, {"JST", "Asia/Tokyo"},      {"AEST", "Australia/Sydney"},
        {"AEDT", "Australia/Sydney"}};
    QStringList files = situation.project.files;
    files.removeIf([](const QString& file) { return !isDocumentation(file); });
    for (const Script* script : situation.flow.scripts())
        files << script->path();
    std::vector<std::pair<QString, QString>> zones;
    for (const QString& file : std::as_const(files)) {
        for (const auto& match :
             zone.globalMatch(decodeText(situation.workbench.read(file).value_or("").left(MiB)).text)) {
            const QString name = abbreviated.value(match.captured(), match.captured());
            if (zones.size() < 3 && name.contains(u'/') && QTimeZone::isTimeZoneIdAvailable(name.toLatin1()) &&
                std::ranges::count(zones | std::views::keys, name) == 0)
                zones.emplace_back(name, file);
        }
    }
    return zones;
}

void addTimeZones(const Situation& situation, Findings& findings)
{
    static const QStringList local{"as.POSIXct", "as.POSIXlt", "strptime", "strftime", "ISOdatetime",
                                   ".POSIXct",   "anytime",    "anydate",  "with_tz"};
    const auto& calls = situation.flow.calls();
    const auto call = std::ranges::find_if(calls, [&](const Call& one) {
        return local.contains(one.name) && !one.named("tz") && !one.named("tzone") && situation.concerns(*one.node);
    });
    const EnvironmentSpec now = situation.workbench.environmentSpec();
    if (call == calls.end() || now.timeZone != EnvironmentSpec().timeZone)
        return;
    Finding finding{
        situation.positionOf(*call->node),
        QString("%1 goes by the computer's time zone, which is %2 here.").arg(shown(call->name + "()"), now.timeZone)};
    const QString advice = "If times or days differ, set the authors' time_zone in reprise.toml or on the Plan page.";
    const auto zones = zonesNamed(situation);
    for (const auto& [zone, file] : zones) {
        Fix fix{QString("R now runs in the time zone %1, which %2 names: the zone decides on which day a moment falls.")
                    .arg(zone, file)};
        fix.environment = now;
        fix.environment->timeZone = zone;
        finding.candidates = {fix};
        finding.ifDropped = advice;
        findings.push_back(finding);
    }
    if (zones.empty())
        findings.push_back({finding.position, finding.problem + u' ' + advice});
}

/// Each worker has its own stream of random numbers. Trying counts until one matches would fit the code to the result.
void addCoreCount(const Situation& situation, Findings& findings)
{
    static const QStringList counting{"detectCores", "availableCores"};
    const auto& calls = situation.flow.calls();
    const bool draws = std::ranges::any_of(calls, [&](const Call& call) {
        return hasAnyTrait(call.name, {Trait::Draws, Trait::Resamples}) && situation.concerns(*call.node);
    });
    const auto count = std::ranges::find_if(calls, [&](const Call& call) {
        return counting.contains(call.name) && situation.suspects().includeScriptOf(*call.node);
    });
    if (draws && count != calls.end())
        findings.push_back(
            {situation.positionOf(*count->node),
             QString("The random draws depend on the number of cores, which %1 takes from the computer. Ask the "
                     "authors how many they had, and write that number in its place.")
                 .arg(shown(count->name + "()"))});
}

} // namespace

Findings findAuthorsSettings(const Situation& situation)
{
    Findings findings;
    if (situation.failure || situation.valuesDiffer())
        addRefusedLocale(situation, findings);
    if (situation.valuesDiffer()) {
        addTimeZones(situation, findings);
        addCoreCount(situation, findings);
    }
    return findings;
}

} // namespace reprise::rules
