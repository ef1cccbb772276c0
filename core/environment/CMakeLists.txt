pkg_check_modules(RapidJson REQUIRED IMPORTED_TARGET RapidJSON)
reprise_module(environment USES project sandbox LINK PkgConfig::RapidJson RESOURCES environment)
