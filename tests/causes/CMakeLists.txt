reprise_tests(causes USES job)
add_dependencies(test_causes reprise)
