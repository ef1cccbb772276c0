reprise_tests(compare USES compare report LINK ${READSTAT_LIBRARY})
