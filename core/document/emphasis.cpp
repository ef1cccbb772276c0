#include "document/emphasis.h"

#include <QColor>
#include <QRegularExpression>

namespace reprise
{
namespace
{

/// As it shows on white. Invalid when it cannot be read.
QColor cssColour(const QString& written)
{
    static const QRegularExpression function(
        R"(^rgba?\( ?([\d.]+)(%?)[, ]+([\d.]+)%?[, ]+([\d.]+)%?(?:[,/ ]+([\d.]+))? ?\)$)");
    // CSS puts opacity last, and Qt first.
    QColor colour(written.size() == 9 && written[0] == u'#' ? u'#' + written.right(2) + written.mid(1, 6) : written);
    if (const auto match = function.match(written); match.hasMatch()) {
        const float full = match.capturedLength(2) > 0 ? 100 : 255;
        const auto share = [&](int part) { return std::min(match.captured(part).toFloat() / full, 1.0F); };
        const float opacity = match.hasCaptured(5) ? std::min(match.captured(5).toFloat(), 1.0F) : 1;
        colour = QColor::fromRgbF(share(1), share(3), share(4), opacity);
    }
    if (!colour.isValid())
        return colour;
    const auto onWhite = [&](int channel) { return 255 - (255 - channel) * colour.alpha() / 255; };
    return {onWhite(colour.red()), onWhite(colour.green()), onWhite(colour.blue())};
}

bool isGrey(const QColor& colour)
{
    const auto [least, most] = std::minmax({colour.red(), colour.green(), colour.blue()});
    return colour.isValid() && most - least <= 10;
}

} // namespace

void Emphasis::set(const QString& kind, bool on)
{
    if (on)
        m_kinds.insert(kind, {});
    else
        m_kinds.remove(kind);
}

void Emphasis::setValue(const QString& kind, const QString& value)
{
    if (value.isEmpty())
        m_kinds.remove(kind);
    else
        m_kinds.insert(kind, value);
}

void Emphasis::setColour(const QString& colour)
{
    const QString written = colour.simplified().toLower();
    const QColor shown = cssColour(written);
    if (written == u"inherit" || written == u"currentcolor")
        return;
    // Themes write plain text in shades of near black.
    const bool plain = written == u"auto" || written == u"initial" || (isGrey(shown) && shown.value() <= 0x40);
    setValue("colour", plain ? QString() : (shown.isValid() ? shown.name() : written));
}

void Emphasis::setHighlight(const QString& colour)
{
    static const QStringList none{"auto", "none", "initial", "inherit", "unset", "transparent"};
    const QString written = colour.simplified().toLower();
    const QColor shown = cssColour(written);
    if (none.contains(written))
        return;
    // The shade of stripes changes with the version of a package.
    if (isGrey(shown) && shown.value() >= 0xe0)
        setValue("highlight", shown == Qt::white ? "" : "light grey");
    else
        setValue("highlight", shown.isValid() ? shown.name() : written);
}

QStringList Emphasis::marks() const
{
    QStringList marks;
    for (auto kind = m_kinds.begin(); kind != m_kinds.end(); ++kind)
        marks.append(kind->isEmpty() ? kind.key() : kind.key() + u' ' + *kind);
    return marks;
}

} // namespace reprise
