#pragma once

#include <QMap>
#include <QStringList>

namespace reprise
{

/// What sets text apart from plain black on white, in the same words for every format.
class Emphasis
{
public:
    /// Turns a kind such as "bold" on or off.
    void set(const QString& kind, bool on = true);
    /// A kind with a value, which replaces an earlier one. An empty value turns it off.
    void setValue(const QString& kind, const QString& value);
    /// Colours are written as in CSS. One that cannot be read is kept by its name.
    void setColour(const QString& colour);
    void setHighlight(const QString& colour);
    /// Takes over all that `inner` sets.
    void add(const Emphasis& inner) { m_kinds.insert(inner.m_kinds); }

    bool isPlain() const { return m_kinds.isEmpty(); }
    /// "bold", "colour #ff0000".
    QStringList marks() const;
    bool operator==(const Emphasis&) const = default;

private:
    QMap<QString, QString> m_kinds;
};

} // namespace reprise
