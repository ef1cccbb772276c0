#include "base/destination.h"
#include "report/report.h"
#include "terminal.h"
#include "verb.h"

namespace reprise
{
namespace
{

Result<std::optional<double>> toleranceOption(const Arguments& arguments, const QString& option)
{
    if (!arguments.has(option))
        return std::nullopt;
    bool isNumber = false;
    const double value = arguments.value(option).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(value) || value < 0)
        return fail(QString("--%1 cannot be \"%2\".").arg(option, arguments.value(option)),
                    "Give a number of zero or more, such as 1e-4.");
    return value;
}

Result<CompareOptions> readOptions(const Arguments& arguments, const Task& task)
{
    Plan plan = arguments.has("rules") ? TRY(parsePlan(TRY(readFile(arguments.value("rules"))))) : Plan();
    const auto relative = TRY(toleranceOption(arguments, "relative-tolerance"));
    const auto absolute = TRY(toleranceOption(arguments, "absolute-tolerance"));
    const OutputRule typed{.path = "*",
                           .relativeTolerance = relative,
                           .absoluteTolerance = absolute,
                           .ignoreLines = arguments.values("ignore-lines"),
                           .ignoreColumns = arguments.values("ignore-column")};
    for (const QString& pattern : typed.ignoreLines)
        if (const QRegularExpression expression(pattern); !expression.isValid())
            return fail(QString("--ignore-lines \"%1\" is not a regular expression: %2.")
                            .arg(pattern, expression.errorString()),
                        "Put a backslash before a bracket that is meant as such.");
    if (typed != OutputRule{.path = "*"})
        plan.outputs.push_back(typed);
    if (arguments.has("env"))
        plan.environment.kind = arguments.value("env");
    return CompareOptions{
        .rules = plan.outputs,
        .environment = [spec = plan.environment, task] { return prepareEnvironment(spec, {}, task); },
        .projectPaths = arguments.values("project-path") + QStringList{projectMount},
        .environmentWith = [spec = plan.environment,
                            task](const QString& package) { return prepareEnvironment(spec, {{package}}, task); }};
}

Result<std::vector<OutputComparison>> compareOperands(const QString& reference, const QString& actual,
                                                      const CompareOptions& options, const Task& task)
{
    for (const QString& path : {reference, actual})
        if (!QFileInfo::exists(path))
            return fail(QString("There is no file or folder %1.").arg(path), "Check the path.");
    if (QFileInfo(reference).isDir() != QFileInfo(actual).isDir())
        return fail("One of the two is a folder and the other a file.", "Give two files or two folders.");
    if (QFileInfo(reference).isDir())
        return compareFolders(reference, actual, options, task);
    OutputComparison output = compareFiles(reference, actual, options, task);
    if (task.stopped())
        return cancelled();
    return std::vector{std::move(output)};
}

Result<int> compare(const Arguments& arguments, Terminal& terminal)
{
    const QString reference = arguments.operand(0);
    const QString actual = arguments.operand(1);
    const CompareOptions options = TRY(readOptions(arguments, terminal.task()));
    auto out = Destination::inFolder(arguments.value("out"), {"report.json", "report.html"});
    out.inputs = {reference, actual, arguments.value("article")};
    if (arguments.has("out"))
        TRY(checkDestination(out));
    Report report;
    report.outputs = TRY(compareOperands(reference, actual, options, terminal.task()));
    report.verdict = verdictOf(report.outputs);
    report.causes = divergencesOf(report.outputs);
    report.checked = checkedOf(report);
    if (arguments.has("article"))
        report.article = TRY(compareArticle(arguments.value("article"), actual, options, terminal.task()));
    QJsonObject object = toJson(report).toObject();
    object["reason"] = headline(report);
    if (arguments.has("out")) {
        const QByteArray html = reportAsHtml(report, {.referenceFolder = reference, .outputFolder = actual});
        TRY(deliver(out, [&](const QString& folder) -> Result<> {
            TRY(writeFile(folder + "/report.json", QJsonDocument(object).toJson()));
            return writeFile(folder + "/report.html", html);
        }));
    }
    terminal.showResult(object, reportAsText(report));
    return exitCodeOf(report.verdict);
}

const bool compareVerb =
    registerVerb({"compare",
                  "Compare two files or two folders by their values.",
                  {"REFERENCE", "ACTUAL"},
                  {{"out", "Gets report.json and report.html.", "DIR"},
                   {"article", "The article, whose numbers are looked for in ACTUAL.", "FILE"},
                   {"rules", "A reprise.toml whose tolerances, ignore rules and pairs apply.", "FILE"},
                   {"relative-tolerance", "Numbers are close within this share of their size.", "NUMBER"},
                   {"absolute-tolerance", "Numbers are close within this distance.", "NUMBER"},
                   {"ignore-lines", "Leave out the lines that match; can be repeated.", "REGEX"},
                   {"ignore-column", "Leave out a column; can be repeated.", "NAME"},
                   {"project-path", "The folder that ACTUAL was made in, whose name in it is noise.", "DIR"},
                   {"env", "The R that opens .rds and .RData files: auto, host, conda:VERSION or image:NAME.", "KIND"}},
                  compare});

} // namespace
} // namespace reprise
