# These need a container engine or conda-forge, and report a skip unless told which; see CONTRIBUTING.md.
reprise_tests(engines USES job)
add_dependencies(test_engines reprise)
