#include "project/plan.h"

#include "base/text.h"
#include "program/file_uses.h"

#include <QDate>
#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <sstream>
#include <toml++/toml.h>

// The file has the shape of the plan's JSON, so fields() in plan.h is the one list of keys.

namespace reprise
{
namespace
{

constexpr int planFormat = 1;

tl::unexpected<Error> invalid(const QString& problem)
{
    return fail(QString("%1: %2").arg(planFileName, problem),
                "Correct the file, or delete it to have a plan inferred.");
}

Result<QJsonObject> readToml(const QByteArray& bytes)
{
    try {
        std::ostringstream json;
        json << toml::json_formatter(toml::parse(decodeText(bytes).text.toStdString()));
        return QJsonDocument::fromJson(QByteArray::fromStdString(json.str())).object();
    } catch (const toml::parse_error& error) {
        return invalid(QString("line %1: %2.").arg(error.source().begin.line).arg(QString::fromUtf8(error.what())));
    }
}

/// Reading JSON forgives everything, so whatever did not survive it was an unknown key, value or type.
Result<> checkUnderstood(const QJsonValue& written, const QJsonValue& understood, const QString& where)
{
    if (understood.isUndefined())
        return invalid(QString("\"%1\" is not a known key.").arg(where));
    if (written.isObject() && understood.isObject()) {
        const QJsonObject object = written.toObject();
        for (auto item = object.begin(); item != object.end(); ++item)
            TRY(checkUnderstood(*item, understood[item.key()],
                                where.isEmpty() ? item.key() : where + u'.' + item.key()));
    } else if (written.isArray() && understood.isArray()) {
        for (qsizetype i = 0; i < written.toArray().size(); ++i)
            TRY(checkUnderstood(written[i], understood[i], QString("%1[%2]").arg(where).arg(i + 1)));
    } else if (written != understood) {
        const QString shown = QJsonDocument(QJsonArray{written}).toJson(QJsonDocument::Compact);
        return invalid(QString("\"%1\" cannot be %2.").arg(where, shown.mid(1, shown.size() - 2)));
    }
    return {};
}

bool staysInside(const QString& path)
{
    return !path.isEmpty() && !isAbsolutePath(path) && !QDir::cleanPath(path).split(u'/').contains("..");
}

QString tidied(QString path)
{
    return QDir::cleanPath(path.replace(u'\\', u'/'));
}

QString quoted(const QString& text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text.toStdString()),
                                   toml::format_flags::allow_unicode_strings);
    return QString::fromStdString(stream.str());
}

QString valueText(const QJsonValue& value)
{
    if (!value.isArray())
        return value.isString() ? quoted(value.toString()) : value.toVariant().toString();
    QStringList items;
    for (const auto& item : value.toArray())
        items << valueText(item);
    return u'[' + items.join(", ") + u']';
}

/// The fields in their declared order, without those at their default.
template <typename T>
QString tableText(const QString& heading, const T& value, const QStringList& alwaysShown = {})
{
    const QJsonValue defaults = toJson(T{});
    QString text = u'\n' + heading + u'\n';
    T::fields(value, [&](const char* key, const auto& item) {
        if (const QJsonValue json = toJson(item); json != defaults[key] || alwaysShown.contains(key))
            text += QString("%1 = %2\n").arg(key, valueText(json));
    });
    return text;
}

template <typename Map>
QString mapText(const QString& heading, const Map& map)
{
    QString text = map.empty() ? QString() : u'\n' + heading + u'\n';
    for (const auto& [path, value] : map)
        text += QString("%1 = %2\n").arg(quoted(path), valueText(toJson(value)));
    return text;
}

} // namespace

