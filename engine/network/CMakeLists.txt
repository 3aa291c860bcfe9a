find_package(Boost 1.74 CONFIG REQUIRED)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/builtin.network)
ziggurat_part(network
    SOURCES builtin.cpp convolution.cpp network_file.cpp
    USES absl::statusor Boost::headers
    PRIVATE ziggurat_support ziggurat_text)
set_source_files_properties(builtin.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS ${weights} COMPILE_DEFINITIONS ZIGGURAT_WEIGHTS="${weights}")
# The sanitizers would make its loops twenty times slower. The tests compare all that they write with plain sums.
set_source_files_properties(convolution.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=all)
