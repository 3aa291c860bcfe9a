find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

# It must link nothing of the kernel's, so that a fault there cannot make it accept a strategy.
ziggurat_part(checker
    SOURCES checker.cpp groups.cpp sat_check.cpp
    USES ziggurat_strategy absl::inlined_vector
    PRIVATE ${CADICAL_LIBRARY} ziggurat_text)
target_include_directories(ziggurat_checker SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
