reprise_tests(whole_runs USES job LINK PkgConfig::Httplib SHARDS 2)
