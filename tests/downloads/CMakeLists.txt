reprise_tests(downloads USES job)
add_dependencies(test_downloads reprise)
