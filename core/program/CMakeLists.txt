reprise_module(program USES rlang RESOURCES program)
