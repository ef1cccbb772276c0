reprise_tests(program USES job)
