# Two WebAssembly modules, and the npm package that has both. `library` answers JSON queries in a browser or in Node,
# and `program` is the GTP engine, with Node's files.

add_link_options(-sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_HEAP=2MB)

add_executable(library library.cpp)
target_link_libraries(library PRIVATE ziggurat_queries)
target_link_options(library PRIVATE --no-entry -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_start_engine,_answer,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8)

set(top ${PROJECT_SOURCE_DIR})
file(GLOB sources CONFIGURE_DEPENDS ${top}/gtp/*/*.cpp ${top}/options/*.cpp)
foreach(file storage/files storage/outputs storage/seal cli/subcommands cli/commands/bench cli/commands/serve
        cli/common/config cli/common/engine_flags cli/common/flags cli/common/logging)
    list(APPEND sources ${top}/${file}.cpp)
endforeach()
add_executable(program program.cpp ${sources})
set_target_properties(program PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    file(RELATIVE_PATH path ${top} ${source})
    string(REGEX MATCH "^[a-z]+" part ${path})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${part})
endforeach()
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${top}/cli/*.h ${top}/gtp/*.h ${top}/options/*.h ${top}/storage/*.h)
ziggurat_expose(program PRIVATE ${headers})
target_link_libraries(program PRIVATE ziggurat_render program_options spdlog::spdlog_header_only)
target_link_options(program PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=ENV)

set_target_properties(library program PROPERTIES SUFFIX .mjs)

cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH package)
configure_file(package/package.json ${package}/package.json @ONLY)
file(GLOB files CONFIGURE_DEPENDS package/*.mjs package/*.mts package/*.md)
foreach(module library program)
    list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/${module}.mjs ${CMAKE_CURRENT_BINARY_DIR}/${module}.wasm)
endforeach()
add_custom_target(npm_package COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${package} DEPENDS library program)
