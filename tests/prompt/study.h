#pragma once

#include "job/job.h"
#include "support/model_server.h"
#include "support/testing.h"

namespace reprise
{

using Replies = std::vector<ScriptedReply>;
using Files = std::map<QString, QByteArray>;

/// A small project with a real job, and its repair by a scripted model.
class Study
{
public:
    explicit Study(const Files& files, const Files& references = {})
        : m_project(files),
          m_references(references),
          m_job(must(Job::create({m_project.path(),
                                  {files.contains("main.R") ? "main.R" : "main.Rmd"},
                                  references.empty() ? QString() : m_references.path()},
                                 {})))
    {
    }

    /// Returns the requests that the model got.
    QStringList repair(const Replies& replies)
    {
        const ModelServer server(replies);
        options.model.baseUrl = server.url();
        report = must(m_job->repair(options, {}));
        QStringList texts;
        for (const ReceivedRequest& request : server.requests())
            texts << request.text();
        return texts;
    }

    JobState state() const { return must(m_job->state()); }
    QByteArray code(const QString& file) const { return must(readFile(state().codeFolder + u'/' + file)); }
    /// The reason, advice and notes of the report.
    QString said() const { return (QStringList{report.reason, report.advice} + report.notes).join(u'\n'); }

    RepairOptions options{Method::Prompt, {.model = "openai/scripted", .retries = 0}};
    Report report;

private:
    TempFolder m_project;
    TempFolder m_references;
    std::unique_ptr<Job> m_job;
};

} // namespace reprise
