#pragma once

#include "base/json.h"
#include "base/result.h"

#include <QCommandLineParser>
#include <functional>

namespace reprise
{

constexpr int setUpProblemExitCode = 2;

class Terminal;

/// What the user typed after the verb.
class Arguments
{
public:
    explicit Arguments(const QCommandLineParser& parser) : m_parser(parser) {}

    QString operand(int index) const { return m_parser.positionalArguments().value(index); }
    bool has(const QString& option) const { return m_parser.optionNames().contains(option); }
    QString value(const QString& option) const { return has(option) ? m_parser.value(option) : QString(); }
    QStringList values(const QString& option) const { return has(option) ? m_parser.values(option) : QStringList(); }
    /// A whole number from 1 to a thousand million.
    Result<int> count(const QString& option, int otherwise) const;

    template <NamedEnum T>
    Result<T> choice(const QString& option, T otherwise) const
    {
        if (const auto chosen = has(option) ? enumNamed<T>(value(option)) : otherwise)
            return *chosen;
        const auto names = enumNames(otherwise);
        return fail(QString("--%1 cannot be \"%2\".").arg(option, value(option)),
                    QString("Choose one of %1.").arg(QStringList(names.begin(), names.end()).join(", ")));
    }

private:
    const QCommandLineParser& m_parser;
};

using Options = QList<QCommandLineOption>;

/// A command-line verb. Each has a file of its own, which registers it. All take --json, --yes and --help.
struct Verb {
    QString name;
    QString summary;
    QStringList operands; ///< such as PROJECT; one in [brackets] may be left out
    Options options;
    /// Returns the exit code. An Error is printed, and exits with 2.
    std::function<Result<int>(const Arguments&, Terminal&)> run;
};

/// Those that every verb takes.
Options commonOptions();

Options onlyNamed(Options options, const QStringList& names);

/// Use as `const bool nameVerb = registerVerb({...});` in an anonymous namespace.
bool registerVerb(Verb verb);
const std::map<QString, Verb>& verbs();

/// Parses `words`, whose first is the verb's name, runs the verb and returns its exit code.
int runVerb(const Verb& verb, const QStringList& words);

} // namespace reprise
