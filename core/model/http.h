#pragma once

#include "model/chat.h"

#include <chrono>
#include <functional>
#include <map>
#include <stop_token>

namespace reprise
{

struct HttpRequest {
    QString url;
    std::map<QByteArray, QByteArray> headers;
    QByteArray body; ///< JSON to POST; empty for a GET
    std::chrono::seconds silenceLimit{30};
};

struct HttpResponse {
    int status = 0;
    std::map<QByteArray, QByteArray> headers; ///< names in lower case
    QByteArray body;
    /// Unreachable, Timeout, CutOff or Cancelled, when the response did not reach its end.
    std::optional<ModelFault> broken;
};

/// Blocks; works on any thread. Follows no redirect, so a key goes only where it was meant to, and uses the system's
/// proxy except for the loopback interface. `onData` gets the body as it comes.
HttpResponse sendHttp(const HttpRequest& request, const std::stop_token& stop,
                      const std::function<void(const QByteArray&)>& onData = {});

bool isLoopback(const QString& url);

} // namespace reprise
