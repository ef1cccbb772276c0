#include "support/testing.h"

int main(int argc, char** argv)
{
    // Tests never touch the user's jobs or settings. Their cache is shared between runs, beside the programs.
    const reprise::TempFolder home;
    qunsetenv("REPRISE_JOBS");
    qputenv("XDG_DATA_HOME", home.path("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.path("config").toUtf8());
    for (const char* source : {"REPRISE_CRAN", "REPRISE_CRAN_FALLBACK", "REPRISE_BIOCONDUCTOR"})
        qputenv(source, "none");
    qputenv("REPRISE_CONDA_CHANNEL", "http://127.0.0.1:9");
    const QCoreApplication application(argc, argv);
    qputenv("XDG_CACHE_HOME", QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../test-cache").toUtf8());
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
