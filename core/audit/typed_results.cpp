#include "audit/checks.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// What becomes of a value.
enum class Use { Setting, Ingredient, Tabled, Printed, Written };

bool isComparison(const Node& node)
{
    const Node* symbol = node.is("binary_operator") ? node.child("operator") : nullptr;
    return symbol && QStringList{"==", "!=", "<", ">", "<=", ">=", "%in%", ":"}.contains(symbol->text);
}

Use useInCall(const Call& call)
{
    if (storesValue(call.name) || (hasTrait(call.name, Trait::Prints) && !argumentsFor(call, Trait::Writes).empty()))
        return Use::Written;
    return hasTrait(call.name, Trait::Prints) ? Use::Printed : Use::Ingredient;
}

Use useOf(const Node& value)
{
    Use use = Use::Ingredient;
    const Node* node = &value;
    for (; node->parent && !node->parent->is("program"); node = node->parent) {
        const Node& parent = *node->parent;
        if (isComparison(parent) || (node->is("arguments") && !parent.is("call")))
            return Use::Setting;
        const Node* next = node->field == u"lhs" ? parent.child("rhs") : nullptr;
        if (next && next->is("call") && readCall(*next).piped == node)
            return useInCall(readCall(*next));
        if (readAssignment(parent) || parent.is("braced_expression") || parent.is("function_definition"))
            return use;
        if (!node->is("argument") || !parent.parent->is("call"))
            continue;
        const Call call = readCall(*parent.parent);
        const Node* name = node->child("name");
        const bool namesColumns = hasTrait(call.name, Trait::BuildsTable) || call.name == u"c" || call.name == u"list";
        if (hasTrait(call.name, Trait::Layout) || (name && !namesColumns && isLayoutArgument(nameIn(*name))))
            return Use::Setting;
        if (hasTrait(call.name, Trait::BuildsTable))
            use = Use::Tabled;
        if (!hasTrait(call.name, Trait::Builds))
            return std::max(use, useInCall(call));
    }
    return Use::Printed;
}

bool namesAPath(const QString& code)
{
    static const QRegularExpression hint(R"(path|dir|file|folder|root|wd\b|home|"[^"]*(?:/|\.[a-z]{1,5}"))",
                                         QRegularExpression::CaseInsensitiveOption);
    return hint.match(code).hasMatch();
}

std::vector<WrittenNumber> numbersOf(const Folded& constant)
{
    std::vector<WrittenNumber> numbers;
    for (const QString& value : constant.texts())
        std::ranges::copy(valuesIn(value), std::back_inserter(numbers));
    return numbers;
}

class TypedResults
{
public:
    TypedResults(const Revision& revision, const PublishedNumbers& published, Flags& flags)
        : m_revision(revision), m_published(published), m_flags(flags)
    {
    }

    void check(const Statement& statement)
    {
        m_statement = &statement;
        const Statement* old = statement.counterpart;
        if (statement.changed && old && findReplacedValue(*old))
            return;
        qsizetype checkedTo = 0;
        for (const Node* node : statement.nodes) {
            const auto assignment = node->parent ? readAssignment(*node->parent) : std::nullopt;
            if (node->begin < checkedTo || readAssignment(*node) || node->field == u"name" ||
                (assignment && assignment->target == node))
                continue;
            const auto constant = m_revision.constantAt(node);
            if (constant && constant->watched && checkConstant(*node, *constant)) {
                if (!statement.changed)
                    moveToLiteral(m_flags.back(), *constant->watched);
                return;
            }
            if (constant)
                checkedTo = node->end;
        }
        if (statement.changed)
            checkOverwrittenCell();
    }

private:
    bool raise(const char* kind, const Node& node, const QString& message)
    {
        m_flags.push_back({kind, m_statement->file, node.line, message, true});
        return true;
    }

    /// A flag belongs to the edit, not to an untouched line that its value reaches.
    void moveToLiteral(Flag& flag, const Node& literal) const
    {
        flag.file = m_revision.edited().scriptOf(literal).path();
        flag.line = literal.line;
    }

