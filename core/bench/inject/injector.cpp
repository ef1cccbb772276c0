#include "bench/inject/injector.h"

#include "base/copying.h"
#include "base/files.h"

#include <QDir>

namespace reprise
{
namespace
{

constexpr int triesOfEachKind = 4;
constexpr int triesOfChosenKind = 16;

QStringList kindsOf(FaultCategory category)
{
    QStringList names;
    for (const FaultKind& kind : faultKinds())
        if (kind.category == category)
            names << kind.name;
    return names;
}

std::vector<FaultCategory> mixedInto(const CaseRequest& request)
{
    using enum FaultCategory;
    if (request.alone || request.category == A || request.category == Silent)
        return {};
    return request.category == B ? std::vector{A} : std::vector{B, A};
}

} // namespace

Result<> checkCaseRequest(const CaseRequest& request)
{
    if (request.kind.isEmpty() || kindsOf(request.category).contains(request.kind))
        return {};
    return fail(QString("Category %1 has no fault named \"%2\".").arg(nameOf(request.category), request.kind),
                QString("Choose one of %1.").arg(kindsOf(request.category).join(", ")));
}

Result<Injector> Injector::open(const JobOptions& project, const Task& task)
{
    return Injector(TRY(checkSoundProject(project, task)));
}

Result<InjectedCase> Injector::inject(const CaseRequest& request, const QString& folder, const Task& task)
{
    TRY(checkCaseRequest(request));
    TRY(checkVacant(folder));
    Dice dice(request.seed, nameOf(request.category));
    const std::optional<Fault> leading = TRY(draw(request.category, request.kind, {}, dice, task));
    if (!leading)
        return fail(QString("%1 has no place for %2: no such edit that was tried makes it %3.")
                        .arg(study(),
                             request.kind.isEmpty() ? "a fault of the category " + nameOf(request.category)
                                                    : faultKindNamed(request.kind)->description,
                             request.category == FaultCategory::Silent ? "run and give other numbers" : "break"),
                    "Choose another category or kind of fault, or a larger project.");
    Faults faults{*leading};
    for (const FaultCategory category : mixedInto(request))
        if (const auto more = TRY(draw(category, {}, faults, dice, task)))
            faults.push_back(*more);

    const Effect effect = TRY(effectOf(faults, task));
    if (effect == Effect::None)
        return fail(QString("The faults of seed %1 do not break %2.").arg(request.seed).arg(study()),
                    "Try another seed.");
    const auto key = TRY(makeKey(m_sound.material, faults));
    InjectedCase made{{QDir(folder).absolutePath(), m_sound.folder.info},
                      key,
                      effect == Effect::Fails ? Verdict::Failed : Verdict::Different};
    made.folder.info.id = caseId(study(), request.category, request.seed);
    made.folder.info.category = request.category;
    made.folder.info.seed = request.seed;
    TRY(makeWhole(folder, [&](const QString& staged) { return write(faults, made, staged); }));
    return made;
}

Result<std::optional<Fault>> Injector::draw(FaultCategory category, const QString& kind, const Faults& chosen,
                                            Dice& dice, const Task& task)
{
    const Material& material = m_sound.material;
    QStringList kinds = kind.isEmpty() ? kindsOf(category) : QStringList{kind};
    dice.shuffle(kinds);
    for (const QString& name : kinds) {
        int triesLeft = kind.isEmpty() ? triesOfEachKind : triesOfChosenKind;
        for (const Fault& candidate : candidatesOf(*faultKindNamed(name), material, dice)) {
            if (std::ranges::any_of(chosen, [&](const Fault& other) { return collide(material, candidate, other); }))
                continue;
            if (TRY(suits(category, candidate, task)))
                return candidate;
            if (--triesLeft == 0)
                break;
        }
    }
    return std::nullopt;
}

Result<bool> Injector::suits(FaultCategory category, const Fault& fault, const Task& task)
{
    // An edit may need a character that the script's encoding lacks.
    if (!brokenFiles(m_sound.material, {fault}))
        return false;
    // This spares a run; the finished case is run in any event.
    if (breaksParsing(m_sound.material, fault))
        return fault.kind.startsWith("syntax-");
    const Effect effect = TRY(effectOf({fault}, task));
    if (category == FaultCategory::Silent)
        return effect == Effect::ChangesValues;
    return category == FaultCategory::A ? effect == Effect::Fails : effect != Effect::None;
}

Result<Injector::Effect> Injector::effectOf(const Faults& faults, const Task& task)
{
    const FileEdits broken = TRY(brokenFiles(m_sound.material, faults));
    if (const auto known = m_effects.find(fingerprintOf(broken)); known != m_effects.end())
        return known->second;

    JobOptions options = m_sound.folder.jobOptions();
    // A fault can make a loop endless.
    options.timeout = std::chrono::seconds(60 + std::lround(10 * m_sound.seconds));
    const FileEdits unbroken = restoredFiles(TRY(makeKey(m_sound.material, faults)).unbroken);
    const Result<ScratchJob> job =
        writeFiles(options.project, broken).and_then([&] { return ScratchJob::create(options, quietly(task)); });
    TRY(writeFiles(options.project, unbroken));
    if (!job)
        return fail(job.error());
    const Report report = TRY((*job)->run(quietly(task)));
    if (task.stopped())
        return cancelled();

    Effect effect = Effect::None;
    if (report.verdict == Verdict::Failed && report.cause == Cause::Error)
        effect = Effect::Fails;
    else if (report.verdict == Verdict::Different)
        effect = std::ranges::count(report.outputs, OutputVerdict::Missing, &OutputComparison::verdict) > 0
                     ? Effect::LosesOutput
                     : Effect::ChangesValues;
    return m_effects[fingerprintOf(broken)] = effect;
}

Result<> Injector::write(const Faults& faults, const InjectedCase& made, const QString& folder) const
{
    const CaseFolder staged{folder, made.folder.info};
    TRY(copyTree(m_sound.folder.path, folder));
    TRY(writeKey(staged.keyFolder(), made.key));
    const FileEdits broken = TRY(brokenFiles(m_sound.material, faults));
    TRY(writeFiles(staged.projectFolder(), broken));

    // The stored key must lead back to the very bytes that were run, which then need no further run.
    QStringList scripts;
    for (const Script& script : m_sound.material.program.scripts())
        scripts << script.path();
    FileEdits restored = restoredFiles(TRY(readKey(staged.keyFolder())).unbroken);
    restored.merge(filesIn(staged.projectFolder(), scripts));
    if (restored != filesIn(m_sound.folder.projectFolder(), scripts))
        return fail(QString("The answer key of %1 does not restore the project.").arg(made.folder.info.id),
                    "Check that the disk has free space, and try again.");
    return writeCaseInfo(staged);
}

} // namespace reprise
