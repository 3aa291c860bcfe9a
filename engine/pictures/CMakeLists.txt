set(page ${CMAKE_CURRENT_SOURCE_DIR}/strategy_page.html)
ziggurat_part(pictures
    SOURCES canvas.cpp diagrams.cpp scenes.cpp spider.cpp strategy_page.cpp
    USES ziggurat_kernel ziggurat_strategy
    PRIVATE absl::str_format)
set_source_files_properties(strategy_page.cpp PROPERTIES
    OBJECT_DEPENDS ${page} COMPILE_DEFINITIONS ZIGGURAT_STRATEGY_PAGE="${page}")
target_compile_options(ziggurat_pictures PRIVATE -O1)
