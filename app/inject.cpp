#include "bench/inject/manifest.h"
#include "inject_options.h"
#include "job_options.h"

namespace reprise
{
namespace
{

Result<int> listFaultKinds(Terminal& terminal)
{
    QJsonArray kinds;
    QStringList lines{"Kinds of fault:"};
    for (const FaultKind& kind : faultKinds()) {
        kinds.append(
            QJsonObject{{"name", kind.name}, {"category", nameOf(kind.category)}, {"description", kind.description}});
        lines << QString("  %1 %2 %3").arg(nameOf(kind.category), -7).arg(kind.name, -19).arg(kind.description);
    }
    lines << "Studies that can be named as PROJECT:";
    for (const QString& study : benchmarkStudies())
        lines << "  " + examplePrefix + study;
    terminal.showResult({{"format", caseFormat}, {"kinds", kinds}, {"studies", toJson(benchmarkStudies())}},
                        lines.join(u'\n'));
    return 0;
}

Result<int> makeBenchmarkCases(const Arguments& arguments, Terminal& terminal)
{
    if (!arguments.operand(0).isEmpty() || arguments.has("category") || arguments.has("fault"))
        return fail("--benchmark makes the cases of a fixed list.", "Leave out PROJECT, --category and --fault.");
    const CaseSelection selection{TRY(arguments.count("sample", 0)), TRY(readCaseSeed(arguments))};
    QJsonArray cases;
    std::map<FaultCategory, std::map<QString, int>> counts;
    for (const CaseFolder& made : TRY(generateBenchmark(arguments.value("out"), selection, terminal.task()))) {
        const AnswerKey key = TRY(readKey(made.keyFolder()));
        QJsonObject object = toJson(made.info).toObject();
        object["fingerprint"] = key.fingerprint;
        object["kind"] = key.faults.front().kind;
        cases.append(object);
        ++counts[made.info.category][key.faults.front().kind];
    }
    QStringList lines{QString("%1 made and checked in %2.").arg(counted(cases.size(), "case"), arguments.value("out"))};
    for (const auto& [category, kinds] : counts) {
        QStringList parts;
        for (const auto& [kind, count] : kinds)
            parts << QString("%1 %2").arg(count).arg(kind);
        lines << QString("  %1: %2").arg(nameOf(category), parts.join(", "));
    }
    terminal.showResult({{"format", caseFormat}, {"cases", cases}}, lines.join(u'\n'));
    return 0;
}

Result<int> inject(const Arguments& arguments, Terminal& terminal)
{
    if (arguments.has("list"))
        return listFaultKinds(terminal);
    if (arguments.value("out").isEmpty())
        return fail("Say where the case goes.", "Add --out with an empty or new folder.");
    if (arguments.has("benchmark"))
        return makeBenchmarkCases(arguments, terminal);
    if (arguments.operand(0).isEmpty())
        return fail("Name the PROJECT to break.", "`reprise inject --list` shows the studies that come with Reprise.");
    const CaseRequest request = TRY(readCaseRequest(arguments));
    TRY(checkVacant(arguments.value("out")));
    Injector injector = TRY(Injector::open(TRY(readProjectOptions(arguments, arguments.operand(0))), terminal.task()));
    terminal.task().progress("Trying faults.");
    const InjectedCase made = TRY(injector.inject(request, arguments.value("out"), terminal.task()));

    QStringList lines{
        QString("%1 %2. Its key restores it.")
            .arg(made.folder.info.id, made.verdict == Verdict::Failed ? "fails" : "runs, and its outputs differ")};
    for (const KeyedFault& fault : made.key.faults)
        lines << QString("  %1 [%2] %3")
                     .arg(SourcePosition{fault.places.front().file, fault.places.front().line}.text(), fault.kind,
                          fault.explanation);
    lines << injector.notes() << "Repair it with: reprise repair " + arguments.value("out");
    QJsonObject object = toJson(made.folder.info).toObject();
    object["folder"] = made.folder.path;
    object["verdict"] = nameOf(made.verdict);
    object["fingerprint"] = made.key.fingerprint;
    object["faults"] = toJson(made.key.faults);
    object["notes"] = toJson(injector.notes());
    terminal.showResult(object, lines.join(u'\n'));
    return 0;
}

const bool injectVerb = registerVerb(
    {"inject",
     "Make a broken copy of a project that reproduces, with its answer key.",
     {"[PROJECT]"},
     caseOptions() +
         Options{{"out", "Gets case.json, project/, reference/ and key/.", "DIR"},
                 {"list", "Show the kinds of fault, and the studies that come with Reprise."},
                 {"benchmark", "Make and check the 130 cases of the built-in benchmark, each in a folder of DIR."},
                 {"sample", "With --benchmark: only this many, chosen by --seed.", "N"}} +
         projectOptions(),
     inject});

} // namespace
} // namespace reprise
