reprise_tests(ledger USES job SHARDS 2)
add_dependencies(test_ledger reprise)
