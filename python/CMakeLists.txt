set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH ON)  # The Python on PATH is the one meant.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
file(GLOB headers CONFIGURE_DEPENDS extension/*.h)
pybind11_add_module(_engine NO_EXTRAS ${sources})
ziggurat_expose(_engine PRIVATE ${headers})
target_link_libraries(_engine PRIVATE ziggurat_patterns ziggurat_queries)
if(ZIGGURAT_PROGRAM)
    # The program takes Abseil's archives, which cannot go into a shared object. These come first, and leave them unused.
    get_target_property(configurations absl::status IMPORTED_CONFIGURATIONS)
    list(GET configurations 0 configuration)
    get_target_property(status absl::status IMPORTED_LOCATION_${configuration})
    cmake_path(GET status PARENT_PATH folder)
    file(GLOB shared ${folder}/libabsl_*.so)
    list(FILTER shared EXCLUDE REGEX "flags|test|log_|random")
    target_link_options(_engine PRIVATE LINKER:--push-state,--no-as-needed ${shared} LINKER:--pop-state)
endif()
install(TARGETS _engine DESTINATION ziggurat_hex COMPONENT python EXCLUDE_FROM_ALL)

# With this folder of the build on PYTHONPATH, the package works without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/ziggurat_hex)
set_target_properties(_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/ziggurat_hex CONFIGURE_DEPENDS ziggurat_hex/*.py)
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/ziggurat_hex/${module} ${package}/${module} SYMBOLIC)
endforeach()
