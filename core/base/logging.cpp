#include "base/logging.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <mutex>

namespace reprise
{

Q_LOGGING_CATEGORY(baseLog, "reprise.base", QtWarningMsg)
Q_LOGGING_CATEGORY(sandboxLog, "reprise.sandbox", QtWarningMsg)
Q_LOGGING_CATEGORY(environmentLog, "reprise.environment", QtWarningMsg)
Q_LOGGING_CATEGORY(runLog, "reprise.run", QtWarningMsg)
Q_LOGGING_CATEGORY(repairLog, "reprise.repair", QtWarningMsg)
Q_LOGGING_CATEGORY(modelLog, "reprise.model", QtWarningMsg)
Q_LOGGING_CATEGORY(compareLog, "reprise.compare", QtWarningMsg)
Q_LOGGING_CATEGORY(jobLog, "reprise.job", QtWarningMsg)

namespace
{

// Never freed, since threads may log while the program ends.
QFile* traceFile = nullptr;
QtMessageHandler usualHandler = nullptr;

void writeTraceLine(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (!QLatin1String(context.category).startsWith(u"reprise."))
        return usualHandler(type, context, message);
    const QString line = QString("%1 %2 %3: %4\n")
                             .arg(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs),
                                  QString::number(QCoreApplication::applicationPid()), context.category,
                                  QString(message).replace(QDir::homePath() + u'/', "~/"));
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    traceFile->write(line.toUtf8());
}

} // namespace

Result<> startTrace(const QString& file)
{
    traceFile = new QFile(file);
    if (!traceFile->open(QIODevice::Append | QIODevice::Unbuffered))
        return fail(QString("Could not write the trace to %1: %2.").arg(file, traceFile->errorString()),
                    "Name a file in a folder that you may write to.");
    usualHandler = qInstallMessageHandler(writeTraceLine);
    QLoggingCategory::setFilterRules("reprise.*=true");
    qCDebug(baseLog).noquote() << "Reprise" << REPRISE_VERSION << "with Qt" << qVersion() << "on"
                               << QSysInfo::prettyProductName() << QSysInfo::kernelVersion();
    return {};
}

void logEvent(const Event& event)
{
    if (event.stage)
        qCDebug(jobLog) << "stage" << nameOf(*event.stage);
    else if (event.kind == Event::Kind::StepStarted || event.kind == Event::Kind::StepEnded)
        qCDebug(runLog).noquote() << nameOf(event.kind) << event.file << event.text;
    else if (event.kind == Event::Kind::Commit)
        qCDebug(repairLog).noquote() << "commit" << event.details["id"].toString() << "by"
                                     << event.details["by"].toString() << "in" << event.file;
}

QString withoutSecrets(const QStringList& arguments)
{
    static const QRegularExpression plain(R"(\A[\w./+-]{0,200}\z)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression beforeSecret("\\A-(e|c|.*(key|token|secret|password).*)\\z",
                                                 QRegularExpression::CaseInsensitiveOption);
    QStringList shown;
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        const QString name = arguments[i].section(u'=', 0, 0);
        const QString previous = arguments.value(i - 1);
        if (arguments.value(i - 2) == u"--setenv" || beforeSecret.match(previous).hasMatch() ||
            !plain.match(name).hasMatch())
            shown << "…";
        else
            shown << (name == arguments[i] ? name : name + "=…");
    }
    return shown.join(u' ');
}

} // namespace reprise
