#pragma once

#include "rlang/script.h"

namespace reprise
{

struct Argument {
    QString name;                ///< empty when given by position
    const Node* value = nullptr; ///< null in `f(x = )`
    const Node* node = nullptr;
};

/// A function call as written.
struct Call {
    const Node* node = nullptr;
    QString package; ///< from `package::name`
    QString name;    ///< empty when the callee is itself an expression
    std::vector<Argument> arguments;
    const Node* piped = nullptr; ///< what a pipe puts in the first position

    const Node* named(const QString& argumentName) const;
    /// The value that R would bind to `parameter`, given the function's leading parameters in order.
    const Node* bound(const QString& parameter, const QStringList& parameters) const;
    /// The values without a name, a piped one first.
    std::vector<const Node*> positional() const;
    /// Those of them that are left for `...` by the parameters before it.
    std::vector<const Node*> dots(const QStringList& parameters) const;
};

Call readCall(const Node& call);
std::vector<Call> callsIn(const Node& node);
/// The call that has this node as the value of an argument.
std::optional<Call> callAround(const Node& value);

/// An assignment by <-, <<-, =, -> or ->>.
struct Assignment {
    const Node* node = nullptr;
    const Node* target = nullptr;
    const Node* value = nullptr;
};

std::optional<Assignment> readAssignment(const Node& node);
std::vector<Assignment> assignmentsIn(const Node& node);
/// The variable that `x`, `x$a[1]` or `names(x)` assigns to.
const Node* assignedVariable(const Node& target);
/// The parameters of a function's definition, with their defaults as values.
std::vector<Argument> parametersIn(const Node& definition);
/// The name that a statement gives to a function, or empty.
QString functionDefinedBy(const Node& statement);

/// The name that an identifier or string stands for, without backticks or quotes.
QString nameIn(const Node& node);

/// The value of a string literal, raw ones too. An escape that R rejects, as in "C:\Users", keeps its backslash.
std::optional<QString> stringValue(const Node* node);

/// R source for a string.
QString stringLiteral(const QString& value, QChar quote = u'"');

} // namespace reprise
