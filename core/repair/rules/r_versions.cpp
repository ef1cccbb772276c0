#include "base/files.h"
#include "base/paths.h"
#include "program/functions.h"
#include "project/forecast.h"
#include "repair/rules/names.h"

#include <QRegularExpression>

// Code that was right in an older R, or with an older package.

namespace reprise::rules
{
namespace
{

Finding single(const SourcePosition& position, const QString& problem, const Fix& fix)
{
    return {position, problem, Category::B, {fix}};
}

bool isBlamed(const Situation& situation, const Node& node)
{
    // R shortens and respaces the call, so only its start can be compared.
    const auto bare = [](QString text) { return text.remove(QRegularExpression(R"([\s"'])")).left(200); };
    return bare(situation.failure->call).contains(bare(node.text.toString()).left(60));
}

ScriptEdit firstElement(const Situation& situation, const Node& condition)
{
    const QString text = condition.text.toString();
    return situation.replace(
        condition,
        (condition.is("binary_operator") || condition.is("unary_operator") ? u'(' + text + u')' : text) + "[1]");
}

std::optional<Fix> matrixClass(const Situation& situation, const Node& condition)
{
    for (const Node* comparison : condition.all("binary_operator")) {
        const QString symbol = operatorIn(*comparison);
        const Node* left = comparison->child("lhs");
        if ((symbol != u"==" && symbol != u"!=") || !left->is("call") || readCall(*left).name != u"class" ||
            readCall(*left).arguments.size() != 1 || stringValue(comparison->child("rhs")) != "matrix")
            continue;
        const QString text = QString(symbol == u"!=" ? "!" : "") + "is.matrix(" +
                             readCall(*left).arguments[0].node->text.toString() + u')';
        return Fix{
            QString("%1 is now %2: since R 4.0 a matrix has two classes.").arg(shown(comparison->text), shown(text)),
            {},
            {situation.replace(*comparison, text)}};
    }
    return std::nullopt;
}

void addVectorConditions(const Situation& situation, Findings& findings)
{
    const bool inCondition = situation.failureSays("condition has length > 1");
    if (!inCondition && !situation.failureSays("in coercion to 'logical(1)'"))
        return;
    for (const Script* script : situation.flow.scripts()) {
        for (const char* type : {"if_statement", "while_statement", "binary_operator"}) {
            for (const Node* node : script->root().all(type)) {
                const Node* condition = node->child("condition");
                const bool logical = operatorIn(*node) == u"&&" || operatorIn(*node) == u"||";
                if ((inCondition ? !condition : !logical) || !isBlamed(situation, inCondition ? *condition : *node) ||
                    (!situation.concerns(*node) && !node->enclosing("function_definition")))
                    continue;
                Fix fix{QString("The condition now takes its first element, as R did by itself before %1; any() or "
                                "all() could change the result.")
                            .arg(inCondition ? "4.2" : "4.3")};
                fix.edits = inCondition ? std::vector{firstElement(situation, *condition)}
                                        : std::vector{firstElement(situation, *node->child("lhs")),
                                                      firstElement(situation, *node->child("rhs"))};
                findings.push_back(
                    single(situation.positionOf(*node), "The condition has more than one element.",
                           matrixClass(situation, *node->child(inCondition ? "condition" : "lhs")).value_or(fix)));
            }
        }
    }
}

/// stargazer deparses its arguments, and fails since R 4.2 when that takes more than one line.
void addLongStargazerCalls(const Situation& situation, Findings& findings)
{
    constexpr qsizetype longestDeparsedLine = 60;
    for (const Call& call : situation.flow.calls()) {
        if (call.name != u"stargazer" || !situation.failureSays("condition has length > 1"))
            continue;
        qsizetype length = 0;
        for (const Node* model : call.positional())
            length += model->text.size() + 2;
        if (!situation.concerns(*call.node) && !(situation.seeksKin && length > longestDeparsedLine))
            continue;
        const Node* statement = call.node;
        while (!isStatement(*statement))
            statement = statement->parent;
        Fix fix{"The models now get short names before stargazer() is called: since R 4.2 it fails on long arguments."};
        QString lines;
        for (const Argument& argument : call.arguments) {
            if (!argument.name.isEmpty() || !argument.value)
                continue;
            const QString name = QString(".m%1").arg(fix.edits.size() + 1);
            lines += name + " <- " + argument.value->text.toString() + u'\n';
            fix.edits.push_back(situation.replace(*argument.value, name));
        }
        fix.edits.push_back(situation.insert(*statement, statement->begin, lines));
        findings.push_back(single(situation.positionOf(*call.node), "stargazer() fails on long arguments.", fix));
        findings.back().fault = "long arguments";
    }
}

/// False only for a table whose cells are known to be numbers.
bool mayReadText(const Situation& situation, const Call& call)
{
    static const QRegularExpression letter(R"(\bNA\b(*SKIP)(*F)|(?<![\d.])\p{L}|\p{L}{2}|[^\p{L}\d\s.,;"+-]|\d-\d)");
    const auto paths = argumentsFor(call, Trait::Reads);
    const QStringList names = paths.empty() ? QStringList() : situation.valueOf(paths[0]).texts();
    const QStringList files =
        names.size() == 1 ? situation.project.index.filesNamed(nameOfPath(names[0])) : QStringList();
    const auto bytes = files.size() == 1 && !headerOf(situation, files[0]).isEmpty()
                           ? situation.workbench.read(files[0])
                           : cancelled();
    return !bytes || bytes->size() > MiB || QString::fromLatin1(bytes->mid(bytes->indexOf('\n'))).contains(letter);
}

bool anySuspect(const Situation& situation, const std::function<bool(const Call&)>& fits)
{
    return std::ranges::any_of(situation.flow.calls(),
                               [&](const Call& call) { return situation.concerns(*call.node) && fits(call); });
}

/// A function of any other package may call sample() itself.
bool maySample(const Situation& situation, const Call& call)
{
    static const QStringList withoutDraws{"",      "base",  "stats", "utils",   "graphics", "grDevices",
                                          "dplyr", "tidyr", "readr", "ggplot2", "stringr"};
    return hasTrait(call.name, Trait::Resamples) ||
           (!hasAnyTrait(call.name, {Trait::Reads, Trait::Writes}) &&
            !withoutDraws.contains(call.package.isEmpty()
                                       ? situation.packages().homeOf(call.name, situation.searchPath())
                                       : call.package));
}

bool maySortText(const Situation& situation, const Call& call)
{
    if (hasTrait(call.name, Trait::Reads))
        return mayReadText(situation, call);
    // Text that the code makes, or takes from a package.
    return QStringList{"c", "paste", "paste0", "ifelse", "case_when", "data", "sort", "order", "factor", "list.files"}
        .contains(call.name);
}

/// Every call that made factors of strings before R 4.0; with `readersOnly`, those that read a file.
Fix oldFactors(const Situation& situation, bool readersOnly)
{
    Fix fix{"Text columns are now read as factors, as they were by default before R 4.0."};
    for (const Call& call : situation.flow.calls()) {
        const bool makesTable = hasTrait(call.name, Trait::LikeReadTable) ||
                                (!readersOnly && (call.name == u"data.frame" || call.name == u"as.data.frame"));
        if (makesTable && !call.named("stringsAsFactors") && !call.named("as.is") && !call.arguments.empty() &&
            (situation.failure || situation.concerns(*call.node)) && mayReadText(situation, call))
            fix.edits.push_back(situation.addArgument(call, "stringsAsFactors = TRUE"));
    }
    return fix;
}

void addFactors(const Situation& situation, Findings& findings)
{
    static const QRegularExpression aboutFactors(
        R"(factor|levels|\bcharacter\b|coercion|'[xy]' must be numeric|finite '[xy]lim')");
    if (situation.failure &&
        !(situation.failure->message + situation.failure->call + situation.failure->warnings.join(u' '))
             .contains(aboutFactors))
        return;
    size_t tried = 0;
    for (const bool readersOnly : {true, false})
        if (const Fix fix = oldFactors(situation, readersOnly);
            fix.edits.size() > std::exchange(tried, fix.edits.size()))
            findings.push_back(single({fix.edits[0].script}, "The code may expect text columns to be factors.", fix));
}

/// A column with a late text cell was numeric before readxl 1.0, and is text now.
void addOldColumnGuess(const Situation& situation, Findings& findings)
{
    static const QRegularExpression aboutText(R"(\bcharacter\b|non-numeric|must be numeric)");
    if (!situation.failure->message.contains(aboutText))
        return;
    Fix fix{"Excel columns now get their type from the first 100 rows, as before readxl 1.0. Text further down in a "
            "column of numbers becomes NA, and the log names each such cell."};
    for (const Call& call : situation.flow.calls())
        if (call.name == u"read_excel" && !call.named("guess_max") && !call.named("col_types") &&
            !call.arguments.empty())
            fix.edits.push_back(situation.addArgument(call, "guess_max = 100"));
    if (!fix.edits.empty())
        findings.push_back(single({fix.edits[0].script}, "The code may expect an Excel column to be numeric.", fix));
}

/// A package that has left CRAN is in the snapshot of its last day there.
void addOlderSnapshot(const Situation& situation, Findings& findings)
{
    const QString name = situation.failureNames("no package called '([\\w.]+)'");
    const QString date = lastDayOnCran(name);
    EnvironmentSpec environment = situation.workbench.environmentSpec();
    if (date.isEmpty() || (!environment.date.isEmpty() && environment.date <= date))
        return;
    environment.date = date;
    Fix fix{
        QString(
            "Packages now come from the snapshot of %1, which still has %2: porting the code could change its numbers.")
            .arg(date, shown(name))};
    fix.environment = environment;
    findings.push_back(
        {situation.failure->position, QString("%1 has been withdrawn.").arg(shown(name)), Category::A, {fix}});
}

void addOldSampler(const Situation& situation, Findings& findings)
{
    Fix fix{"set.seed() now selects the sampler of R before 3.6: since then, sample() draws other numbers from the "
            "same seed."};
    for (const Call& call : situation.flow.calls()) {
        if (call.named("sample.kind") || call.name == u"RNGversion")
            return;
        if (call.name == u"set.seed" && !call.arguments.empty())
            fix.edits.push_back(situation.addArgument(call, "sample.kind = \"Rounding\""));
    }
    if (!fix.edits.empty() && anySuspect(situation, std::bind_front(maySample, std::cref(situation))))
        findings.push_back(
            single({fix.edits[0].script}, "The results may come from the sampler of R before 3.6.", fix));
}

void addOldStandardErrors(const Situation& situation, Findings& findings)
{
    Fix fix{"fixest now clusters standard errors by the first fixed effect, as it did by default before version 0.13."};
    QSet<const Node*> scripts;
    for (const Call& call : situation.flow.calls()) {
        const Script& script = situation.scriptOf(*call.node);
        if (!QStringList{"feols", "feglm", "fepois", "fenegbin"}.contains(call.name) || call.named("vcov") ||
            call.named("cluster") || call.named("se") || situation.project.words.contains("setFixest_vcov") ||
            scripts.contains(&script.root()) || !situation.concerns(*call.node))
            continue;
        scripts << &script.root();
        fix.edits.push_back(situation.insert(
            *call.node, script.statementAt(call.node->line)->begin,
            "fixest::setFixest_vcov(one_FE = \"cluster\", two_FE = \"cluster\", panel = \"cluster\")\n"));
    }
    if (!fix.edits.empty())
        findings.push_back(single({fix.edits[0].script}, "The results may use the former default of fixest.", fix));
}

void addOtherLocale(const Situation& situation, Findings& findings)
{
    Fix fix;
    fix.environment = situation.workbench.environmentSpec();
    const bool byBytes = fix.environment->locale == u"C";
    fix.environment->locale = byBytes ? "en_US.UTF-8" : "C";
    fix.why = QString("R now runs in the locale %1: the locale decides how text sorts, and so which level of a factor "
                      "is the reference.")
                  .arg(fix.environment->locale);
    findings.push_back(single({}, "The results may come from another sort order.", fix));
}

} // namespace

Findings findVersionChanges(const Situation& situation)
{
    Findings findings;
    addLongStargazerCalls(situation, findings);
    addVectorConditions(situation, findings);
    addOlderSnapshot(situation, findings);
    return findings;
}

Findings findOldDefaults(const Situation& situation)
{
    Findings findings;
    if (situation.failure) {
        addFactors(situation, findings);
        addOldColumnGuess(situation, findings);
        return findings;
    }
    // An output that was not written, or code that is missing, has another cause.
    if (!situation.valuesDiffer() || !findPlaceholders(situation).isEmpty())
        return findings;
    addOldSampler(situation, findings);
    const size_t samplers = findings.size();
    addOldStandardErrors(situation, findings);
    addFactors(situation, findings);
    if (anySuspect(situation, std::bind_front(maySortText, std::cref(situation))))
        addOtherLocale(situation, findings);
    // Code from before R 3.6 had both old defaults, and one output may need both.
    if (const Fix factors = oldFactors(situation, false); samplers > 0 && !factors.edits.empty()) {
        Finding both = findings[0];
        both.candidates[0].why = "The code now gets the sampler and the factors that were R's defaults before 3.6.";
        std::ranges::copy(factors.edits, std::back_inserter(both.candidates[0].edits));
        findings.push_back(both);
    }
    return findings;
}

} // namespace reprise::rules
