#include "base/paths.h"
#include "repair/rules/likeness.h"
#include "repair/rules/names.h"
#include "repair/rules/path_uses.h"

#include <QRegularExpression>

// Faults in the parts of R Markdown and Quarto documents that are not R: the header, and the labels of chunks.

namespace reprise::rules
{
namespace
{

/// The lines between the header's two fences. Group 1 has them.
QRegularExpressionMatch headerIn(const Script& document)
{
    static const QRegularExpression header(R"(\A\s*---[ \t]*\r?\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*\r?(?:\n|\z))");
    return header.match(document.text());
}

SourcePosition positionIn(const Script& document, qsizetype offset)
{
    return {document.path(), static_cast<int>(QStringView(document.text()).left(offset).count(u'\n')) + 1};
}

/// pandoc looks for these from the document's folder, wherever the chunks run.
void addHeaderPaths(const Situation& situation, const Script& document, Findings& findings)
{
    static const QRegularExpression entry(
        R"((?m)^[ \t]*(bibliography|csl|css|template|reference[_-]docx?|(?:include-)?(?:in[_-]header|before[_-]body|after[_-]body))"
        R"()[ \t]*:(.*(?:\n[ \t]*- .*)*))");
    static const QRegularExpression path(
        R"((?<=^|[\["',]|- )[ \t]*\K[^\s"'\[\],#-][^"'\[\],#\r\n]*\.[A-Za-z]{2,8}(?=[ \t]*(?:["'\],#\r\n]|$)))");
    const QRegularExpressionMatch header = headerIn(document);
    const QString lines = header.captured(1);
    const QString folder = folderOfPath(document.path());
    for (const auto& key : entry.globalMatch(lines)) {
        const QString value = key.captured(2);
        const bool isAlwaysRead = key.captured(1) == u"bibliography" || key.captured(1) == u"csl";
        for (const auto& match : value.contains(u'`') || value.contains("!expr") ? QRegularExpressionMatchIterator()
                                                                                 : path.globalMatch(value)) {
            const QString written = match.captured();
            const QString slashed = QString(written).replace("\\\\", "/").replace(u'\\', u'/');
            const bool isBlamed =
                situation.failure &&
                (situation.failure->summary() + situation.step->log.right(4000)).contains(nameOfPath(written));
            if (situation.project.hasFile(joinedPath(folder, written)) ||
                !(isBlamed || (isAlwaysRead && !written.contains("://"))))
                continue;
            const qsizetype begin = header.capturedStart(1) + key.capturedStart(2) + match.capturedStart();
            Finding finding{positionIn(document, begin),
                            QString("The header names %1, which is not there.").arg(written)};
            finding.fault = "header";
            QStringList files = situation.project.index.filesNamed(nameOfPath(slashed));
            if (files.isEmpty())
                for (const QString& file : situation.project.files)
                    if (suffixOfPath(file) == suffixOfPath(slashed) &&
                        slipsBetween(stemOfPath(slashed), stemOfPath(file)))
                        files << file;
            const auto nearness = [&](const QString& file) {
                return std::pair(sharedTail(file, slashed), -relativePath(folder, file).count(u'/'));
            };
            for (const QString& file : std::as_const(files))
                if (nearness(file) == nearness(*std::ranges::max_element(files, {}, nearness)))
                    finding.candidates.push_back(
                        {QString(
                             "The header's path %1 now leads to %2: it is looked for from the document's own folder.")
                             .arg(written, file),
                         file,
                         {{document.path(), {begin, begin + written.size(), relativePath(folder, file)}}}});
            const bool isOnlyStyle =
                (key.captured(1) == u"csl" || key.captured(1) == u"css" || key.captured(1).startsWith("reference")) &&
                !value.contains(u'\n') && !value.contains(u',');
            const qsizetype keyBegin = header.capturedStart(1) + key.capturedStart(1);
            if (files.isEmpty() && isBlamed && isOnlyStyle)
                finding.candidates.push_back({QString("The header's style file %1 is now left out: the project does "
                                                      "not have it, and it changes no number.")
                                                  .arg(written),
                                              {},
                                              {{document.path(), {keyBegin, keyBegin, "# "}}}});
            if (finding.candidates.empty())
                finding.problem += " Get it from the authors, or take the line out of the header.";
            if (isBlamed || (finding.isClear() && (!situation.failure || situation.seeksKin)))
                findings.push_back(finding);
        }
    }
}

/// A colon in a title that has no quotes, curly quotes around one, and tabs.
void addHeaderSyntax(const Situation& situation, const Script& document, Findings& findings)
{
    static const QRegularExpression fault(
        R"((?m)^(?:title|subtitle|shorttitle|author|date):[ ]+\K(?:(?!["'|>\[{!])[^\r\n]*:(?: [^\r\n]*)?|[“`*@%][^\r\n]*)(?=\r?$)|^\t+)");
    if (!(situation.failure->message + situation.failure->call)
             .contains(
                 QRegularExpression("Scanner error|Parser error|yaml", QRegularExpression::CaseInsensitiveOption)))
        return;
    const QRegularExpressionMatch header = headerIn(document);
    Fix fix{
        "The header is now valid YAML: a value with a colon needs plain quotes, and lines are indented with spaces."};
    for (const auto& match : fault.globalMatch(header.captured(1))) {
        QString text = match.captured();
        if (text.startsWith(u'“') && text.endsWith(u'”'))
            text = text.mid(1).chopped(1);
        text =
            text.startsWith(u'\t') ? QString(2 * text.size(), u' ') : u'\'' + text.trimmed().replace("'", "''") + u'\'';
        fix.edits.push_back(
            {document.path(),
             {header.capturedStart(1) + match.capturedStart(), header.capturedStart(1) + match.capturedEnd(), text}});
    }
    if (!fix.edits.empty())
        findings.push_back(
            {positionIn(document, fix.edits[0].edit.begin), "The header cannot be read.", Category::A, {fix}});
}

void addDuplicateLabels(const Situation& situation, const Script& document, Findings& findings)
{
    static const QRegularExpression label(
        R"((?m)(?:^[ \t]*```+[ ]*\{r[ ,]+(?:label *= *)?["']?|^#\| *label: *["']?|^<<)\K[^\s,=}"'>](?:[^,=}"'>\r\n]*[^\s,=}"'>])?(?=["']? *(?:[,}>]|\r?$)))");
    if (!situation.failureSays("Duplicate chunk label") && !situation.failureSays("duplicate label"))
        return;
    Fix fix{"Chunks that shared a label now have one each: knitr names their figures and caches by it."};
    QHash<QString, int> seen;
    for (const auto& match : label.globalMatch(document.text()))
        if (const int count = ++seen[match.captured()]; count > 1)
            fix.edits.push_back(
                {document.path(), {match.capturedEnd(), match.capturedEnd(), QString("-again-%1").arg(count - 1)}});
    if (!fix.edits.empty())
        findings.push_back(
            {positionIn(document, fix.edits[0].edit.begin), "Two chunks have the same label.", Category::A, {fix}});
}

} // namespace

Findings findDocumentFaults(const Situation& situation)
{
    Findings findings;
    for (const Script* script : situation.flow.scripts()) {
        if (!isRDocument(script->path()) ||
            !(situation.failure ? situation.stepRuns(*script) : situation.flow.surelyRuns(*script)))
            continue;
        // A Quarto project or a book may resolve paths from its own folder, and knit() alone reads no header.
        const auto step = std::ranges::find(situation.project.steps, script->path(), &Step::entry);
        if (situation.failure || (step != situation.project.steps.end() && step->launch == Launch::RMarkdown &&
                                  folderOfPath(step->entry) == step->workingFolder))
            addHeaderPaths(situation, *script, findings);
        if (situation.failure) {
            addHeaderSyntax(situation, *script, findings);
            addDuplicateLabels(situation, *script, findings);
        }
    }
    return findings;
}

} // namespace reprise::rules
