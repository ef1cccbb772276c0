pkg_check_modules(CompareLibraries REQUIRED libarchive libgit2 librsvg-2.0 poppler poppler-qt6 RapidJSON)
find_library(READSTAT_LIBRARY readstat REQUIRED)
reprise_module(compare USES document history project environment LINK ${CompareLibraries_LINK_LIBRARIES} ${READSTAT_LIBRARY}
    RESOURCES compare)
# Not an imported target: librsvg's -pthread would rule out the precompiled header.
target_include_directories(reprise_compare SYSTEM PRIVATE ${CompareLibraries_INCLUDE_DIRS})
target_link_libraries(reprise_compare PUBLIC Qt6::Gui)
