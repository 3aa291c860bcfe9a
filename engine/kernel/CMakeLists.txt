set(ZIGGURAT_KERNEL_WORDS "1;2;3;4;6" CACHE STRING "Cell-set widths to compile, in 64-bit words")
option(ZIGGURAT_KERNEL_AVX2 "On x86-64, also compile kernels for CPUs with AVX2" ON)
option(ZIGGURAT_KERNEL_PORTABLE "Without this, a build with AVX2 kernels runs on no other CPU" ON)
if(NOT 6 IN_LIST ZIGGURAT_KERNEL_WORDS)
    message(FATAL_ERROR "ZIGGURAT_KERNEL_WORDS must include 6, which the largest board needs")
endif()

set(hot_folders connections inferior evaluation inference knowledge search solver)
set(hot_sources
    grid.cpp
    variant.cpp
    ../connections/cut_groups.cpp
    ../connections/graph.cpp
    ../connections/hsearch.cpp
    ../connections/hsearch_setup.cpp
    ../connections/link_shelf.cpp
    ../connections/recorder.cpp
    ../connections/snapshot.cpp
    ../connections/template_matcher.cpp
    ../connections/templates.cpp
    ../evaluation/circuit.cpp
    ../evaluation/star_mesh.cpp
    ../inference/cell_circuit.cpp
    ../inference/inputs.cpp
    ../inference/predictor.cpp
    ../inference/two_distance.cpp
    ../inferior/fill_in.cpp
    ../inferior/four_sided.cpp
    ../inferior/inferior_moves.cpp
    ../inferior/neighbourhoods.cpp
    ../inferior/probes.cpp
    ../inferior/regions.cpp
    ../inferior/rich_fill_in.cpp
    ../knowledge/line.cpp
    ../knowledge/line_study.cpp
    ../search/alpha_beta.cpp
    ../search/best_first.cpp
    ../search/circuit_guide.cpp
    ../search/graph_prover.cpp
    ../search/gumbel_self_play.cpp
    ../search/network_guide.cpp
    ../search/search_graph.cpp
    ../solver/dfpn.cpp
    ../solver/link_search.cpp
    ../solver/move_order.cpp
    ../solver/proof_sets.cpp
    ../solver/reasoner.cpp
    ../solver/symmetry.cpp
    ../solver/short_wins.cpp)

# The hot folders' headers make sense only inside a variant, so no other part sees them.
add_library(ziggurat_hot_headers INTERFACE)
foreach(folder kernel ${hot_folders})
    ziggurat_expose(ziggurat_hot_headers INTERFACE ${PROJECT_SOURCE_DIR}/engine/${folder})
endforeach()
target_link_libraries(ziggurat_hot_headers INTERFACE ziggurat_board ziggurat_network ziggurat_support)

ziggurat_part(kernel
    SOURCES dispatch.cpp patterns.cpp probe_theorems.cpp shapes.cpp
    USES ziggurat_board ziggurat_network ziggurat_support)
target_include_directories(ziggurat_kernel PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(instruction_sets "")
if(ZIGGURAT_KERNEL_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets Avx2)
endif()
if(ZIGGURAT_KERNEL_PORTABLE OR NOT instruction_sets)
    list(APPEND instruction_sets Portable)
endif()

set(rows "")
foreach(instructions IN LISTS instruction_sets)
    foreach(words IN LISTS ZIGGURAT_KERNEL_WORDS)
        string(TOLOWER ${instructions}_w${words} variant)
        add_library(ziggurat_${variant} OBJECT ${hot_sources})
        target_link_libraries(ziggurat_${variant} PRIVATE ziggurat_hot_headers)
        target_compile_definitions(ziggurat_${variant} PRIVATE
            ZIGGURAT_VARIANT=${variant} ZIGGURAT_WORDS=${words} ZIGGURAT_AVX2=$<STREQUAL:${instructions},Avx2>)
        target_sources(ziggurat_kernel PRIVATE $<TARGET_OBJECTS:ziggurat_${variant}>)
        string(APPEND rows "ZIGGURAT_VARIANT_ROW(${variant}, ${words}, ${instructions})\n")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT variants.inc CONTENT "${rows}")
