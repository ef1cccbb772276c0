#include "document/latex_emphasis.h"

#include <QColor>
#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

constexpr size_t definedColumnLimit = 1000;

QString colourInModel(const QString& model, const QString& value)
{
    QStringList parts = value.split(u',');
    if (model == u"HTML")
        return u'#' + value;
    if (model == u"gray")
        parts = {value, value, value};
    if (parts.size() != 3 || (model.toLower() != u"rgb" && model != u"gray"))
        return model + u' ' + value;
    for (QString& part : parts)
        part = QString::number(part.toDouble() * (model == u"RGB" ? 1 : 255), 'f', 0);
    return "rgb(" + parts.join(u',') + u')';
}

} // namespace

bool LatexEmphasis::declare(const QString& command, LatexSource& source, Emphasis& emphasis) const
{
    if (command == u"bf" || command == u"bfseries" || command == u"boldmath" || command == u"mdseries") {
        emphasis.set("bold", command != u"mdseries");
    } else if (QStringList{"it", "em", "itshape", "slshape", "upshape"}.contains(command)) {
        emphasis.set("italics", command != u"upshape");
    } else if (command == u"normalfont") {
        emphasis.set("bold", false);
        emphasis.set("italics", false);
    } else if (command == u"color") {
        emphasis.setColour(colour(source));
    } else {
        return false;
    }
    return true;
}

bool LatexEmphasis::wrap(const QString& command, LatexSource& source, Emphasis& emphasis) const
{
    static const QHash<QString, QString> kinds{
        {"textbf", "bold"},         {"mathbf", "bold"},     {"boldsymbol", "bold"}, {"bm", "bold"},
        {"textit", "italics"},      {"mathit", "italics"},  {"textsl", "italics"},  {"emph", "italics"},
        {"underline", "underline"}, {"uline", "underline"}, {"sout", "struck out"}, {"fbox", "frame"}};
    if (const QString kind = kinds.value(command); !kind.isEmpty())
        emphasis.set(kind);
    else if (command == u"textcolor")
        emphasis.setColour(colour(source));
    else if (command == u"colorbox")
        emphasis.setHighlight(colour(source));
    else if (command == u"num" || command == u"tablenum")
        emphasis.setValue("number options", siunitxOptions(source.optionalArgument().value_or(u"")));
    else
        return false;
    return true;
}

QString LatexEmphasis::colour(LatexSource& source) const
{
    const auto model = source.optionalArgument();
    const QString value = source.argument().trimmed().toString();
    return model ? colourInModel(model->toString(), value) : namedColour(value);
}

void LatexEmphasis::defineColour(LatexSource& source)
{
    const QString name = source.argument().toString();
    const QString model = source.argument().toString();
    m_colours.insert(name, colourInModel(model, source.argument().toString()));
}

QString LatexEmphasis::namedColour(const QString& name) const
{
    static const QRegularExpression tint(R"(^(\w+)!(\d{1,2}|100)(?:!white)?$)");
    const auto match = tint.match(name);
    if (!match.hasMatch())
        return m_colours.value(name, name);
    const QColor full(m_colours.value(match.captured(1), match.captured(1)));
    if (!full.isValid())
        return m_colours.value(match.captured(1), match.captured(1)) + u'!' + match.captured(2);
    return QString("rgba(%1,%2,%3,%4)")
        .arg(full.red())
        .arg(full.green())
        .arg(full.blue())
        .arg(match.captured(2).toInt() / 100.0);
}

Emphasis LatexEmphasis::ofCommands(QStringView text) const
{
    Emphasis emphasis;
    for (LatexSource source(text); !source.atEnd();) {
        if (source.next() != u'\\')
            continue;
        const QString command = source.commandName();
        if (command == u"cellcolor" || command == u"columncolor" || command == u"rowcolor")
            emphasis.setHighlight(colour(source));
        else if (!declare(command, source, emphasis) && !wrap(command, source, emphasis) &&
                 command.startsWith("tinytableTabularray"))
            emphasis.set(command.endsWith("Underline") ? "underline" : "struck out");
    }
    return emphasis;
}

Emphasis LatexEmphasis::ofKeys(QStringView keys) const
{
    Emphasis emphasis = ofCommands(keys);
    for (LatexSource source(keys); !source.atEnd(); source.next()) {
        const QString pair = source.keyValue().toString().remove(u' ');
        // A bare word is an alignment or else a background colour.
        const bool isBareColour = pair.size() > 2 && !pair.contains(u'=') && pair[0].isLetter();
        if (pair.startsWith("fg="))
            emphasis.setColour(namedColour(pair.mid(3)));
        else if (pair.startsWith("bg=") || isBareColour)
            emphasis.setHighlight(namedColour(pair.section(u'=', -1)));
    }
    return emphasis;
}

std::vector<Emphasis> LatexEmphasis::ofColumns(QStringView definition) const
{
    std::vector<Emphasis> columns;
    Emphasis next;
    QString rest = definition.toString();
    int expansions = 0;
    for (LatexSource source(rest); !source.atEnd() && columns.size() < definedColumnLimit;) {
        const QChar letter = source.next();
        if (letter == u'>') {
            next.add(ofCommands(source.argument()));
        } else if (letter == u'*' && ++expansions < 100 && rest.size() < 10'000) {
            const int times = std::clamp(source.argument().toInt(), 0, 100);
            const QString repeated = source.argument().toString().repeated(times);
            rest = repeated + source.rest().toString();
            source = LatexSource(rest);
        } else if (letter.isLetter()) {
            next.setValue("number options", siunitxOptions(source.optionalArgument().value_or(u"")));
            columns.push_back(std::exchange(next, {}));
        }
        while (source.peek() == u'{')
            source.argument();
    }
    return columns;
}

QString siunitxOptions(QStringView options)
{
    static const QRegularExpression shows(R"(round|colou?r|bold|\\(?:math|text)?(?:bf|it)|exponent-mode|fixed-exp)"
                                          R"(|scientific|drop|omit|negative|implicit-plus)");
    QStringList kept;
    for (LatexSource source(options); !source.atEnd(); source.next())
        if (const QString option = source.keyValue().toString().simplified().remove(u' '); option.contains(shows))
            kept.append(option);
    kept.sort();
    return kept.join(u',');
}

} // namespace reprise::documents
