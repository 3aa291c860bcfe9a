find_package(benchmark REQUIRED)

foreach(tool guide_lessons kernel_benchmark mine_patterns mine_templates)
    add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cpp)
    target_link_libraries(${tool} PRIVATE ziggurat_support)
    target_compile_options(${tool} PRIVATE -O2)
endforeach()
target_link_libraries(kernel_benchmark PRIVATE benchmark::benchmark_main)
