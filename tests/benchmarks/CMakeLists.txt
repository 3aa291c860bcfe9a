find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED)

add_executable(kernel_benchmark EXCLUDE_FROM_ALL kernel_benchmark.cpp)
target_link_libraries(kernel_benchmark PRIVATE ziggurat_kernel ziggurat_test_support benchmark::benchmark_main)

# Both sides of this comparison get all that the CPU has.
add_executable(star_mesh_benchmark EXCLUDE_FROM_ALL
    star_mesh_benchmark.cpp ${PROJECT_SOURCE_DIR}/engine/evaluation/star_mesh.cpp)
target_link_libraries(star_mesh_benchmark PRIVATE ziggurat_hot_headers Eigen3::Eigen benchmark::benchmark_main)
target_compile_definitions(star_mesh_benchmark PRIVATE ZIGGURAT_VARIANT=native ZIGGURAT_WORDS=6 ZIGGURAT_AVX2=0)
target_compile_options(star_mesh_benchmark PRIVATE -O3 -march=native)
# g++ 12 warns, wrongly, inside its own AVX-512 header.
target_compile_options(star_mesh_benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
