find_package(Boost 1.74 CONFIG REQUIRED)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/builtin.network)
ziggurat_part(network SOURCES builtin.cpp network_file.cpp USES absl::statusor PRIVATE ziggurat_text Boost::headers)
set_source_files_properties(builtin.cpp PROPERTIES
    OBJECT_DEPENDS ${weights} COMPILE_DEFINITIONS ZIGGURAT_WEIGHTS="${weights}")
