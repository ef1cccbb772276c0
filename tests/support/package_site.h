#pragma once

#include "environment/environment.h"
#include "environment/runtime.h"
#include "support/testing.h"

#include <httplib.h>

namespace reprise
{

/// A CRAN with dated snapshots, a Bioconductor and a GitHub on the loopback interface, and an empty package cache.
class WithPackageSite : public testing::Test
{
protected:
    void SetUp() override
    {
        m_server.set_mount_point("/", m_site.path().toStdString());
        m_server.set_logger([this](const auto&, const auto&) { ++m_requests; });
        m_address = "http://127.0.0.1:" + QByteArray::number(m_server.bind_to_any_port("127.0.0.1"));
        m_thread = std::jthread([this] { m_server.listen_after_bind(); });
        while (!m_server.is_running())
            std::this_thread::yield();
        // The locale is too slow to build again.
        must(prepareEnvironment({}, {}, {}));
        must(makeFolder(m_cache.path("reprise")));
        for (const char* shared : {"/locales", "/probes"})
            QFile::link(cacheFolder() + shared, m_cache.path("reprise") + shared);
        qputenv("XDG_CACHE_HOME", m_cache.path().toUtf8());
        qputenv("REPRISE_CRAN", m_address + "/{date}");
        for (const char* source : {"REPRISE_GITHUB", "REPRISE_BIOCONDUCTOR", "REPRISE_CONDA_CHANNEL"})
            qputenv(source, m_address);
    }

    void TearDown() override
    {
        m_server.stop();
        qputenv("XDG_CACHE_HOME", m_sharedCache);
        for (const char* source : {"REPRISE_CRAN", "REPRISE_CRAN_FALLBACK", "REPRISE_BIOCONDUCTOR"})
            qputenv(source, "none");
        qputenv("REPRISE_CONDA_CHANNEL", m_otherChannel);
    }

    /// Puts a source package at `file` of the site, and lists it in that folder's index.
    void publish(const QString& file, const QByteArray& name, const QByteArray& version, const QByteArray& imports = {},
                 const QByteArray& configure = "true")
    {
        const QByteArray fields = "Package: " + name + "\nVersion: " + version + "\nImports: " + imports + "\n";
        const TempFolder source(
            {{name + "/DESCRIPTION",
              fields + "Title: T\nDescription: T.\nLicense: MIT\nAuthor: A\nMaintainer: A <a@a.invalid>\n"},
             {name + "/NAMESPACE", ""},
             {name + "/configure", "#!/bin/sh\n" + configure + "\n"}});
        const QString index = QFileInfo(m_site.path(file)).path() + "/PACKAGES";
        must(writeFile(index, readFile(index).value_or("") + fields + "\n"));
        must(runProcess({"tar", {"--mode=755", "-czf", m_site.path(file), name}, source.path()}));
    }

    Task consenting()
    {
        return {{}, {}, [this](const Question& question) {
                    m_questions << question.text + u'\n' + question.detail;
                    return question.kind == Question::Kind::Consent ? std::optional<QString>("yes") : std::nullopt;
                }};
    }

    const QByteArray m_sharedCache = qgetenv("XDG_CACHE_HOME");
    const QByteArray m_otherChannel = qgetenv("REPRISE_CONDA_CHANNEL");
    TempFolder m_site;
    TempFolder m_cache;
    httplib::Server m_server;
    QByteArray m_address;
    std::jthread m_thread;
    std::atomic<int> m_requests = 0;
    QStringList m_questions;
};

} // namespace reprise
