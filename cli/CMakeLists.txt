find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_part(cli
    SOURCES bench.cpp config.cpp convert.cpp flags.cpp logging.cpp record_input.cpp serve.cpp subcommands.cpp
            match.cpp match_options.cpp match_table.cpp merge.cpp progress.cpp signals.cpp
            batch.cpp node_meter.cpp position_input.cpp solve.cpp solve_options.cpp solve_report.cpp solver_flags.cpp
            analyze.cpp engine_flags.cpp manual.cpp play.cpp review.cpp terminal_board.cpp
            game_saver.cpp lock_wait.cpp output_files.cpp sample_folder.cpp training.cpp
            draw.cpp strategy.cpp strategy_input.cpp strategy_report.cpp verify.cpp
    USES ziggurat_gtp_commands
    PRIVATE ziggurat_match ziggurat_pictures ziggurat_review ziggurat_strategist ziggurat_text ziggurat_training absl::str_format
            Boost::program_options nlohmann_json::nlohmann_json ziggurat_spdlog)

add_executable(ziggurat main.cpp)
target_link_libraries(ziggurat PRIVATE ziggurat_cli)
set_target_properties(ziggurat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