Result<> checkEnvironmentSpec(const EnvironmentSpec& spec)
{
    const auto fits = [](const char* pattern, const QString& text) {
        return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
    };
    if (!fits(R"(auto|host|conda:\d+(\.\d+){0,2}|image:\w[\w.:/@-]*)", spec.kind))
        return fail(
            QString("\"%1\" is not an environment.").arg(spec.kind),
            "Use auto, host, conda:VERSION (such as conda:4.4.1) or image:NAME (such as image:rocker/r-ver:4.4.1).");
    if (!fits(R"([A-Za-z]\w*(\.[\w-]+)?(@\w+)?)", spec.locale))
        return fail(QString("\"%1\" is not a locale.").arg(spec.locale), "Write it like en_US.UTF-8.");
    if (!fits(R"([A-Za-z][\w/+-]*)", spec.timeZone))
        return fail(QString("\"%1\" is not a time zone.").arg(spec.timeZone), "Write it like UTC or Europe/Berlin.");
    if (spec.threads < 1 || spec.threads > 1024)
        return fail("The number of threads must be from 1 to 1024.");
    if (!spec.date.isEmpty() && !QDate::fromString(spec.date, Qt::ISODate).isValid())
        return fail(QString("\"%1\" is not a date.").arg(spec.date), "Write it like 2021-03-31.");
    for (const QString& package : spec.packages)
        if (!parsePackageRequest(package))
            return fail(QString("\"%1\" is not an R package.").arg(package),
                        "Write it like dplyr, dplyr@1.0.5 or owner/repository@commit.");
    return {};
}

Result<> checkPlan(const Plan& plan)
{
    QStringList earlier;
    for (const Step& step : plan.steps) {
        if (step.entry.isEmpty())
            return fail("A step has no entry script.");
        for (const QString& path : {step.entry, step.workingFolder})
            if (!staysInside(path))
                return fail(QString("The path \"%1\" leads out of the project.").arg(path));
        if (!step.runBy.isEmpty() && !staysInside(step.runBy))
            return fail(QString("The path \"%1\" leads out of the project.").arg(step.runBy));
        for (const QString& needed : step.after)
            if (!earlier.contains(needed))
                return fail(QString("%1 is to run after %2, which is not an earlier step.").arg(step.entry, needed));
        earlier << step.entry;
    }
    for (const auto& [path, role] : plan.roles)
        if (!staysInside(path))
            return fail(QString("The path \"%1\" leads out of the project.").arg(path));
    for (const OutputRule& rule : plan.outputs) {
        if (!staysInside(rule.path) || (!rule.reference.isEmpty() && !staysInside(rule.reference)))
            return fail(QString("The rule for the output \"%1\" needs paths inside the project.").arg(rule.path));
        if (rule.relativeTolerance.value_or(0) < 0 || rule.absoluteTolerance.value_or(0) < 0)
            return fail(QString("The tolerance for %1 is negative.").arg(rule.path));
        for (const QString& pattern : rule.ignoreLines)
            if (!QRegularExpression(pattern).isValid())
                return fail(QString("\"%1\" is not a regular expression.").arg(pattern));
    }
    return checkEnvironmentSpec(plan.environment);
}

Result<Plan> parsePlan(const QByteArray& toml)
{
    QJsonObject written = TRY(readToml(toml));
    const QJsonValue format = written.take("format");
    if (format.toInt() > planFormat)
        return fail(QString("%1 has format %2, and this Reprise reads format %3.")
                        .arg(planFileName)
                        .arg(format.toInt())
                        .arg(planFormat),
                    "Update Reprise.");
    if (!format.isUndefined() && format.toInt() != planFormat)
        return invalid(QString("\"format\" must be %1.").arg(planFormat));
    auto plan = fromJson<Plan>(written);
    TRY(checkUnderstood(written, toJson(plan), {}));
    for (Step& step : plan.steps) {
        step.entry = tidied(step.entry);
        step.workingFolder = tidied(step.workingFolder);
        step.runBy = tidied(step.runBy);
        std::ranges::transform(step.after, step.after.begin(), tidied);
    }
    if (const auto checked = checkPlan(plan); !checked)
        return invalid(checked.error().text());
    return plan;
}

QByteArray formatPlan(const Plan& plan)
{
    QString text = QString("# How Reprise runs this project.\nformat = %1\n").arg(planFormat);
    text += tableText("[environment]", plan.environment, {"kind", "locale", "time_zone"});
    for (const Step& step : plan.steps)
        text += tableText("[[steps]]", step);
    text += mapText("[left_out]", plan.leftOut) + mapText("[roles]", plan.roles);
    for (const OutputRule& rule : plan.outputs)
        text += tableText("[[outputs]]", rule);
    return text.toUtf8();
}

} // namespace reprise
