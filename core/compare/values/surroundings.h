#pragma once

#include "compare/values/number.h"
#include "compare/values/numerical_zero.h"

namespace reprise
{

/// What the place of a number says about it: its column and row, or the words around it. 250.01 may be a mean or a
/// diagnosis. Asked only about two numbers that are nearly equal, or tiny.
class Surroundings
{
public:
    Surroundings(const Section& reference, const Section& actual) : m_reference(reference), m_actual(actual) {}

    /// `index` is the place of the reference's row in its section.
    void setRows(const Row& reference, const Row& actual, size_t index);
    void setCells(size_t reference, size_t actual);
    /// The reference's cell or line as it was split into tokens, and the offset at which the number ends in it.
    void setText(std::string_view text, size_t end);

    /// It names something, so that even a zero at its end counts.
    bool isCode();
    /// Both were saved as text.
    bool isText() const;
    bool isNamedCount() const;
    /// Of a number such as 1.204.
    bool mayCountThousands();
    bool boundsInterval() const;
    bool areZeros(const Number& reference, const Number& actual);

private:
    struct Column {
        bool holdsCodes = false;
        bool holdsCounts = false;
        std::optional<ZeroColumn> zeros;
    };

    Column& column();
    QString columnName() const { return m_reference.columns.value(static_cast<qsizetype>(m_referenceCell)); }
    QString wordsBefore() const;
    /// The names of its column and its row.
    QStringList names() const;
    bool showsDecimalPoints();

    const Section& m_reference;
    const Section& m_actual;
    Row m_referenceRow;
    Row m_actualRow;
    size_t m_index = 0;
    size_t m_referenceCell = 0;
    size_t m_actualCell = 0;
    std::string_view m_text;
    size_t m_end = 0;
    std::map<size_t, Column> m_columns;
    std::optional<bool> m_showsDecimalPoints;
    std::optional<double> m_largest;
};

} // namespace reprise
