reprise_tests(whole_runs USES job SHARDS 2)
