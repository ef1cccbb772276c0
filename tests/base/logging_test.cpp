#include "base/logging.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

TEST(Trace, ShowsACommandLineWithoutValuesKeysAddressesOrCode)
{
    EXPECT_EQ(withoutSecrets({"--ro-bind", "/usr", "/usr", "--setenv", "TOKEN", "abc", "--env", "KEY=abc", "--api-key",
                              "abc", "https://me:abc@example.org/x?y=z", "-e", "41.5", "print(x)", "análisis.R"}),
              "--ro-bind /usr /usr --setenv TOKEN … --env KEY=… --api-key … … -e … … análisis.R");
}

} // namespace
} // namespace reprise
