#include "rlang/script.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>
#include <tree_sitter/api.h>

extern "C" const TSLanguage* tree_sitter_r();

namespace reprise
{
namespace
{

// Deeper nodes stay leaves, so that no script can exhaust the stack.
constexpr int maxDepth = 1000;

QString chunksOnly(const QString& document)
{
    static const QRegularExpression opening(R"(^\s*(?:`{3,}\s*\{[rR](?:[ ,].*)?\}|<<.*>>=)\s*$)");
    static const QRegularExpression closing(R"(^\s*(?:`{3,}|@)\s*$)");
    static const QRegularExpression notRun(R"(\beval\s*=\s*F(?:ALSE)?\b)");
    static const QRegularExpression notRunOption(R"(^#\|\s*eval:\s*false)");
    QStringList lines = document.split(u'\n');
    bool inChunk = false;
    for (QString& line : lines) {
        const bool isCode = inChunk && !closing.match(line).hasMatch() && !notRunOption.match(line).hasMatch();
        inChunk = isCode || (opening.match(line).hasMatch() && !notRun.match(line).hasMatch());
        if (!isCode)
            line.fill(u' ');
    }
    return lines.join(u'\n');
}

void copyNode(Node& node, TSTreeCursor& cursor, const QString& code, int depth)
{
    const TSNode source = ts_tree_cursor_current_node(&cursor);
    node.type = QLatin1String(ts_node_type(source));
    // Around a syntax error the parser leaves arguments that belong to no call.
    if ((node.is("arguments") && (!node.parent || node.parent->is("ERROR"))) ||
        (node.is("argument") && !(node.parent && node.parent->is("arguments"))))
        node.type = QLatin1String("fragment");
    node.field = QLatin1String(ts_tree_cursor_current_field_name(&cursor));
    node.begin = std::min<qsizetype>(ts_node_start_byte(source) / 2, code.size());
    node.end = std::clamp<qsizetype>(ts_node_end_byte(source) / 2, node.begin, code.size());
    node.text = QStringView(code).sliced(node.begin, node.end - node.begin);
    node.line = static_cast<int>(ts_node_start_point(source).row) + 1;
    node.lastLine = static_cast<int>(ts_node_end_point(source).row) + 1;
    node.missing = ts_node_is_missing(source);
    if (depth >= maxDepth || !ts_tree_cursor_goto_first_child(&cursor))
        return;
    node.children.resize(ts_node_child_count(source));
    for (Node& child : node.children) {
        child.parent = &node;
        copyNode(child, cursor, code, depth + 1);
        ts_tree_cursor_goto_next_sibling(&cursor);
    }
    ts_tree_cursor_goto_parent(&cursor);
}

void collect(const Node& node, const char* type, std::vector<const Node*>& found)
{
    if (node.is(type))
        found.push_back(&node);
    for (const Node& child : node.children)
        collect(child, type, found);
}

} // namespace

const Node* Node::child(const char* fieldName) const
{
    const auto found = std::ranges::find(children, QLatin1String(fieldName), &Node::field);
    return found == children.end() ? nullptr : &*found;
}

const Node& rootOf(const Node& node)
{
    const Node* root = &node;
    while (root->parent)
        root = root->parent;
    return *root;
}

bool isWithin(const Node& node, const Node& outer)
{
    return &node == &outer || (node.parent && isWithin(*node.parent, outer));
}

bool isInFormula(const Node& node)
{
    for (const Node* outer = node.parent; outer; outer = outer->parent)
        if (operatorIn(*outer) == u"~")
            return true;
    return false;
}

std::vector<const Node*> statementsIn(const Node& block)
{
    std::vector<const Node*> found;
    for (const Node& child : block.children)
        if (!child.is("comment") && !child.is("{") && !child.is("}") && !child.text.trimmed().isEmpty())
            found.push_back(&child);
    return found;
}

QString operatorIn(const Node& node)
{
    const Node* symbol = node.child("operator");
    return symbol ? symbol->text.toString() : QString();
}

const Node* Node::enclosing(const char* typeName) const
{
    const Node* node = parent;
    while (node && !node->is(typeName))
        node = node->parent;
    return node;
}

std::vector<const Node*> Node::all(const char* typeName) const
{
    std::vector<const Node*> found;
    collect(*this, typeName, found);
    return found;
}

struct Script::Parsed {
    QString path;
    DecodedText decoded;
    QString code;
    Node root;
    bool hasSyntaxError = false;
};

Script::Script(const QString& path, const QByteArray& bytes)
{
    auto parsed = std::make_shared<Parsed>(Parsed{path, decodeText(bytes)});
    parsed->code = isRDocument(path) ? chunksOnly(parsed->decoded.text) : parsed->decoded.text;

    TSParser* parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_r());
    TSTree* tree = ts_parser_parse_string_encoding(parser, nullptr, reinterpret_cast<const char*>(parsed->code.utf16()),
                                                   parsed->code.size() * 2, TSInputEncodingUTF16);
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    const auto release = qScopeGuard([&] {
        ts_tree_cursor_delete(&cursor);
        ts_tree_delete(tree);
        ts_parser_delete(parser);
    });
    copyNode(parsed->root, cursor, parsed->code, 0);
    parsed->hasSyntaxError = ts_node_has_error(ts_tree_root_node(tree));
    m_parsed = std::move(parsed);
}

const QString& Script::path() const
{
    return m_parsed->path;
}

const QString& Script::text() const
{
    return m_parsed->decoded.text;
}

const DecodedText& Script::decoded() const
{
    return m_parsed->decoded;
}

const QString& Script::code() const
{
    return m_parsed->code;
}

const Node& Script::root() const
{
    return m_parsed->root;
}

bool Script::hasSyntaxError() const
{
    return m_parsed->hasSyntaxError;
}

const Node* Script::statementAt(int line) const
{
    for (const Node* statement : statements())
        if (statement->line <= line && line <= statement->lastLine)
            return statement;
    return nullptr;
}

Result<QByteArray> Script::edited(std::vector<TextEdit> edits) const
{
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
    const bool windowsLines = text().count("\r\n") * 2 > text().count(u'\n');
    DecodedText result{{}, decoded().encoding, decoded().byteOrderMark};
    qsizetype copiedTo = 0;
    for (TextEdit& edit : edits) {
        if (edit.begin < copiedTo || edit.end < edit.begin || edit.end > text().size())
            return fail(QString("Two edits of %1 overlap, or one lies outside the file.").arg(path()));
        if (windowsLines)
            edit.replacement.replace("\r\n", "\n").replace("\n", "\r\n");
        result.text += text().mid(copiedTo, edit.begin - copiedTo) + edit.replacement;
        copiedTo = edit.end;
    }
    result.text += text().mid(copiedTo);
    return encodeText(result);
}

bool isRScript(const QString& path)
{
    return path.endsWith(".r", Qt::CaseInsensitive);
}

bool isRDocument(const QString& path)
{
    return QStringList{"rmd", "qmd", "rnw", "rmarkdown"}.contains(QFileInfo(path).suffix().toLower());
}

} // namespace reprise
