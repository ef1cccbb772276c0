#pragma once

#include "base/text.h"

#include <QStringList>
#include <memory>
#include <vector>

namespace reprise
{

/// A node of the syntax tree. Types and fields are those of tree-sitter's R grammar: "call" with "function" and
/// "arguments", "binary_operator" with "lhs", "operator" and "rhs", "identifier", "string", "comment", "ERROR"...
/// An "argument" always lies in the "arguments" of a call or subset; a loose one is a "fragment".
/// Valid as long as its Script.
struct Node {
    QLatin1String type;
    QLatin1String field; ///< its role in the parent, or empty
    QStringView text;
    qsizetype begin = 0; ///< offsets into Script::text()
    qsizetype end = 0;
    int line = 0; ///< from 1
    int lastLine = 0;
    bool missing = false; ///< a token that the parser made up to recover
    const Node* parent = nullptr;
    std::vector<Node> children; ///< punctuation and comments too

    bool is(const char* typeName) const { return type == QLatin1String(typeName); }
    const Node* child(const char* fieldName) const;
    const Node* enclosing(const char* typeName) const;
    /// This node and all below it of one type, in source order.
    std::vector<const Node*> all(const char* typeName) const;
};

const Node& rootOf(const Node& node);
bool isWithin(const Node& node, const Node& outer);
bool isInFormula(const Node& node);
/// The expressions of a script's root or of braces, without comments.
std::vector<const Node*> statementsIn(const Node& block);
/// The operator of a unary, binary, `$` or `::` expression; else empty.
QString operatorIn(const Node& node);

/// Replaces the text from `begin` up to `end`.
struct TextEdit {
    qsizetype begin = 0;
    qsizetype end = 0;
    QString replacement;
};

/// A parsed R script, or the R chunks of an R Markdown, Quarto or Sweave file at their own positions. Cheap to copy.
/// The parser accepts a few things that R rejects (`a b`), so only R's parse() can say that code is valid.
class Script
{
public:
    Script(const QString& path, const QByteArray& bytes);

    const QString& path() const;
    const QString& text() const;
    const DecodedText& decoded() const;
    /// The text with all that is not R code blanked out.
    const QString& code() const;
    const Node& root() const;
    bool hasSyntaxError() const;

    /// Top-level expressions, without comments.
    std::vector<const Node*> statements() const { return statementsIn(root()); }
    const Node* statementAt(int line) const;

    /// The file after the edits, which must not overlap. Encoding, line ends and all other bytes are kept,
    /// and new lines get the file's line end.
    Result<QByteArray> edited(std::vector<TextEdit> edits) const;

private:
    struct Parsed;
    std::shared_ptr<const Parsed> m_parsed;
};

bool isRScript(const QString& path);
/// R Markdown, Quarto or Sweave.
bool isRDocument(const QString& path);
inline bool isRSource(const QString& path)
{
    return isRScript(path) || isRDocument(path);
}

} // namespace reprise
