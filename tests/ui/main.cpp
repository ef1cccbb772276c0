#include "suites.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

/// With a test's name as the first argument, runs only that test.
int main(int argc, char** argv)
{
    const QTemporaryDir home;
    qunsetenv("REPRISE_JOBS");
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("REPRISE_CRAN", "none");
    QLoggingCategory::setFilterRules("qt.qpa.*=false");
    const QApplication application(argc, argv);
    qputenv("XDG_CACHE_HOME", QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../test-cache").toUtf8());
    reprise::applyAppearance({});

    reprise::PartsTest parts;
    reprise::WindowTest window;
    const QByteArray only = argc > 1 && argv[1][0] != '-' ? QByteArray(argv[1]) + "()" : QByteArray();
    // Qt Test's crash handler never ends after an uncaught exception.
    const QStringList arguments = QCoreApplication::arguments() << "-nocrashhandler";
    int failures = 0;
    int suitesRun = 0;
    for (QObject* suite : std::initializer_list<QObject*>{&parts, &window}) {
        if (only.isEmpty() || suite->metaObject()->indexOfSlot(only) >= 0) {
            failures += QTest::qExec(suite, arguments);
            ++suitesRun;
        }
    }
    return failures > 0 || suitesRun == 0 ? 1 : 0;
}
