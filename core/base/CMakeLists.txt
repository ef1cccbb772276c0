pkg_check_modules(Uchardet REQUIRED IMPORTED_TARGET uchardet)
reprise_module(base LINK PkgConfig::Uchardet Qt6::Network)
