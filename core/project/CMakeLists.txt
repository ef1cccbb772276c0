find_package(tomlplusplus REQUIRED)
pkg_check_modules(Archive REQUIRED IMPORTED_TARGET libarchive)
reprise_module(project USES base history program LINK tomlplusplus::tomlplusplus PkgConfig::Archive RESOURCES project)
