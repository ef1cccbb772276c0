#pragma once

#include "rlang/calls.h"

#include <functional>

namespace reprise
{

/// A string or number that an expression may stand for, with * for each unknown part.
struct FoldedText {
    QString text;
    std::vector<const Node*> literals; ///< the strings that it is made of
};

/// What reading tells of an expression's value.
struct Folded {
    /// The elements of a vector, or the values of several branches. Empty when nothing is known.
    std::vector<FoldedText> elements;
    bool isFixed = false;          ///< it depends on no data
    bool isExact = false;          ///< every run gives exactly these elements
    bool isDecoded = false;        ///< by rawToChar() or the like
    const Node* watched = nullptr; ///< one of its literals that TypedIn::watches

    QStringList texts() const;
    /// The strings that are elements just as they stand.
    std::vector<const Node*> wholeLiterals() const;
    /// For a value that is only a part of this one, or one of several.
    Folded loosely() &&;
    void append(Folded other);
};

/// Asks what is typed into a value, in place of what it may be. Arithmetic is then worked out, and a function that
/// builds a value from its arguments alone stands for these.
struct TypedIn {
    std::function<bool(const Node& literal)> watches;
    /// Such an argument gives a size or a format, and is no part of the value.
    std::function<bool(const Call& call, const Argument& argument)> isSetting;
};

/// Works out the values of expressions. What names stand for is left to a subclass.
class Folding
{
public:
    explicit Folding(std::optional<TypedIn> typedIn = {}) : m_typedIn(std::move(typedIn)) {}
    virtual ~Folding() = default;
    Q_DISABLE_COPY_MOVE(Folding)

    Folded fold(const Node* node);

protected:
    /// `name` is a variable, `...` or a member such as `paths$out`. It stands at the node, or in its text.
    virtual Folded foldName(const QString& name, const Node& at) = 0;
    /// Nothing is known unless the project defines the function.
    virtual Folded foldOwnCall(const Call& call) = 0;
    int depth() const { return m_depth; }

private:
    Folded foldNode(const Node& node);
    Folded foldOperator(const Node& node);
    Folded foldCall(const Call& call);
    Folded foldArguments(const Call& call);
    Folded foldJoin(const Call& call);
    Folded foldTemplate(const Call& call);
    Folded joined(const Folded& left, Folded right, const QString& separator = {}) const;

    std::optional<TypedIn> m_typedIn;
    int m_depth = 0;
};

} // namespace reprise
