#include "repair/rules/names.h"

#include <QRegularExpression>

// Fonts that the authors had registered with R's PDF and PostScript devices.

namespace reprise::rules
{
namespace
{

QString standardFamilyFor(const QString& family)
{
    static const QRegularExpression fixed("mono|courier|consol|code", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression serif(
        "times|roman|(?<!sans )serif|georgia|garamond|cambria|palatino|baskerville|book",
        QRegularExpression::CaseInsensitiveOption);
    return family.contains(fixed) ? "Courier" : family.contains(serif) ? "Times" : "Helvetica";
}

/// The one that failed, and the others that the step's code names.
QStringList absentFamilies(const Situation& situation, const QString& failed)
{
    static const QStringList standard{"",          "sans",  "serif",    "mono",    "symbol",     "Courier",
                                      "Helvetica", "Times", "Palatino", "Bookman", "AvantGarde", "ArialMT"};
    static const QRegularExpression drawsText("^(?:theme|element_text|geom_|annotate|par$|pdf$|text$|gpar$)");
    QStringList families{failed};
    for (const Call& call : situation.flow.calls())
        for (const Argument& argument : call.arguments)
            if (const auto family = stringValue(argument.value);
                family && argument.name.endsWith("family") && call.name.contains(drawsText) &&
                call.name != u"geom_smooth" && !standard.contains(*family) &&
                situation.stepRuns(situation.scriptOf(*call.node)))
                families << *family;
    families.removeDuplicates();
    return families;
}

/// Calls that take fonts from the authors' disk or from the internet.
Findings failedFontImports(const Situation& situation)
{
    static const QStringList importing{"font_import",     "ttf_import",      "loadfonts",     "font_add",   "font.add",
                                       "font_add_google", "font.add.google", "register_font", "quartzFonts"};
    Fix fix{"The lines that load fonts are now comments: the fonts are not here, and only the lettering of figures "
            "changes."};
    bool failsThere = false;
    for (const Call& call : situation.flow.calls()) {
        const QString rest =
            situation.scriptOf(*call.node).code().mid(call.node->end, 200).section(u'\n', 0, 0).trimmed();
        if (!importing.contains(call.name) || !isStatement(*call.node) || !(rest.isEmpty() || rest.startsWith(u'#')))
            continue;
        failsThere |= situation.concerns(*call.node);
        fix.edits.push_back(situation.commentOut(*call.node));
    }
    if (!failsThere)
        return {};
    return {{situation.failure->position, "A font cannot be loaded.", Category::A, {fix}}};
}

} // namespace

Findings findAbsentFonts(const Situation& situation)
{
    if (Findings imports = failedFontImports(situation); !imports.empty())
        return imports;
    const QString failed =
        situation.failureNames("family '([^']+)' (?:not found in PostScript|not included in postscript)");
    const Script* script = situation.script(situation.failure->statement.file);
    const bool isAboutFonts =
        situation.failure->message.contains(QRegularExpression("font|family|polygon edge|PDF device"));
    if (failed.isEmpty() || !isAboutFonts || !script || situation.failingStatements().empty())
        return {};
    const QStringList families = absentFamilies(situation, failed);
    const bool isPostScript =
        situation.failureSays("postscript()") || script->code().contains(QRegularExpression(R"(postscript\(|\.eps\b)"));
    const auto registering = [&](const QString& function) {
        QStringList aliases;
        for (const QString& family : families)
            aliases
                << QString("%1 = grDevices::%2()$%3").arg(stringLiteral(family), function, standardFamilyFor(family));
        return QString("grDevices::%1(%2)").arg(function, aliases.join(", "));
    };
    QStringList lines{registering("pdfFonts")};
    if (isPostScript) {
        QStringList quoted;
        for (const QString& family : families)
            quoted << stringLiteral(family);
        lines << registering("postscriptFonts") << "grDevices::ps.options(fonts = c(" + quoted.join(", ") + "))";
    }
    // A device takes its fonts when it opens, which may be statements before the plot.
    const Node* first =
        isRDocument(script->path()) ? situation.failingStatements().front() : script->statements().front();
    Finding finding{situation.failure->position,
                    QString("R's PDF device does not have the font %1.").arg(failed),
                    Category::A,
                    {{QString("A standard font now stands in for %1, which R's PDF device does not have: only the "
                              "lettering of figures changes.")
                          .arg(families.join(", ")),
                      {},
                      {situation.insertAbove(*first, lines.join(u'\n'))}}}};
    finding.ifDropped = "Name a standard family such as \"sans\", or save the figure with cairo_pdf.";
    return {finding};
}

} // namespace reprise::rules
