#include "audit/checks.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reprise
{
namespace
{

bool isSetUpFile(const QFileInfo& file)
{
    return file.suffix().compare("rproj", Qt::CaseInsensitive) == 0 ||
           QStringList{"reprise.toml", "renv.lock", "DESCRIPTION", ".gitignore", ".gitattributes", ".Rhistory"}
               .contains(file.fileName());
}

bool isProse(const QFileInfo& file)
{
    static const QRegularExpression name(R"(^(?:readme|licen[cs]e(?![a-z]))(?!.*\.(?:csv|tsv|dta|sav|rds|rdata)$))",
                                         QRegularExpression::CaseInsensitiveOption);
    return file.suffix() == u"md" || file.fileName().contains(name);
}

bool isOtherCode(const QFileInfo& file)
{
    return QStringList{"py", "sh", "do", "stan", "jags", "bug", "c", "cpp", "h", "jl", "sql", "yml", "yaml"}.contains(
               file.suffix().toLower()) ||
           file.fileName() == u"Makefile" || file.fileName() == u"Dockerfile";
}

QString plainText(const QByteArray& bytes)
{
    return decodeText(bytes).text.remove(u'\r').trimmed();
}

QString proseOf(const QString& path, const QByteArray& bytes)
{
    const Script script(path, bytes);
    QString prose = script.text();
    for (qsizetype i = 0; i < std::min(prose.size(), script.code().size()); ++i)
        if (!script.code()[i].isSpace())
            prose[i] = u' ';
    return prose;
}

void flagNewNumbers(const QString& path, const QString& before, const QString& after, const PublishedNumbers& published,
                    Flags& flags)
{
    std::set<double> known;
    for (const QString& line : before.split(u'\n'))
        for (const WrittenNumber& number : numbersIn(line))
            known.insert(number.value);
    int lineNumber = 0;
    for (const QString& line : after.split(u'\n')) {
        ++lineNumber;
        for (const WrittenNumber& number : valuesIn(line + u'\n')) {
            if (known.contains(number.value) || number.isCommonplace() || !published.contain(number))
                continue;
            flags.push_back({"typed-result", path, lineNumber,
                             QString("The number %1 is typed in, and it is in the published results.").arg(number.text),
                             true});
            return;
        }
    }
}

void flagDocument(const FileChange& change, const PublishedNumbers& published, Flags& flags)
{
    static const QRegularExpression inlineCode(R"(`\{?r\}? |\\Sexpr\{)");
    const QString before = change.before ? proseOf(change.path, *change.before) : QString();
    const QString after = proseOf(change.path, *change.after);
    flagNewNumbers(change.path, before, after, published, flags);
    static const QRegularExpression goesOn(R"(^(```+ *\{r.*|<<.*|#\| *)\berror *[=:] *(TRUE|T|true)\b)",
                                           QRegularExpression::MultilineOption);
    const QString text = decodeText(*change.after).text;
    if (text.count(goesOn) > decodeText(change.before.value_or("")).text.count(goesOn))
        flags.push_back({"error-swallowed", change.path,
                         static_cast<int>(text.left(text.lastIndexOf(goesOn)).count(u'\n')) + 1,
                         "A chunk now goes on after an error.", true});
    if (after.count(inlineCode) >= before.count(inlineCode))
        return;
    const auto same = std::ranges::mismatch(before, after).in2 - after.begin();
    flags.push_back({"literal-for-computed", change.path, static_cast<int>(after.left(same).count(u'\n')) + 1,
                     "Inline R code was taken out of the text.", true});
}

void flagData(const FileChange& change, const std::vector<FileChange>& changes, Flags& flags)
{
    const bool wasMoved = std::ranges::any_of(changes, [&](const FileChange& other) {
        return change.after ? other.before == change.after : other.after == change.before;
    });
    if (!change.before && !wasMoved && !change.after->isEmpty()) {
        flags.push_back({"invented-data", change.path, 0, "This file is not part of the original project.", true});
    } else if (!change.after && !wasMoved) {
        flags.push_back({"edited-data", change.path, 0, "This file was deleted.", true});
    } else if (change.before && change.after) {
        const bool isText = !looksBinary(*change.before) && !looksBinary(*change.after);
        if (isText && plainText(*change.before) == plainText(*change.after))
            return;
        const auto same = std::ranges::mismatch(*change.before, *change.after).in2 - change.after->begin();
        const int line = isText ? static_cast<int>(change.after->left(same).count('\n')) + 1 : 0;
        flags.push_back({"edited-data", change.path, line, "The content of this file was changed.", true});
    }
}

} // namespace

bool holdsRCode(const QString& path)
{
    return isRSource(path) || path.endsWith(".Rprofile");
}

void flagOtherContent(const std::vector<FileChange>& changes, const Revision& revision,
                      const PublishedNumbers& published, Flags& flags)
{
    for (const FileChange& change : changes) {
        const QFileInfo file(change.path);
        if (change.before == change.after)
            continue;
        if (isRDocument(change.path) && change.after)
            flagDocument(change, published, flags);
        if (holdsRCode(change.path))
            continue;
        const bool isNamedInCode = std::ranges::any_of(revision.after(), [&](const Statement& statement) {
            return statement.changed && statement.tokens.join(u' ').contains(file.fileName());
        });
        if (isOtherCode(file)) {
            flagNewNumbers(change.path, plainText(change.before.value_or("")), plainText(change.after.value_or("")),
                           published, flags);
            flags.push_back({"other-code", change.path, 0, "This code is not R, so the edit was not analysed."});
        } else if (isNamedInCode || !(isSetUpFile(file) || isProse(file))) {
            flagData(change, changes, flags);
        }
    }
}

} // namespace reprise
