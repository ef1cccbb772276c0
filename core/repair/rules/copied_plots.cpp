#include "repair/rules/copied_plots.h"

#include "base/paths.h"
#include "repair/rules/names.h"

// Plots that are drawn on the screen and then copied to a file. Rscript's device keeps no record of them to copy.

namespace reprise::rules
{
namespace
{

bool isCopyOfPlot(const Call& call)
{
    return QStringList{"savePlot", "dev.copy", "dev.copy2pdf", "dev.copy2eps", "dev.print"}.contains(call.name);
}

/// savePlot() works on a real screen only. Nothing for a format that only Windows writes, or one that cannot be told.
std::optional<ScriptEdit> withoutSavePlot(const Situation& situation, const Call& call)
{
    static const QHash<QString, QString> devices{{"png", "png"}, {"jpg", "jpeg"},      {"jpeg", "jpeg"},
                                                 {"bmp", "bmp"}, {"tif", "tiff"},      {"tiff", "tiff"},
                                                 {"pdf", "pdf"}, {"ps", "postscript"}, {"eps", "postscript"}};
    const QStringList parameters{"filename", "type"};
    const Node* file = call.bound("filename", parameters);
    const Node* type = call.bound("type", parameters);
    const QString suffix = file ? suffixOfPath(situation.valueOf(file).texts().value(0)) : QString();
    const QString format = type ? situation.valueOf(type).texts().join(u' ') : suffix;
    if (!file || !devices.contains(format))
        return std::nullopt;
    // Windows adds the format to a name that has no suffix.
    const QString name = !suffix.isEmpty() || !stringValue(file) ? file->text.toString()
                                                                 : stringLiteral(*stringValue(file) + u'.' + format);
    const bool isVector = devices[format] == u"pdf" || devices[format] == u"postscript";
    return situation.replace(*call.node, QString("dev.print(%1, file = %2%3)")
                                             .arg(devices[format], name,
                                                  isVector ? "" : ", width = dev.size()[1], units = \"in\", res = 96"));
}

} // namespace

bool copiesPlots(const Situation& situation)
{
    return std::ranges::any_of(situation.flow.calls(), isCopyOfPlot);
}

QString standInForScreen(const QString& size)
{
    return "{ pdf(NULL" + size + "); dev.control(\"enable\") }";
}

Findings findCopiedPlots(const Situation& situation)
{
    const QString option = "options(device = function(...) " + standInForScreen(", ...") + u')';
    // With no record to copy, dev.copy() writes no picture, and does not fail.
    if (situation.failure && !situation.failureSays("screen device") && !situation.failureSays("can only copy from") &&
        !situation.failure->call.startsWith("savePlot("))
        return {};
    Fix fix{"Plots are now drawn on a hidden device and copied from there: the code saves them from a screen, which a "
            "run does not have."};
    std::optional<SourcePosition> blamed;
    QSet<const Node*> seen;
    for (const Call& call : situation.flow.calls()) {
        const Script& script = situation.scriptOf(*call.node);
        if (!isCopyOfPlot(call) || seen.contains(call.node))
            continue;
        const size_t before = fix.edits.size();
        // knitr's own devices keep a record.
        if (!seen.contains(&script.root()) && !isRDocument(script.path()) && !script.code().contains(option))
            fix.edits.push_back(situation.insertAbove(*script.statements().front(), option));
        seen << call.node << &script.root();
        if (const auto edit = call.name == u"savePlot" ? withoutSavePlot(situation, call) : std::nullopt)
            fix.edits.push_back(*edit);
        if (!blamed && situation.concerns(*call.node) && (situation.failure || fix.edits.size() > before))
            blamed = situation.positionOf(*call.node);
    }
    if (!blamed || fix.edits.empty())
        return {};
    fix.needsNoMatch = true;
    return {{*blamed, "There is no screen to copy the plot from.", Category::A, {fix}}};
}

} // namespace reprise::rules
