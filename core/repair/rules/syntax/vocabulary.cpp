#include "repair/rules/syntax/vocabulary.h"

#include "program/functions.h"
#include "repair/rules/known_packages.h"

namespace reprise::rules
{

using enum Token::Kind;

namespace
{

/// Of the parameter list that opens at `open`. One that is itself broken takes anything.
Signature signatureAt(const std::vector<Token>& tokens, size_t open)
{
    Signature signature;
    int depth = 0;
    for (size_t at = open; at + 1 < tokens.size() && tokens[open].is(Open) && !tokens[at].is(OpenBrace); ++at) {
        depth += tokens[at].is(Open) ? 1 : tokens[at].is(Close) ? -1 : 0;
        if (depth == 0)
            return signature;
        if (depth == 1 && tokens[at].is(Name) && (at == open + 1 || tokens[at - 1].is(Comma))) {
            signature.parameters << tokens[at].text;
            if (!tokens[at + 1].is(Equals) && tokens[at].text != u"...")
                signature.required << tokens[at].text;
        }
    }
    signature.parameters << "...";
    return signature;
}

} // namespace

void LinePrint::add(const Token& token)
{
    const size_t text = qHash(token.text, 1);
    exact = (exact ^ text) * 0x100000001b3ULL + 1;
    shape =
        (shape ^ (token.is(Name) || token.is(String) || token.is(Constant) ? static_cast<size_t>(token.kind) : text)) *
            0x100000001b3ULL +
        2;
}

void Vocabulary::learn(const std::vector<Token>& tokens)
{
    LinePrint line;
    bool inParameters = false;
    for (size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Token& next = tokens[i + 1];
        const Token::Kind before = i > 0 ? tokens[i - 1].kind : End;
        line.add(token);
        if (next.startsLine) {
            lines << line.exact << line.shape;
            line = {};
        }
        inParameters = token.is(Function) || (inParameters && !token.is(Close) && !token.is(OpenBrace));
        if (token.text == u"%>%" || token.text == u"|>")
            pipe = token.text;
        if (token.is(String))
            strings << token.text.mid(1).chopped(1);
        if (!token.is(Name))
            continue;
        ++timesWritten[token.text];
        if (before == Extract || (next.is(Equals) && !token.startsLine && !inParameters))
            members << token.text;
        else if (next.is(Assign) && i + 2 < tokens.size() && tokens[i + 2].is(Function))
            signatures[*functions.insert(token.text)] = signatureAt(tokens, i + 3);
        else if (inParameters || next.is(Assign) || next.is(Equals) || next.is(In))
            objects << *defined.insert(token.text);
        else if (next.is(Extract) || next.is(OpenIndex))
            objects << token.text;
    }
}

void Vocabulary::learn(const PackageFacts& facts)
{
    for (auto signature = facts.signatures.cbegin(); signature != facts.signatures.cend(); ++signature) {
        const QString name = signature.key().section("::", 1);
        const QString home = facts.homeOf(name, facts.searchPath);
        if (signatures.contains(name) || (!home.isEmpty() && !signature.key().startsWith(home + "::")))
            continue;
        signatures[name] = *signature;
        if (hasTrait(name, Trait::IdleDots))
            signatures[name].parameters.removeAll("...");
    }
    for (const auto& [package, names] : facts.exports)
        functions += names - facts.dataSets;
    // A package that is still to be installed cannot be asked.
    for (const auto& [package, names] : wellKnownFunctions())
        if (timesWritten.contains(package) && package != u"other")
            functions += names;
}

bool Vocabulary::knows(const QString& name) const
{
    return functions.contains(name) || objects.contains(name) || members.contains(name);
}

bool Vocabulary::takes(const Token* callee, const QString& parameter) const
{
    const auto found = callee ? signatures.constFind(callee->text) : signatures.cend();
    return found != signatures.cend() &&
           (found->parameters.contains(parameter) || found->ofMethods.contains(parameter));
}

} // namespace reprise::rules
