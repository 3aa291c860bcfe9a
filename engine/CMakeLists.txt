# The layers, from the bottom up. Clients link ziggurat_engine, which shows them neither the kernel, the solver nor the
# player.

find_package(Iconv REQUIRED)

ziggurat_part(base USES absl::statusor absl::str_format absl::strings PRIVATE Boost::headers Iconv::Iconv)
if(ZIGGURAT_THREADS)
    find_package(Threads REQUIRED)
    target_link_libraries(ziggurat_base PUBLIC Threads::Threads)
endif()
ziggurat_part(board USES ziggurat_base)
ziggurat_part(records USES ziggurat_board PRIVATE Boost::headers nlohmann_json::nlohmann_json)
ziggurat_part(network USES ziggurat_base Boost::headers)
ziggurat_part(types USES ziggurat_board ziggurat_network)
ziggurat_part(patterns USES ziggurat_types)
add_subdirectory(kernel)
ziggurat_part(strategy USES ziggurat_types PRIVATE absl::flat_hash_map)
# The checker must link nothing of the kernel's, so that a fault there cannot make it accept a strategy.
ziggurat_part(strategy/checker USES ziggurat_strategy absl::inlined_vector PRIVATE ${CADICAL_LIBRARY})
target_include_directories(ziggurat_checker SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
ziggurat_part(strategy/analysis USES ziggurat_checker absl::flat_hash_map absl::flat_hash_set)
ziggurat_part(solver USES ziggurat_kernel ziggurat_strategy PRIVATE absl::flat_hash_set)
ziggurat_part(solver/extract USES ziggurat_analysis ziggurat_solver)
ziggurat_part(player USES ziggurat_solver)
ziggurat_part(api WITH review training
    USES ziggurat_analysis ziggurat_records ziggurat_types PRIVATE ziggurat_extract ziggurat_player)
add_library(ziggurat_engine ALIAS ziggurat_api)

# The sanitizers would make these loops twenty times slower. The tests compare all that they write with plain sums.
set_source_files_properties(network/convolution.cpp network/convolution_vnni.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=all)
foreach(part analysis api base player records strategy types)
    target_compile_options(ziggurat_${part} PRIVATE -O1)  # No search waits for these.
endforeach()
