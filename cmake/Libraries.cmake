# Finds the libraries that the program needs beyond the engine's. Those that a user may lack are linked statically where their archives
# exist, so that the program needs only the C and C++ runtimes.

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem program_options)
find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
target_link_libraries(SQLite::SQLite3 INTERFACE m Threads::Threads ${CMAKE_DL_LIBS})

# These packages install archives, but have targets only for the shared libraries beside them.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^(absl|SQLite)::")
foreach(target IN LISTS imported)
    get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
    list(TRANSFORM configurations PREPEND IMPORTED_LOCATION_)
    foreach(property IMPORTED_LOCATION ${configurations})
        get_target_property(shared ${target} ${property})
        string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${shared}")
        if(shared AND EXISTS ${archive})
            set_target_properties(${target} PROPERTIES ${property} ${archive})
        endif()
    endforeach()
endforeach()

# Debian has no archive of spdlog or of the fmt that it uses.
add_library(ziggurat_spdlog INTERFACE)
get_target_property(includes spdlog::spdlog_header_only INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(definitions spdlog::spdlog_header_only INTERFACE_COMPILE_DEFINITIONS)
target_include_directories(ziggurat_spdlog SYSTEM INTERFACE ${includes})
target_compile_definitions(ziggurat_spdlog INTERFACE FMT_HEADER_ONLY $<$<BOOL:${definitions}>:${definitions}>)
target_link_libraries(ziggurat_spdlog INTERFACE Threads::Threads)
