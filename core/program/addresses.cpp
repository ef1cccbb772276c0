#include "program/addresses.h"

#include "base/paths.h"
#include "program/functions.h"
#include "program/reach.h"
#include "program/tracer.h"

#include <QRegularExpression>
#include <QUrl>

namespace reprise
{
namespace
{

/// source_gist() asks GitHub's API for what this address gives. resources/runner/downloads.R builds the same one.
QString addressOfGist(const Call& call, const QString& id)
{
    static const QRegularExpression number(R"(\A(?:.*gist\.github\.com/(?:[^/]+/)?)?([0-9a-f]+)\z)");
    const auto match = number.match(id);
    const std::optional<QString> file = stringValue(call.named("filename"));
    return match.hasMatch()
               ? "https://gist.githubusercontent.com/raw/" + match.captured(1) + (file ? u'/' + *file : QString())
               : QString();
}

const Node* addressArgument(const Call& call)
{
    if (call.name == u"source_gist")
        return call.bound("id", {"id"});
    if (!hasAnyTrait(call.name, {Trait::Reads, Trait::Sources, Trait::Network, Trait::Connects}) ||
        hasTrait(call.name, Trait::Installs) || call.name == u"POST")
        return nullptr;
    for (const Trait trait : {Trait::Reads, Trait::Sources})
        if (const auto paths = argumentsFor(call, trait); !paths.empty())
            return paths[0];
    return call.named("description") ? call.named("description")
           : call.named("file")      ? call.named("file")
                                     : call.bound("url", {"url"});
}

} // namespace

std::vector<Address> addressesIn(const Program& program, const std::vector<EntryScript>& entries)
{
    static const QRegularExpression whole(R"(\Ahttps?://[^\n*]+\z)");
    const NameFlow flow(program, entries);
    std::vector<Address> addresses;
    if (std::ranges::none_of(flow.scripts(), [](const Script* script) {
            return script->code().contains("://") || script->code().contains("source_gist");
        }))
        return addresses;
    Tracer tracer(program.scripts());
    for (const EntryScript& entry : entries) {
        const Script* script = program.script(entry.path);
        if (!script)
            continue;
        tracer.trace(*script, [&](const Call& call, bool isOwn) {
            const Node* argument = isOwn || reachOf(*call.node) == Reach::Never ? nullptr : addressArgument(call);
            // In read.csv(url(x)) the inner call is the one that connects.
            if (!argument || (argument->is("call") && addressArgument(readCall(*argument))))
                return;
            const std::vector<const Node*> saved = argumentsFor(call, Trait::Downloads);
            const QStringList targets = saved.empty() ? QStringList() : tracer.fold(saved[0]).texts();
            const bool takesFiles =
                !hasTrait(call.name, Trait::Network) || call.name == u"url" || call.name == u"download.file";
            for (const QString& written : tracer.fold(argument).texts()) {
                const QString text = call.name == u"source_gist" ? addressOfGist(call, written) : written;
                const auto isKnown = [&](const Address& known) { return known.call == call.node && known.url == text; };
                if (!text.contains(whole) && hasTrait(call.name, Trait::Sources))
                    for (const Script* sourced :
                         program.scriptsMeant({FileUse::Kind::Source, text, {}, program.scriptOf(*call.node).path()},
                                              entry.workingFolder))
                        tracer.enter(*sourced);
                if (text.contains(whole) && std::ranges::none_of(addresses, isKnown))
                    addresses.push_back({text, call.node, argument, true, takesFiles,
                                         targets.size() == 1 && !targets[0].contains(u'*') ? targets[0] : QString()});
            }
        });
    }
    for (Address& address : addresses)
        address.isOnlyValue = std::ranges::count(addresses, address.call, &Address::call) == 1 &&
                              !address.call->enclosing("function_definition") &&
                              !address.call->enclosing("for_statement");
    return addresses;
}

QString fileNameOf(const QString& url)
{
    return QUrl(url).fileName();
}

QString shippedCopyOf(const Address& address, const std::vector<Address>& all, const FileIndex& files)
{
    static const QRegularExpression saysNothing(R"(^(?:data|dataset|download|export|file|index|raw)?(?:\.\w+)*$)");
    const QUrl url(address.url);
    const QString name = url.fileName();
    const QStringList named = name.contains(u'.') ? files.filesNamed(name) : QStringList();
    QString best;
    for (const QString& file : named)
        if (file.contains(u'/') && url.path().endsWith(u'/' + file, Qt::CaseInsensitive) && file.size() > best.size())
            best = file;
    const bool hasNamesake = std::ranges::any_of(all, [&](const Address& other) {
        return other.url != address.url && fileNameOf(other.url) == name &&
               (best.isEmpty() || QUrl(other.url).path().endsWith(u'/' + best, Qt::CaseInsensitive));
    });
    if (best.isEmpty() && named.size() == 1 && !name.toLower().contains(saysNothing))
        best = named[0];
    return hasNamesake ? QString() : best;
}

QString shippedTargetOf(const Address& address, const FileIndex& files)
{
    const std::vector<FileMatch> found =
        address.target.isEmpty() ? std::vector<FileMatch>() : files.find({FileUse::Kind::Download, address.target});
    return found.size() == 1 && found[0].fit == Fit::Exact ? found[0].file : QString();
}

bool isNetworkError(const QString& message)
{
    static const QRegularExpression offline(
        R"(resolve host|(?:open|from|to) (?:the connection to )?(?:URL )?['‘"]?(?:https?|ftp)://|URL .(?:https?|ftp)://|)"
        R"((?:Failed|n't|not) (?:to )?connect to|Network is unreachable|download(?:ing)? (?:had nonzero|failed)|name resolution)",
        QRegularExpression::CaseInsensitiveOption);
    return message.contains(offline);
}

} // namespace reprise
