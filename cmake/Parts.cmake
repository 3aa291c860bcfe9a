# A part is a folder built as one library. Its code can include the headers of the parts that it links and no others,
# so the compiler keeps the layers.

# Adds these headers, and nothing else of the source tree, to the include path of `target`.
function(ziggurat_expose target scope)
    set(root ${PROJECT_BINARY_DIR}/include/${target}-${scope})
    file(REMOVE_RECURSE ${root})
    foreach(header IN LISTS ARGN)
        file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${header})
        cmake_path(GET path PARENT_PATH parent)
        file(MAKE_DIRECTORY ${root}/${parent})
        file(CREATE_LINK ${header} ${root}/${path} SYMBOLIC)
    endforeach()
    target_include_directories(${target} ${scope} ${root})
endfunction()

# Lets `target` have each of these files as a string literal, by including "NAME.inc".
function(ziggurat_embed target)
    set(folder ${PROJECT_BINARY_DIR}/embedded/${target})
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME name)
        file(READ ${file} digits HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
        file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "\"@escaped@\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# Declares the target that compiles each of these headers by itself, as `target` would. `headers` builds them all.
add_custom_target(headers)
function(ziggurat_check_headers target)
    if(NOT ARGN)
        return()
    endif()
    add_library(${target}_headers OBJECT EXCLUDE_FROM_ALL ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
    set_target_properties(${target}_headers PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(${target}_headers PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${target}_headers PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    target_compile_options(${target}_headers PRIVATE -O0 -w)
    add_dependencies(headers ${target}_headers)
endfunction()

# A third of the build would go on reading the same library headers for each part. Other compilers than GCC refuse a
# header that was precompiled at another level of optimisation.
add_library(ziggurat_libraries OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/libraries.cpp)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/libraries.cpp CONTENT "")
set_target_properties(ziggurat_libraries PROPERTIES UNITY_BUILD OFF)
target_link_libraries(ziggurat_libraries PRIVATE absl::statusor)
target_precompile_headers(ziggurat_libraries PRIVATE
    <absl/status/statusor.h> <absl/strings/str_cat.h> <absl/strings/str_format.h> <absl/strings/str_join.h>
    <absl/strings/str_split.h> <algorithm> <chrono> <condition_variable> <deque> <functional> <map> <mutex> <optional>
    <random> <set> <span> <sstream> <stop_token> <thread> <variant>)
function(ziggurat_precompile target)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
        target_precompile_headers(${target} REUSE_FROM ziggurat_libraries)
    endif()
endfunction()

# ziggurat_part(FOLDER [WITH subfolder...] [USES target...] [PRIVATE target...])
# The library ziggurat_NAME, where NAME ends the folder's path. Its headers may include what it USES.
function(ziggurat_part folder)
    cmake_parse_arguments(ARG "" "" "WITH;USES;PRIVATE" ${ARGN})
    cmake_path(GET folder FILENAME name)
    list(TRANSFORM ARG_WITH PREPEND ${folder}/)
    set(files "")
    foreach(each ${folder} ${ARG_WITH})
        file(GLOB found CONFIGURE_DEPENDS ${each}/*.cpp ${each}/*.h ${each}/*.inc ${each}/*.html ${each}/*.css ${each}/*.js
            ${each}/*.network)
        list(APPEND files ${found})
    endforeach()
    foreach(list sources headers included embedded)
        set(${list} ${files})
    endforeach()
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "(/main|_test)\\.cpp$")
    list(FILTER headers INCLUDE REGEX "\\.h$")
    list(FILTER included INCLUDE REGEX "\\.(h|inc)$")
    list(FILTER embedded INCLUDE REGEX "\\.(html|css|js|network)$")

    add_library(ziggurat_${name} STATIC ${sources})
    target_link_libraries(ziggurat_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    ziggurat_expose(ziggurat_${name} PUBLIC ${included})
    ziggurat_embed(ziggurat_${name} ${embedded})
    ziggurat_precompile(ziggurat_${name})
    ziggurat_check_headers(ziggurat_${name} ${headers})
endfunction()
