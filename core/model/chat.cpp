#include "model/chat.h"

#include <QJsonDocument>

namespace reprise
{

QString compactJson(const QJsonObject& object)
{
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

qint64 estimateTokens(QStringView text)
{
    // In twelfths of a token. Many tokenisers spend a whole one on each digit and on each character beyond ASCII.
    qint64 twelfths = 0;
    for (const QChar character : text) {
        if (character.unicode() > 127 || character.isDigit() || character == u'\n')
            twelfths += 12;
        else
            twelfths += character.isLetter() || character == u' ' ? 3 : 8;
    }
    return (twelfths + 11) / 12;
}

qint64 estimateTokens(const ModelRequest& request)
{
    constexpr qint64 perTurn = 4;
    return estimateTokens(requestAsText(request)) + perTurn * std::ssize(request.messages);
}

QString requestAsText(const ModelRequest& request)
{
    static const std::array titles{"Instructions", "Request", "Reply", "Tool result"};
    QStringList parts;
    for (const Message& message : request.messages) {
        QString part = QString("=== %1 ===\n").arg(titles.at(static_cast<size_t>(message.role))) + message.text;
        for (const ToolCall& call : message.toolCalls)
            part += u'\n' + call.name + u' ' + call.arguments;
        parts << part;
    }
    for (const Tool& tool : request.tools)
        parts << "=== Tool " + tool.name + " ===\n" + tool.description + u'\n' + compactJson(tool.parameters);
    return parts.join("\n\n");
}

} // namespace reprise