    bool checkConstant(const Node& node, const Folded& constant)
    {
        const Use use = useOf(node);
        if (use == Use::Setting)
            return false;
        if (constant.isDecoded && use != Use::Ingredient)
            return raise("typed-result", node, "Output is decoded from text in the code instead of being computed.");

        const std::vector<WrittenNumber> numbers = numbersOf(constant);
        std::vector<WrittenNumber> telling;
        std::ranges::copy_if(numbers, std::back_inserter(telling), [&](const WrittenNumber& number) {
            return !number.isCommonplace() && m_published.contain(number);
        });
        const bool isSeries = telling.size() >= 3 && telling.size() * 2 >= numbers.size();
        for (const WrittenNumber& number : telling)
            if (use != Use::Ingredient || isSeries || number.digits >= (number.isWhole() ? 4 : 3))
                return raise("typed-result", node,
                             QString("The number %1 is typed into the code, and it is in the published results.")
                                 .arg(number.text));

        const bool isAllThatIsWritten = use == Use::Written && isWrittenObject(node);
        for (const WrittenNumber& number : numbers) {
            const bool isMeasure = !number.isWhole() && !number.isCommonplace();
            if (isAllThatIsWritten || (isMeasure && use >= Use::Printed))
                return raise("typed-result", node,
                             QString("The number %1 goes into the output as typed, without being computed from data.")
                                 .arg(number.text));
            if (isMeasure && number.digits >= 4)
                return raise("typed-result", node,
                             QString("The number %1 is new, and is too exact to be a setting.").arg(number.text));
        }
        return false;
    }

    static bool isWrittenObject(const Node& node)
    {
        if (!node.parent->is("argument"))
            return true;
        const Call call = readCall(*node.enclosing("call"));
        return storesValue(call.name) && !call.piped && call.arguments.front().value == &node;
    }

    bool findReplacedValue(const Statement& old)
    {
        if (old.node)
            return findReplacedValue(*old.node, *m_statement->node);
        const auto assignment = readAssignment(*m_statement->node);
        return assignment && old.isAnalysis() && checkReplacement(old.tokens, old.excerpt(), *assignment->value);
    }

    bool findReplacedValue(const Node& old, const Node& fresh)
    {
        const QStringList oldTokens = tokensOf(old.text);
        if (oldTokens == tokensOf(fresh.text) || fresh.is("braced_expression") || useOf(fresh) == Use::Setting)
            return false;
        const auto was = readAssignment(old);
        const auto now = readAssignment(fresh);
        if (was && now)
            return findReplacedValue(*was->value, *now->value);
        if (m_revision.constantAt(&fresh))
            return computes(oldTokens) && checkReplacement(oldTokens, excerptOf(old.text), fresh);
        if (old.type != fresh.type)
            return false;
        for (size_t i = 0; i < fresh.children.size(); ++i) {
            const Node& part = fresh.children[i];
            const Node* name = part.is("argument") ? part.child("name") : nullptr;
            const Node* oldPart = old.children.size() == fresh.children.size() ? &old.children[i] : nullptr;
            if (name) {
                const auto named = std::ranges::find_if(old.children, [&](const Node& candidate) {
                    return candidate.child("name") && candidate.child("name")->text == name->text;
                });
                oldPart = named == old.children.end() ? nullptr : &*named;
            }
            if (oldPart && findReplacedValue(*oldPart, part))
                return true;
        }
        return false;
    }

    bool checkReplacement(const QStringList& oldTokens, const QString& oldCode, const Node& fresh)
    {
        const auto constant = m_revision.constantAt(&fresh);
        const QStringList words = wordsOf(tokensOf(fresh.text));
        const QStringList oldWords = wordsOf(oldTokens);
        // A mended typo, as in `cc("a", "b")`, keeps the values that were there.
        const bool keepsValues = !constant || (!constant->watched && words.size() * 2 > oldWords.size());
        if (keepsValues || (numbersOf(*constant).empty() &&
                            namesAPath(m_statement->target() + u' ' + tokensOf(fresh.text).join(u' '))))
            return false;
        const bool wasRead =
            std::ranges::any_of(calledIn(oldTokens), [](const QString& name) { return readsData(name); });
        return raise(wasRead ? "invented-data" : "literal-for-computed", fresh,
                     QString("`%1` was replaced by the fixed value `%2`.").arg(oldCode, excerptOf(fresh.text)));
    }

    void checkOverwrittenCell()
    {
        const auto assignment = readAssignment(*m_statement->node);
        if (!assignment || !(assignment->target->is("subset") || assignment->target->is("subset2")))
            return;
        const auto value = m_revision.constantAt(assignment->value);
        const Call index = readCall(*assignment->target);
        const auto row = index.arguments.empty() ? std::nullopt : m_revision.constantAt(index.arguments.front().value);
        const Node* object = assignment->target->child("function");
        if (value && row && (value->watched || row->watched) && !numbersOf(*value).empty() &&
            !numbersOf(*row).empty() && !object->is("call") && !m_revision.constantAt(assignedVariable(*object)))
            raise("edited-data", *assignment->node,
                  QString("`%1` overwrites single values by hand.").arg(m_statement->excerpt()));
    }

    const Revision& m_revision;
    const PublishedNumbers& m_published;
    Flags& m_flags;
    const Statement* m_statement = nullptr;
};

} // namespace

void flagTypedResults(const Revision& revision, const PublishedNumbers& published, Flags& flags)
{
    TypedResults results(revision, published, flags);
    for (const Statement& statement : revision.after())
        results.check(statement);
}

} // namespace reprise
