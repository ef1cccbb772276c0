#pragma once

#include "compare/values/run_noise.h"
#include "compare/values/tokens.h"
#include "compare/values/tolerance.h"

#include <deque>
#include <set>

namespace reprise
{

/// One difference inside a row. Its texts are views, valid until the next row is compared.
struct CellChange {
    DifferenceKind kind = DifferenceKind::Value;
    std::string_view reference;
    std::string_view actual;
    double size = 0;
    size_t place = 0; ///< in a table, the column; in a line of text, the offset of its end in the reference

    bool matters() const { return kind != DifferenceKind::WithinTolerance; }
};
using Changes = std::vector<CellChange>;

bool anyMatters(const Changes& changes);

/// Judges two cells or two lines, value by value. Every format is judged here and nowhere else.
class CellComparer
{
public:
    CellComparer(Tolerance tolerance, RunNoise runNoise);

    /// To be called before anything is compared. It must stay in place, and know the cells in hand.
    void setSurroundings(Surroundings& around) { m_around = &around; }
    /// Ends the life of earlier changes.
    void startRow() { m_texts.clear(); }

    /// At most one change, which holds both cells whole.
    std::optional<CellChange> compareCells(std::string_view reference, std::string_view actual, const QString& column);
    /// Appends a change for each number and star, and one for all other words together.
    void compareLines(std::string_view reference, std::string_view actual, Changes& changes);

    /// Both texts with their marks, if those differ.
    std::optional<CellChange> compareMarks(std::string_view reference, const QStringList& referenceMarks,
                                           std::string_view actual, const QStringList& actualMarks);

    /// What was set aside so far.
    QStringList noise() const;

private:
    void compareTexts(std::string_view reference, std::string_view actual, const std::optional<QString>& column,
                      Changes& changes);
    void compareTokens(std::string_view reference, std::string_view actual, Changes& changes);
    std::optional<CellChange> compareNumbers(const Number& reference, const Number& actual, std::string_view text,
                                             size_t end);
    std::string_view keep(std::string text);

    Tolerance m_tolerance;
    RunNoise m_runNoise;
    Surroundings* m_around = nullptr;
    std::deque<std::string> m_texts;
    std::vector<Token> m_referenceTokens;
    std::vector<Token> m_actualTokens;
    Changes m_cellChanges;
    std::set<QString> m_noise;
    bool m_sawSpelling = false;
    bool m_sawPadding = false;
};

} // namespace reprise
