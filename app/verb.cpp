#include "verb.h"

#include "base/logging.h"
#include "terminal.h"

namespace reprise
{
namespace
{

std::map<QString, Verb>& registry()
{
    static std::map<QString, Verb> all;
    return all;
}

QString helpFor(const Verb& verb, const QCommandLineParser& parser)
{
    const QString usage =
        QString("Usage: reprise %1 %2 [options]").arg(verb.name, verb.operands.join(u' ')).simplified();
    return usage + u'\n' + parser.helpText().section(u'\n', 1);
}

Result<> checkOperands(const Verb& verb, const QStringList& given)
{
    const QString advice = QString("See `reprise %1 --help`.").arg(verb.name);
    if (given.size() > verb.operands.size())
        return fail(QString("`reprise %1` did not expect \"%2\".").arg(verb.name, given[verb.operands.size()]), advice);
    if (given.size() < verb.operands.size() && !verb.operands[given.size()].startsWith(u'['))
        return fail(QString("`reprise %1` needs %2.").arg(verb.name, verb.operands[given.size()]), advice);
    return {};
}

} // namespace

Result<int> Arguments::count(const QString& option, int otherwise) const
{
    if (!has(option))
        return otherwise;
    const int number = value(option).toInt();
    if (number < 1 || number > 1'000'000'000)
        return fail(QString("--%1 cannot be \"%2\".").arg(option, value(option)), "Give a whole number above zero.");
    return number;
}

Options commonOptions()
{
    return {{"json", "Print one JSON object; progress goes to standard error."},
            {"yes", "Agree to installing packages, to fetching the code's downloads and to sending code to a model."},
            {"no-downloads", "Fetch nothing that the project's code downloads, even with --yes."},
            {"allow-address", "Allow downloads from this computer or a private network; repeat it for several.",
             "HOST[:PORT]"},
            {{"h", "help"}, "Show this help."}};
}

Options onlyNamed(Options options, const QStringList& names)
{
    options.removeIf([&](const QCommandLineOption& option) { return !names.contains(option.names().first()); });
    return options;
}

bool registerVerb(Verb verb)
{
    const QString name = verb.name;
    return registry().emplace(name, std::move(verb)).second;
}

const std::map<QString, Verb>& verbs()
{
    return registry();
}

int runVerb(const Verb& verb, const QStringList& words)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(verb.summary);
    parser.addOptions(verb.options);
    parser.addOptions(commonOptions());
    const bool understood = parser.parse(words);
    const Arguments arguments(parser);
    Terminal terminal({.json = words.contains("--json"),
                       .assumeYes = arguments.has("yes"),
                       .declineDownloads = arguments.has("no-downloads"),
                       .allowedAddresses = arguments.values("allow-address")});
    if (arguments.has("help") || arguments.has("h")) {
        Terminal::print(helpFor(verb, parser));
        return 0;
    }

    const Result<int> code =
        understood
            ? checkOperands(verb, parser.positionalArguments()).and_then([&] { return verb.run(arguments, terminal); })
            : fail(parser.errorText(), QString("See `reprise %1 --help`.").arg(verb.name));
    qCDebug(jobLog).noquote() << verb.name << parser.optionNames().join(u' ') << "ends with"
                              << code.value_or(setUpProblemExitCode);
    if (code)
        return *code;
    terminal.showError(code.error());
    return setUpProblemExitCode;
}

} // namespace reprise
