find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

ziggurat_part(cli
    SOURCES bench.cpp config.cpp convert.cpp flags.cpp inputs.cpp logging.cpp record_input.cpp serve.cpp subcommands.cpp
            match.cpp match_options.cpp match_table.cpp merge.cpp progress.cpp
    USES ziggurat_gtp_commands
    PRIVATE ziggurat_match ziggurat_text absl::str_format Boost::program_options spdlog::spdlog)

add_executable(ziggurat main.cpp)
target_link_libraries(ziggurat PRIVATE ziggurat_cli)
set_target_properties(ziggurat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
